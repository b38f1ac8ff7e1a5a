import { createHash } from 'node:crypto';

/** No rule was fitted to the recordings of these types, which are a quarter of all. Keep it so. */
export function isHeldOut({ type }: { readonly type: string }): boolean {
  return createHash('sha256').update(type.toLowerCase()).digest().readUInt8() % 4 === 3;
}
