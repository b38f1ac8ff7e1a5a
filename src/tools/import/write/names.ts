import { createHash } from 'node:crypto';
import { parseArmId, TENANT } from '../../../identifiers/parse.js';
import { RESOURCE_GROUP, SUBSCRIPTION } from '../../../identifiers/types.js';
import { getAt } from '../../../json/access.js';
import type { Draft } from './draft.js';
import { keyOf } from '../ids.js';

/** Objects may have longer names, but those fit in no label. */
const LONGEST = 63;
const DIGEST_LENGTH = 6;
const GUID = /^([\da-f]{8})(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** A name for each object that is valid, and unique within its kind. The order of `drafts` plays no part. */
export function namesOf(drafts: readonly Draft[]): Map<Draft, string> {
  const plain = drafts.map((draft) => ({ draft, name: plainName(draft) }));
  const claims = Map.groupBy(plain, ({ draft: { apiVersion, kind }, name }) => `${apiVersion} ${kind} ${name}`);
  const taken = new Set(plain.map(({ name }) => name));
  function withDigest(name: string, { id }: Draft): string {
    const digest = createHash('sha256').update(keyOf(id)).digest('hex');
    for (let length = DIGEST_LENGTH; ; length++) {
      const unique = slug(`${name.slice(0, LONGEST - length - 1)}-${digest.slice(0, length)}`);
      if (taken.size < taken.add(unique).size) return unique;
    }
  }
  return new Map(
    [...claims.values()].flatMap((rivals) =>
      rivals.map(({ draft, name }) => {
        const willDo = rivals.length === 1 && name !== '' && name.length <= LONGEST;
        return [draft, willDo ? name : withDigest(name, draft)] as const;
      }),
    ),
  );
}

/** Names such as `default` say nothing without their parent's, and a GUID says nothing without its role's. */
function plainName({ id, body, descriptor }: Draft): string {
  const { name, type, parentId } = parseArmId(id);
  const role = getAt(body, ['properties', 'roleDefinitionName']);
  const own = descriptor?.fixedName === undefined ? name.replace(GUID, '$1') : descriptor.kind;
  const above = namesAbove(parentId, /^Microsoft\.Authorization\//i.test(type));
  return slug([...above, typeof role === 'string' ? role : '', own].join('-'));
}

function namesAbove(id: string, withGroup = false): string[] {
  if (id === TENANT) return [];
  const { type, name, parentId } = parseArmId(id);
  if (type === SUBSCRIPTION || type === RESOURCE_GROUP) return withGroup && type === RESOURCE_GROUP ? [name] : [];
  return [...namesAbove(parentId), ...(type.endsWith('Services') && name === 'default' ? [] : [name])];
}

function slug(text: string): string {
  const letters = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return letters.replace(/[^a-z\d]+/g, '-').replace(/^-|-$/g, '');
}
