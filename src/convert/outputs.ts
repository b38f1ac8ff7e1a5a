/** Where the values are that ASO's hand-written exporters know by name. Any other name is a field of the resource. */

export type Origin =
  /** Into the resource, or into the result of `action`. */
  | { readonly path: string; readonly action?: string }
  /** Only the type's own connection details can reach it, under this key. */
  | { readonly builtIn: string };

type Outputs = Readonly<Record<string, Origin>>;

const listed = (action: string, ...names: string[]): Outputs =>
  Object.fromEntries(names.map((name) => [name, { action, path: name }]));

const KEY_PAIR = listed('listKeys', 'primaryKey', 'secondaryKey');
const NUMBERED_KEYS = listed('listKeys', 'key1', 'key2');
const RULE = { ...KEY_PAIR, ...listed('listKeys', 'primaryConnectionString', 'secondaryConnectionString') };
const MESSAGING_NAMESPACE = {
  endpoint: { path: 'properties.serviceBusEndpoint' },
  primaryKey: { builtIn: 'password' },
  primaryConnectionString: { builtIn: 'connectionString' },
};

const STORAGE: Outputs = Object.fromEntries<Origin>([
  ...['key1', 'key2'].map((key) => [key, { action: 'listKeys', path: `keys[keyName=${key}].value` }] as const),
  ...['blob', 'dfs', 'file', 'queue', 'table', 'web'].map(
    (service) => [`${service}Endpoint`, { path: `properties.primaryEndpoints.${service}` }] as const,
  ),
]);

const APP_CONFIGURATION: Outputs = Object.fromEntries(
  ['Primary', 'Secondary', 'Primary Read Only', 'Secondary Read Only'].flatMap((name) =>
    Object.entries({ KeyID: 'id', Key: 'value', ConnectionString: 'connectionString' }).map(([suffix, field]) => [
      name.replaceAll(' ', '') + suffix,
      { action: 'listKeys', path: `value[name=${name}].${field}` },
    ]),
  ),
);

const OUTPUTS: Readonly<Record<string, Outputs>> = {
  'Microsoft.ApiManagement/service/subscriptions': listed('listSecrets', 'primaryKey', 'secondaryKey'),
  'Microsoft.AppConfiguration/configurationStores': APP_CONFIGURATION,
  'Microsoft.Cache/redis': KEY_PAIR,
  'Microsoft.Cache/redisEnterprise/databases': KEY_PAIR,
  'Microsoft.CognitiveServices/accounts': NUMBERED_KEYS,
  'Microsoft.ContainerService/managedClusters': {
    oidcIssuerProfile: { path: 'properties.oidcIssuerProfile.issuerURL' },
    userCredentials: { builtIn: 'kubeconfig' },
  },
  'Microsoft.DocumentDB/databaseAccounts': listed(
    'listKeys',
    'primaryMasterKey',
    'secondaryMasterKey',
    'primaryReadonlyMasterKey',
    'secondaryReadonlyMasterKey',
  ),
  'Microsoft.EventGrid/topics': NUMBERED_KEYS,
  'Microsoft.EventHub/namespaces': MESSAGING_NAMESPACE,
  'Microsoft.EventHub/namespaces/authorizationRules': RULE,
  'Microsoft.EventHub/namespaces/eventhubs/authorizationRules': RULE,
  'Microsoft.OperationalInsights/workspaces': listed('sharedKeys', 'primarySharedKey', 'secondarySharedKey'),
  'Microsoft.Search/searchServices': {
    adminPrimaryKey: { action: 'listAdminKeys', path: 'primaryKey' },
    adminSecondaryKey: { action: 'listAdminKeys', path: 'secondaryKey' },
  },
  'Microsoft.ServiceBus/namespaces': MESSAGING_NAMESPACE,
  'Microsoft.ServiceBus/namespaces/authorizationRules': RULE,
  'Microsoft.ServiceBus/namespaces/queues/authorizationRules': RULE,
  'Microsoft.ServiceBus/namespaces/topics/authorizationRules': RULE,
  'Microsoft.Storage/storageAccounts': STORAGE,
};

const BY_NAME = new Map(
  Object.entries(OUTPUTS).flatMap(([type, outputs]) =>
    Object.entries(outputs).map(([name, origin]) => [`${type} ${name}`.toLowerCase(), origin] as const),
  ),
);

export function namedOutput(type: string, name: string): Origin | undefined {
  return BY_NAME.get(`${type} ${name}`.toLowerCase());
}
