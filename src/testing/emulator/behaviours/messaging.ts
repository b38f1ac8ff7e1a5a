import { lineage, type Address } from '../address.js';
import { textAt, type Json } from '../json.js';
import { BY_LOCATION, hostOf, PROXY, type Row } from './behaviour.js';
import { newKeys } from './keys.js';

const DOMAIN = 'servicebus.windows.net';

export const MESSAGING: readonly Row[] = [
  ...service('Microsoft.ServiceBus/namespaces', ['queues', 'topics']),
  ...service('Microsoft.EventHub/namespaces', ['eventhubs']),
];

/** Keys belong to authorization rules. A namespace has none of its own, but starts with one rule. */
function service(namespace: string, entities: readonly string[]): Row[] {
  return [
    {
      type: namespace,
      create: { status: 200, poll: [], state: 'Created' },
      delete: BY_LOCATION,
      location: 'display',
      names: { pattern: /^[a-z][a-z0-9-]{4,48}[a-z0-9]$/i, code: 'BadRequest' },
      nameTaken: 'Conflict',
      defaults: { tags: {}, properties: { disableLocalAuth: false } },
      assigned: ({ address }) => ({ 'properties.serviceBusEndpoint': `https://${hostOf(address, DOMAIN)}:443/` }),
      comesWith: [
        ['authorizationRules', 'RootManageSharedAccessKey', { properties: { rights: ['Listen', 'Manage', 'Send'] } }],
        ['networkRuleSets', 'default'],
      ],
    },
    {
      type: `${namespace}/networkRuleSets`,
      ...PROXY,
      builtIn: true,
      defaults: {
        properties: {
          defaultAction: 'Allow',
          publicNetworkAccess: 'Enabled',
          trustedServiceAccessEnabled: false,
          ipRules: [],
          virtualNetworkRules: [],
        },
      },
    },
    ...entities.map((entity): Row => ({ type: `${namespace}/${entity}`, create: { status: 200 } })),
    ...[namespace, ...entities.map((entity) => `${namespace}/${entity}`)].map(rulesOf),
  ];
}

function rulesOf(parent: string): Row {
  return {
    type: `${parent}/authorizationRules`,
    ...PROXY,
    create: { status: 200 },
    assigned: () => ({ keys: newKeys('primaryKey', 'secondaryKey') }),
    withheld: ['keys'],
    actions: { listKeys: { run: (rule, _input, address) => ({ result: accessKeys(rule, address) }) } },
  };
}

function accessKeys(rule: Json, address: Address): Json {
  const [namespace = address, entity] = lineage(address).slice(3, -1);
  const [primaryKey, secondaryKey] = [textAt(rule, 'keys.primaryKey'), textAt(rule, 'keys.secondaryKey')];
  const connect = (key: string | undefined): string =>
    `Endpoint=sb://${hostOf(namespace, DOMAIN)}/;SharedAccessKeyName=${address.name};SharedAccessKey=${key}` +
    (entity ? `;EntityPath=${entity.name}` : '');
  return {
    keyName: address.name,
    primaryKey,
    secondaryKey,
    primaryConnectionString: connect(primaryKey),
    secondaryConnectionString: connect(secondaryKey),
  };
}
