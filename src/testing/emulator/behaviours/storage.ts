import { refusal } from '../http.js';
import { textAt, valueAt, withValue, type Json } from '../json.js';
import { BY_LOCATION, PROXY, type Action, type Row } from './behaviour.js';
import { newKey } from './keys.js';

const ACCOUNT = 'Microsoft.Storage/storageAccounts';
const SERVICES = ['blob', 'file', 'queue', 'table'];
const KEY_NAMES = ['key1', 'key2'];

export const STORAGE: readonly Row[] = [
  {
    type: ACCOUNT,
    create: { ...BY_LOCATION, state: 'ResolvingDns' },
    location: 'compact',
    names: { pattern: /^[a-z0-9]{3,24}$/, code: 'AccountNameInvalid' },
    nameTaken: 'StorageAccountAlreadyTaken',
    whenBusy: { answer: 'conflict', code: 'StorageAccountOperationInProgress' },
    defaults: {
      tags: {},
      properties: {
        accessTier: 'Hot',
        allowBlobPublicAccess: false,
        minimumTlsVersion: 'TLS1_0',
        supportsHttpsTrafficOnly: true,
        encryption: { keySource: 'Microsoft.Storage' },
        networkAcls: { bypass: 'AzureServices', defaultAction: 'Allow', ipRules: [], virtualNetworkRules: [] },
      },
    },
    assigned: ({ address }) => ({
      keys: { key1: newKey(64), key2: newKey(64) },
      'properties.creationTime': new Date().toISOString(),
      'properties.primaryEndpoints': Object.fromEntries(
        SERVICES.map((service) => [service, `https://${address.name}.${service}.core.windows.net/`]),
      ),
    }),
    overruled: (body) => ({ 'sku.tier': textAt(body, 'sku.name')?.split('_')[0] }),
    withheld: ['keys'],
    comesWith: SERVICES.map((service) => [`${service}Services`, 'default']),
    actions: {
      listKeys: { run: (account) => ({ result: listKeys(account) }) },
      regenerateKey: { run: regenerateKey },
    },
  },
  {
    type: `${ACCOUNT}/blobServices`,
    ...PROXY,
    builtIn: true,
    defaults: { properties: { cors: { corsRules: [] }, deleteRetentionPolicy: { enabled: false } } },
  },
  { type: `${ACCOUNT}/fileServices`, ...PROXY, builtIn: true },
  { type: `${ACCOUNT}/queueServices`, ...PROXY, builtIn: true },
  { type: `${ACCOUNT}/tableServices`, ...PROXY, builtIn: true },
  {
    type: `${ACCOUNT}/blobServices/containers`,
    ...PROXY,
    etag: 'strong',
    notFound: 'ContainerNotFound',
    names: { pattern: /^(\$root|\$web|(?=.{3,63}$)[a-z0-9]+(-[a-z0-9]+)*)$/, code: 'ContainerOperationFailure' },
    defaults: { properties: { publicAccess: 'None', hasImmutabilityPolicy: false, hasLegalHold: false } },
  },
];

function listKeys(account: Json): Json {
  if (textAt(account, 'properties.provisioningState') === 'ResolvingDns') {
    throw refusal(409, 'StorageAccountIsNotProvisioned', 'The storage account is not provisioned yet.');
  }
  const keys = KEY_NAMES.map((keyName) => ({
    keyName,
    value: valueAt(account, `keys.${keyName}`),
    permissions: 'FULL',
  }));
  return { keys };
}

function regenerateKey(account: Json, input: unknown): ReturnType<Action['run']> {
  const keyName = textAt(input, 'keyName') ?? '';
  if (!KEY_NAMES.includes(keyName)) throw refusal(400, 'InvalidValuesForRequestParameters', 'No such key.');
  const changed = withValue(account, `keys.${keyName}`, newKey(64));
  return { changed, result: listKeys(changed) };
}
