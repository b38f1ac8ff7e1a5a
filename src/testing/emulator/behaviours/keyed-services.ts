import type { Address } from '../address.js';
import { textAt, valueAt, type Json } from '../json.js';
import { regionOf } from '../locations.js';
import { BY_STATUS, hostOf, type Row } from './behaviour.js';
import { newKeys, refusedWhen, SHOW_KEYS } from './keys.js';
import { PURGE_PROTECTION } from './purge-protection.js';

const LOCAL_AUTH = 'properties.disableLocalAuth';

/** Services that are one endpoint and a few keys, each in a shape of its own. */
export const KEYED_SERVICES: readonly Row[] = [
  {
    type: 'Microsoft.ContainerRegistry/registries',
    create: { ...BY_STATUS, state: 'Creating' },
    location: 'compact',
    names: { pattern: /^[a-z0-9]{5,50}$/i, code: 'ResourceNameInvalid' },
    nameTaken: 'AlreadyInUse',
    defaults: { tags: {}, properties: { adminUserEnabled: false, publicNetworkAccess: 'Enabled' } },
    assigned: ({ address }) => ({
      keys: newKeys('password', 'password2'),
      'properties.loginServer': hostOf(address, 'azurecr.io'),
    }),
    overruled: (body) => ({ 'sku.tier': textAt(body, 'sku.name') }),
    withheld: ['keys'],
    actions: {
      listCredentials: refusedWhen('properties.adminUserEnabled', false, 'UnAuthorizedForCredentialOperations', {
        run: (registry, _input, address) => ({ result: registryCredentials(registry, address) }),
      }),
    },
  },
  {
    type: 'Microsoft.CognitiveServices/accounts',
    create: { ...BY_STATUS, state: 'Creating' },
    location: 'compact',
    assigned: () => ({ keys: newKeys('key1', 'key2') }),
    overruled(body) {
      const subdomain = textAt(body, 'properties.customSubDomainName');
      const host = subdomain
        ? `${subdomain}.cognitiveservices.azure.com`
        : `${regionOf(body)}.api.cognitive.microsoft.com`;
      return { 'properties.endpoint': `https://${host}/` };
    },
    withheld: ['keys', 'properties.restore'],
    softDelete: {
      records: 'deletedAccounts',
      perGroup: true,
      shape: 'resource',
      days: () => 2,
      recoveredBy: ['properties.restore', true],
      purgedBy: 'DELETE',
      nameHeld: 'FlagMustBeSetForRestore',
      notFound: 'NotFound',
    },
    actions: { listKeys: refusedWhen(LOCAL_AUTH, true, 'BadRequest', SHOW_KEYS) },
  },
  {
    type: 'Microsoft.CognitiveServices/accounts/projects',
    location: 'compact',
    assigned({ address, find }) {
      const subdomain = textAt(find(address.parent?.id), 'properties.customSubDomainName');
      const url = `https://${subdomain}.services.ai.azure.com/api/projects/${address.name}`;
      return { 'properties.endpoints': { 'AI Foundry API': url } };
    },
  },
  {
    type: 'Microsoft.Search/searchServices',
    create: { status: 201, poll: [], state: 'provisioning' },
    state: { path: 'properties.provisioningState', settled: 'succeeded' },
    location: 'display',
    defaults: { properties: { partitionCount: 1, replicaCount: 1, disableLocalAuth: false } },
    assigned: ({ address }) => ({
      keys: newKeys('primaryKey', 'secondaryKey'),
      'properties.endpoint': `https://${hostOf(address, 'search.windows.net')}`,
    }),
    withheld: ['keys'],
    actions: { listAdminKeys: SHOW_KEYS, listQueryKeys: { run: () => ({ result: { value: [] } }) } },
  },
  {
    type: 'Microsoft.AppConfiguration/configurationStores',
    create: { ...BY_STATUS, state: 'Creating' },
    location: 'compact',
    nameTaken: 'NameUnavailable',
    defaults: { tags: {}, properties: { disableLocalAuth: false } },
    assigned: ({ address }) => ({
      keys: newKeys('Primary Read Only', 'Secondary Read Only', 'Primary', 'Secondary'),
      'properties.endpoint': `https://${hostOf(address, 'azconfig.io')}`,
    }),
    withheld: ['keys', 'properties.createMode'],
    ...PURGE_PROTECTION,
    softDelete: {
      records: 'deletedConfigurationStores',
      shape: 'nested',
      formerId: 'properties.configurationStoreId',
      days: (body) =>
        /^(free|developer)$/i.test(textAt(body, 'sku.name') ?? '')
          ? 0
          : Number(valueAt(body, 'properties.softDeleteRetentionInDays') ?? 7),
      recoveredBy: ['properties.createMode', 'Recover'],
      purgedBy: 'POST purge',
      nameHeld: 'NameUnavailable',
      notFound: 'NotFound',
    },
    actions: { listKeys: { run: (store) => ({ result: { value: storeKeys(store), nextLink: null } }) } },
  },
  withConnectionStrings('Microsoft.SignalRService/signalR', 'service.signalr.net', hubConnection),
  withConnectionStrings('Microsoft.SignalRService/webPubSub', 'webpubsub.azure.com', hubConnection),
  withConnectionStrings(
    'Microsoft.Communication/communicationServices',
    'communication.azure.com',
    (host, key) => `endpoint=https://${host}/;accesskey=${key}`,
  ),
  {
    type: 'Microsoft.Devices/IotHubs',
    assigned: ({ address }) => ({
      keys: newKeys('service', 'iothubowner', 'device'),
      'properties.hostName': hostOf(address, 'azure-devices.net'),
    }),
    withheld: ['keys'],
    actions: { listkeys: { run: (hub) => ({ result: { value: hubPolicies(hub) } }) } },
  },
];

function withConnectionStrings(type: string, domain: string, connection: (host: string, key: string) => string): Row {
  const listKeys = (resource: Json): Json => {
    const host = textAt(resource, 'properties.hostName') ?? '';
    const pairs = ['primary', 'secondary'].flatMap((name) => {
      const key = textAt(resource, `keys.${name}Key`) ?? '';
      return [
        [`${name}Key`, key],
        [`${name}ConnectionString`, connection(host, key)],
      ] as const;
    });
    return Object.fromEntries(pairs);
  };
  return {
    type,
    assigned: ({ address }) => ({
      keys: newKeys('primaryKey', 'secondaryKey'),
      'properties.hostName': hostOf(address, domain),
    }),
    withheld: ['keys'],
    actions: { listKeys: { run: (resource) => ({ result: listKeys(resource) }) } },
  };
}

function hubConnection(host: string, key: string): string {
  return `Endpoint=https://${host};AccessKey=${key};Version=1.0;`;
}

function hubPolicies(hub: Json): Json[] {
  return Object.entries(hub['keys'] as Record<string, string>).map(([keyName, primaryKey]) => ({
    keyName,
    primaryKey,
  }));
}

function registryCredentials(registry: Json, address: Address): Json {
  const passwords = ['password', 'password2'].map((name) => ({ name, value: textAt(registry, `keys.${name}`) }));
  return { username: address.name, passwords };
}

function storeKeys(store: Json): Json[] {
  if (valueAt(store, LOCAL_AUTH) === true) return [];
  return Object.entries(store['keys'] as Record<string, string>).map(([name, value], at) => ({
    id: `key-${at}`,
    name,
    value,
    connectionString: `Endpoint=${textAt(store, 'properties.endpoint')};Id=key-${at};Secret=${value}`,
    readOnly: name.endsWith('Read Only'),
  }));
}
