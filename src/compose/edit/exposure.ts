/** Whether the internet can reach an entry. It is read from manifests, so that any module and any edit by hand counts. */
import { getAt, textIn } from '../../json/access.js';
import { isList, member, type Json, type JsonObject } from '../../json/value.js';
import type { Composed } from '../engine/render.js';

/** The settings by which a type may be made private, by the input that it needs for that. */
export const PRIVATE_SETTINGS = { ingress: 'ingress=internal', private: 'private=true' } as const;

export function becomesPublic(name: string, before: readonly Composed[], after: readonly Composed[]): boolean {
  const own = (all: readonly Composed[]): JsonObject[] =>
    all.flatMap(({ entry, fate, object }) => (entry === name && fate !== 'observed' ? [object] : []));
  return own(before).some(isClosed) && own(after).length > 0 && !own(after).some(isClosed);
}

function isClosed({ kind, spec }: JsonObject): boolean {
  const properties = getAt(spec, ['forProvider', 'properties']) ?? getAt(spec, ['forProvider', 'body', 'properties']);
  const ingress = getAt(properties, ['configuration', 'ingress']);
  if (kind === 'ContainerApp' && member(ingress, 'external') !== true) return true;
  const parts = ['network', 'siteConfig', 'networkAcls'].map((field) => member(properties, field));
  return [properties, ingress, ...parts].some(restricts);
}

function restricts(part: Json | undefined): boolean {
  const rules = member(part, 'ipSecurityRestrictions');
  return (
    textIn(part, 'publicNetworkAccess').toLowerCase() === 'disabled' ||
    ['defaultAction', 'ipSecurityRestrictionsDefaultAction'].some((field) => member(part, field) === 'Deny') ||
    member(part, 'delegatedSubnetResourceIdRef') !== undefined ||
    (isList(rules) && rules.length > 0)
  );
}
