import { randomUUID } from 'node:crypto';
import { isObject, textAt, valueAt, type Json } from '../../json.js';
import type { Behaviour, Rewrite } from '../behaviour.js';
import { at, split } from '../rewrites.js';
import { AUDITED, DISPLAYED, LOCATION_AS_SENT } from './common.js';

type Habits = Partial<Behaviour>;

/** In Microsoft.Network, each element of a list that has a name and properties is a resource within the body. */
const SUB_RESOURCES: Rewrite = at('properties', (properties, { address }) => identify(properties, address));

function identify(object: Json, owner: { readonly id: string; readonly type: string }): Json {
  const entries = Object.entries(object).map(([key, value]) => {
    if (!Array.isArray(value)) return [key, isObject(value) ? identify(value, owner) : value];
    const identified = (each: unknown): unknown => {
      const [name, properties] = [textAt(each, 'name'), valueAt(each, 'properties')];
      if (!isObject(each) || name === undefined || !isObject(properties)) return each;
      const id = textAt(each, 'id') || `${owner.id}/${key}/${name}`;
      const type = textAt(each, 'type') || `${owner.type}/${key}`;
      const settled = { ...identify(properties, { id, type }), provisioningState: 'Succeeded' };
      return { ...each, id, type, etag: `W/"${randomUUID()}"`, properties: settled };
    };
    return [key, value.map(identified)];
  });
  return Object.fromEntries(entries) as Json;
}

const STATELESS: Habits = { state: undefined };

/** What all types of a namespace do, unless a row says otherwise. */
export const NAMESPACES: readonly (readonly [
  services: string[],
  of: 'all' | 'parents' | 'children',
  habits: Habits,
])[] = [
  [['Network'], 'all', { etag: 'weak', rewrites: [SUB_RESOURCES] }],
  [
    split('App Cache DBforMySQL DBforPostgreSQL DocumentDB HDInsight Media Search Web'),
    'parents',
    { rewrites: [DISPLAYED] },
  ],
  [split('App AppConfiguration CognitiveServices KeyVault'), 'parents', { rewrites: [AUDITED] }],
  [
    split('AppPlatform ContainerRegistry DesktopVirtualization DevCenter Media ServiceFabric SignalRService'),
    'all',
    { rewrites: [AUDITED] },
  ],
  [['Cdn'], 'all', { rewrites: [LOCATION_AS_SENT] }],
  [split('Insights Sql'), 'all', STATELESS],
  [split('ApiManagement DBforMySQL DBforPostgreSQL DocumentDB Storage'), 'children', STATELESS],
  [split('EventHub ServiceBus'), 'children', { ...STATELESS, location: 'inherited' }],
];
