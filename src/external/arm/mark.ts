/** The tag by which a resource says, in Azure itself, which control plane and which object manage it. */
import { declared, schemaOf, type Subject } from '../../catalog/facts.js';
import { overridesFor } from '../../catalog/overrides.js';
import { parentType } from '../../identifiers/types.js';
import { setAt } from '../../json/access.js';
import { digest, entries, isObject, member, type Json, type JsonObject } from '../../json/value.js';
import type { ArmCall } from './spec.js';

/** Users' resources carry this, so it can never change. Some services refuse any other punctuation in a key. */
export const OWNER_TAG = 'armature-owner';

const LONGEST_TAG_VALUE = 256;

/** It leaves out the kind, so that an `ArmResource` can become a typed object. */
export function markFor(ownerId: string, { namespace, name }: ArmCall['object']): string {
  const mark = `${ownerId}/${namespace}/${name}`;
  const ending = `~${digest(mark)}`;
  return mark.length > LONGEST_TAG_VALUE ? mark.slice(0, LONGEST_TAG_VALUE - ending.length) + ending : mark;
}

/** The mark among the tags of `body`. Azure ignores the case of their keys. */
export function markOn(body: Json | undefined): string | undefined {
  const tags = member(body, 'tags');
  const [, mark] = entries(isObject(tags) ? tags : {}).find(([key]) => key.toLowerCase() === OWNER_TAG) ?? [];
  return typeof mark === 'string' && mark !== '' ? mark : undefined;
}

export function ownerIn(mark: string): string {
  return mark.replace(/\/.*/s, '');
}

/** What has a location is tracked by ARM, which keeps its tags. Where the catalogue does not say, a body does. */
export function isTaggable(subject: Subject, body: JsonObject): boolean {
  if (isUntaggedChild(subject.type)) return false;
  const schema = schemaOf(subject);
  if (!schema) return typeof body.location === 'string';
  return ['location', 'tags'].map((name) => declared(schema, name)).every((field) => field && !field.readOnly);
}

function isUntaggedChild(type: string): boolean {
  const parent = parentType(type);
  return parent !== undefined && (overridesFor(parent).untaggedChildren === true || isUntaggedChild(parent));
}

export function withMark(subject: Subject, body: JsonObject, mark: string | undefined): JsonObject {
  if (markOn(body) !== undefined) {
    throw new Error(`the tag ${OWNER_TAG} is the provider's own: remove it, and set ownerId in the provider config`);
  }
  return mark !== undefined && isTaggable(subject, body) ? setAt(body, ['tags', OWNER_TAG], mark) : body;
}

/** Throws if the mark on the resource `id` is another control plane's. That holds for a config with no `ownerId` too. */
export function checkMark(id: string, mark: string | undefined, ownerId: string | undefined): void {
  if (mark === undefined || ownerIn(mark) === ownerId) return;
  const ours = ownerId === undefined ? 'has no ownerId' : `has the ownerId ${ownerId}`;
  throw new Error(
    `${id} is managed from elsewhere: its tag ${OWNER_TAG} says ${JSON.stringify(mark)}, and the provider config ` +
      `${ours}, so nothing was sent. To manage it from here, orphan it there and remove that tag in Azure. To leave ` +
      'it there, set spec.managementPolicies to [Observe]',
  );
}
