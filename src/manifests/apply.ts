/** What `kubectl apply` does to an object on its way to a cluster. */
import { isList, isObject, mapMembers, type Json } from '../json/value.js';

/** It takes a member that is null as unset, even one that the schema does not have. */
export function withoutNulls(value: Json): Json {
  if (isList(value)) return value.map(withoutNulls);
  return isObject(value) ? mapMembers(value, (inner) => withoutNulls(inner) ?? undefined) : value;
}
