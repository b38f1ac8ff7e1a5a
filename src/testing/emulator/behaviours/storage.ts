import { refusal } from '../http.js';
import { sameText, textAt, valueAt, withValue, type Json } from '../json.js';
import { BY_LOCATION, PROXY, type Action, type Row, type Write } from './behaviour.js';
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
    check: checkKeyAccess,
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

/** The account's own identity must exist, and have a role on the vault, on a scope above it, or on the key. */
function checkKeyAccess({ sent, previous, all }: Write): void {
  const at = (path: string): string | undefined => textAt(sent, `properties.encryption.${path}`);
  if (!sameText(at('keySource'), 'Microsoft.Keyvault') || at('identity.userAssignedIdentity')) return;
  const principal = textAt(previous, 'identity.principalId');
  if (!principal) throw refusal(400, 'BadRequest', 'The account has no managed identity with which to reach a key.');

  const uri = at('keyvaultproperties.keyvaulturi')?.replace(/\/?$/, '/');
  const vault = all('Microsoft.KeyVault/vaults').find((each) => sameText(textAt(each, 'properties.vaultUri'), uri));
  const key = `${textAt(vault, 'id')}/keys/${at('keyvaultproperties.keyname')}/`.toLowerCase();
  const hasRole = all('Microsoft.Authorization/roleAssignments').some(
    (role) =>
      textAt(role, 'properties.principalId') === principal &&
      key.startsWith(`${textAt(role, 'properties.scope')}/`.toLowerCase()),
  );
  const hasPolicy = JSON.stringify(valueAt(vault, 'properties.accessPolicies') ?? []).includes(principal);
  if (vault && !hasRole && !hasPolicy)
    throw refusal(400, 'KeyVaultAuthenticationFailure', 'The vault refused the account.');
}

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
