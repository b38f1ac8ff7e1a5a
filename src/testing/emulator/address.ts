import { sameText } from './json.js';

/** Where something sits in ARM's tree. */
export interface Address {
  /** A `resource` follows `/providers/<namespace>` in any scope; a `child` follows its parent directly. */
  readonly level: 'tenant' | 'subscription' | 'group' | 'resource' | 'child';
  /** As the caller spelled it. Empty for the tenant. */
  readonly id: string;
  /** The same for every spelling. */
  readonly key: string;
  readonly namespace: string;
  readonly type: string;
  readonly name: string;
  readonly parent?: Address;
  readonly subscriptionId?: string;
}

/** What a path names. */
export type Target =
  | { readonly kind: 'resource'; readonly address: Address }
  | { readonly kind: 'provider'; readonly scope: Address; readonly namespace: string }
  | Collection;

/** A path with one segment left over: a list to a GET, and an action to a POST. */
export interface Collection {
  readonly kind: 'collection';
  readonly parent: Address;
  /** Present when the last segment follows `/providers/<namespace>`. */
  readonly namespace?: string;
  readonly segment: string;
}

const RESOURCES = 'Microsoft.Resources';
const TENANT: Address = { level: 'tenant', id: '', key: '', namespace: RESOURCES, type: '', name: '' };

/** Reads segments by position, never by searching, because a resource may be named `providers`. */
export function parseTarget(segments: readonly string[], parent: Address = TENANT): Target | undefined {
  const [first, second, third, fourth] = segments;
  if (first === undefined) return { kind: 'resource', address: parent };
  if (second === undefined) return { kind: 'collection', parent, segment: first };

  if (sameText(first, 'providers')) {
    if (third === undefined) return { kind: 'provider', scope: parent, namespace: second };
    if (fourth === undefined) return { kind: 'collection', parent, namespace: second, segment: third };
    const kind = { level: 'resource', namespace: second, type: `${second}/${third}` } as const;
    return parseTarget(segments.slice(4), under(parent, `${first}/${second}/${third}`, fourth, kind));
  }

  const next = descend(parent, first, second);
  return next && parseTarget(segments.slice(2), next);
}

function descend(parent: Address, segment: string, name: string): Address | undefined {
  if (parent.level === 'resource' || parent.level === 'child') return childOf(parent, segment, name);
  if (parent.level === 'tenant' && sameText(segment, 'subscriptions')) {
    const kind = { level: 'subscription', namespace: RESOURCES, type: `${RESOURCES}/subscriptions` } as const;
    return { ...under(parent, segment, name, kind), subscriptionId: name };
  }
  if (parent.level === 'group' && sameText(segment, 'deployments')) {
    // The SDKs list a deployment's operations by this path, which lacks `providers`.
    const type = `${RESOURCES}/deployments`;
    return under(parent, `providers/${type}`, name, { level: 'resource', namespace: RESOURCES, type });
  }
  if (parent.level === 'subscription' && sameText(segment, 'resourceGroups')) {
    return under(parent, segment, name, { level: 'group', namespace: RESOURCES, type: `${RESOURCES}/resourceGroups` });
  }
  return undefined;
}

export function childOf(parent: Address, segment: string, name: string): Address {
  const type = `${parent.type}/${segment}`;
  return under(parent, segment, name, { level: 'child', namespace: parent.namespace, type });
}

function under(
  parent: Address,
  infix: string,
  name: string,
  kind: Pick<Address, 'level' | 'namespace' | 'type'>,
): Address {
  const id = `${parent.id}/${infix}/${name}`;
  return { ...kind, id, key: id.toLowerCase(), name, parent, subscriptionId: parent.subscriptionId };
}

/** The address of a resource or a group, from its unencoded ID. */
export function parseId(id: string): Address | undefined {
  const target = parseTarget(id.split('/').filter(Boolean));
  return target?.kind === 'resource' && isResource(target.address) ? target.address : undefined;
}

/** False for the tenant and for subscriptions, which are never written. */
export function isResource({ level }: Address): boolean {
  return level !== 'tenant' && level !== 'subscription';
}

/** From the tenant down to `address` itself. */
export function lineage(address: Address): Address[] {
  return address.parent ? [...lineage(address.parent), address] : [address];
}

/** Whether `address` is the scope with this ID, or under it. Everything is in the tenant. */
export function liesIn({ key }: Address, scope = ''): boolean {
  return `${key}/`.startsWith(`${scope.toLowerCase().replace(/\/$/, '')}/`);
}

/** The tenant, subscription, group or resource that a target lies in. */
export function anchorOf(target: Target): Address {
  if (target.kind === 'resource') return target.address;
  return target.kind === 'provider' ? target.scope : target.parent;
}
