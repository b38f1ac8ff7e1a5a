import { createHash } from 'node:crypto';
import { textIn } from '../../../json/access.js';
import type { JsonObject } from '../../../json/value.js';
import { COMPOSITE_LABEL } from '../../../runtime/wire.js';

const LONGEST = 63;
const HASH_LENGTH = 12;

/** The name that Crossplane gives the object of an entry, which upjet takes for the name in Azure. */
export function composedName(composite: JsonObject, entry: string, rendered?: JsonObject): string {
  const own = textIn(rendered, 'metadata', 'name');
  if (own) return own;
  const root = textIn(composite, 'metadata', 'labels', COMPOSITE_LABEL) || textIn(composite, 'metadata', 'name');
  const prefix = (textIn(rendered, 'metadata', 'generateName') || `${root}-`).replace(/-$/, '');
  const hash = createHash('sha256')
    .update(textIn(composite, 'metadata', 'uid') + entry)
    .digest('hex');
  return `${prefix.slice(0, LONGEST - HASH_LENGTH - 1)}-${hash.slice(0, HASH_LENGTH)}`;
}
