import { canonical, type Json } from '../../json/value.js';

/** Stands in for a secret in a desired body. Azure withholds secrets, so this equals anything. */
export const SECRET = '<secret>';

export function holdsSecret(value: Json | undefined): boolean {
  return canonical(value).includes(SECRET);
}
