import type { Address } from '../address.js';
import { REGIONAL } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import type { Call, Reply } from '../http.js';
import { sameText, textAt, type Json } from '../json.js';
import { isTracked } from '../state/index-lag.js';
import { DISPLAY_NAMES, displayLocation } from '../locations.js';
import type { Entry, Store } from '../state/store.js';

/** For a type that was only ever written without one. */
const DEFAULT_API_VERSION = '2024-01-01';

export function listProviders(cloud: Cloud, call: Call, scope: Address): Reply {
  const keyOf = (namespace: string): string => namespace.toLowerCase();
  const items = (): string[] => {
    const namespaces = cloud.store.types().map(namespaceOf);
    return [...new Map(namespaces.map((namespace) => [keyOf(namespace), namespace])).values()];
  };
  return cloud.pager.page(call, { items, keyOf, render: (namespace) => describeProvider(cloud, scope, namespace) });
}

/** A resource provider, at the tenant or in a subscription, with every type that the emulator knows. */
export function describeProvider({ store, subscriptions }: Cloud, scope: Address, namespace: string): Json {
  const types = knownTypes(store).filter((type) => sameText(namespaceOf(type), namespace));
  const provider = { namespace, resourceTypes: types.map((type) => describeType(store, type)) };
  if (scope.subscriptionId === undefined) return provider;
  const registrationState = subscriptions.stateOf(scope.subscriptionId, namespace);
  return { id: `${scope.id}/providers/${namespace}`, ...provider, registrationState };
}

/** Clients ask where a type is offered before they create the first of it. */
function knownTypes(store: Store): string[] {
  const offered = REGIONAL.map(({ type }) => type).filter((type) => type.split('/').length === 2);
  return [...new Map([...offered, ...store.types()].map((type) => [type.toLowerCase(), type])).values()];
}

function describeType(store: Store, type: string): Json {
  const entries = store.ofType(type);
  const regional = REGIONAL.some((row) => sameText(row.type, type));
  const locations = [
    ...(regional ? DISPLAY_NAMES : []),
    ...entries.flatMap(({ body }) => textAt(body, 'location') ?? []),
  ];
  const capabilities = [
    ...(regional || entries.some(isTracked) ? ['SupportsTags', 'SupportsLocation'] : []),
    ...(entries.some(isExtension) ? ['SupportsExtension'] : []),
  ];
  return {
    resourceType: type.slice(type.indexOf('/') + 1),
    locations: [...new Set(locations.map(displayLocation))],
    apiVersions: versionsOf(store, type),
    capabilities: capabilities.join(', ') || 'None',
  };
}

/** Newest first. A child that came with its parent has the parent's. */
function versionsOf(store: Store, type: string): string[] {
  const versions = store.versionsOf(type);
  if (versions.length > 0) return versions.toSorted().toReversed();
  return type.includes('/') ? versionsOf(store, type.slice(0, type.lastIndexOf('/'))) : [DEFAULT_API_VERSION];
}

function isExtension({ address: { level, parent }, behaviour }: Entry): boolean {
  return behaviour.inherited ?? (level === 'resource' && (parent?.level === 'resource' || parent?.level === 'child'));
}

function namespaceOf(type: string): string {
  return type.slice(0, type.indexOf('/'));
}
