/** The tag by which a resource says, in Azure itself, which control plane and which object manage it. */
import type { ArmError } from '../../azure/http/errors/errors.js';
import { declared, schemaOf, type Subject } from '../../azure/catalog/facts.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { parentType } from '../../identifiers/types.js';
import { setAt } from '../../json/access.js';
import { digest, entries, isObject, member, type Json, type JsonObject } from '../../json/value.js';
import type { ArmCall } from './spec.js';

/** Users' resources carry this, so it can never change. Some services refuse any other punctuation in a key. */
export const OWNER_TAG = 'armature-owner';

const LONGEST_TAG_VALUE = 256;

/** It leaves out the kind, so that an `ArmResource` can become a typed object. */
export function ownerTagFor(ownerId: string, { namespace, name }: ArmCall['object']): string {
  const tag = `${ownerId}/${namespace}/${name}`;
  const ending = `~${digest(tag)}`;
  return tag.length > LONGEST_TAG_VALUE ? tag.slice(0, LONGEST_TAG_VALUE - ending.length) + ending : tag;
}

/** The owner tag among the tags of `body`. Azure ignores the case of their keys. */
export function ownerTagOn(body: Json | undefined): string | undefined {
  const tags = member(body, 'tags');
  const [, tag] = entries(isObject(tags) ? tags : {}).find(([key]) => key.toLowerCase() === OWNER_TAG) ?? [];
  return typeof tag === 'string' && tag !== '' ? tag : undefined;
}

export function ownerIn(tag: string): string {
  return tag.replace(/\/.*/s, '');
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

export function withOwnerTag(subject: Subject, body: JsonObject, tag: string | undefined): JsonObject {
  if (ownerTagOn(body) !== undefined) {
    throw new Error(`the tag ${OWNER_TAG} is the provider's own: remove it, and set ownerId in the provider config`);
  }
  return tag !== undefined && isTaggable(subject, body) ? setAt(body, ['tags', OWNER_TAG], tag) : body;
}

/** Also without `tags` themselves, if that was the only one: a type that takes none refuses even an empty map. */
export function withoutOwnerTag({ tags, ...body }: JsonObject): JsonObject {
  const others = entries(isObject(tags) ? tags : {}).filter(([key]) => key !== OWNER_TAG);
  return others.length > 0 ? { ...body, tags: Object.fromEntries(others) } : body;
}

/** Whether Azure's refusal of `body` is about its tags, and does not merely quote them. */
export function blamesOwnerTag(error: ArmError, body: JsonObject): boolean {
  const tag = ownerTagOn(body);
  const isAboutTags = /\b[tT]ags?\b|[a-z]Tags?(\b|[A-Z])|\bTags?[A-Z]/.test(error.message);
  return (
    tag !== undefined &&
    error.class === 'terminal' &&
    error.status !== 403 &&
    isAboutTags &&
    !error.message.includes(tag)
  );
}

/** Why not to touch the resource `id`, if its tag is another control plane's. That holds for a config with no `ownerId` too. */
export function foreignTagProblem(
  id: string,
  tag: string | undefined,
  ownerId: string | undefined,
): string | undefined {
  if (tag === undefined || ownerIn(tag) === ownerId) return undefined;
  const ours = ownerId === undefined ? 'has no ownerId' : `has the ownerId ${ownerId}`;
  return (
    `${id} is managed from elsewhere: its tag ${OWNER_TAG} says ${JSON.stringify(tag)}, and the provider config ` +
    `${ours}, so nothing was sent. To manage it from here, set spec.handOverTo in the config there. To leave ` +
    'it there, set spec.managementPolicies to [Observe]'
  );
}
