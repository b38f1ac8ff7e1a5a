/** Whether the internet can reach an entry. It is read from manifests, so that any module and any edit by hand counts. */
import { getAt, textIn } from '../../json/access.js';
import { isList, member, type Json, type JsonObject } from '../../json/value.js';
import type { Composed } from '../engine/render.js';

/** The settings by which a type may be made private, by the input that it needs for that. */
export const PRIVATE_SETTINGS = { ingress: 'ingress=internal', private: 'private=true' } as const;

/** Nothing for an entry that is only observed. */
export function exposureOf(name: string, resources: readonly Composed[]): 'private' | 'public' | undefined {
  const own = resources.filter(({ entry, fate }) => entry === name && fate !== 'observed');
  if (own.length === 0) return undefined;
  return own.some(({ object }) => isClosed(object)) ? 'private' : 'public';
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
