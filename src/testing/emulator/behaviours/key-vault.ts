import { randomBytes } from 'node:crypto';
import { refusal } from '../http.js';
import { isObject, objectAt, textAt, valueAt, type Json } from '../json.js';
import { ACCESS_POLICIES } from './access-policies.js';
import { BY_BOTH_HEADERS, BY_STATUS, hostOf, type Row, type SoftDelete } from './behaviour.js';
import { PURGE_PROTECTION } from './purge-protection.js';

export const VAULT = 'Microsoft.KeyVault/vaults';
/** A vault has no host of its own here: its data plane is at this path of the emulator, followed by its name. */
export const VAULT_PATH = 'keyvault';
/** Where a vault's stored body keeps its soft-deleted secrets, by name in lower case. */
export const DELETED_SECRETS = 'deletedSecrets';

const DELETED: Omit<SoftDelete, 'records' | 'notFound'> = {
  shape: 'nested',
  days: (body) => Number(valueAt(body, 'properties.softDeleteRetentionInDays') ?? 90),
  recoveredBy: ['properties.createMode', 'recover'],
  purgedBy: 'POST purge',
  nameHeld: 'ConflictError',
};

export const KEY_VAULT: readonly Row[] = [
  {
    type: VAULT,
    create: { status: 200, poll: [], state: 'RegisteringDns' },
    location: 'compact',
    names: { pattern: /^(?=.{3,24}$)[a-z](-?[a-z0-9])+$/i, code: 'VaultNameNotValid' },
    nameTaken: 'VaultAlreadyExists',
    whenBusy: { answer: 'conflict', code: 'ConflictError' },
    defaults: {
      tags: {},
      properties: {
        accessPolicies: [],
        enabledForDeployment: false,
        publicNetworkAccess: 'Enabled',
        softDeleteRetentionInDays: 90,
      },
    },
    assigned: ({ address, origin }) => ({
      'properties.vaultUri': `${origin}/${VAULT_PATH}/${address.name.toLowerCase()}/`,
    }),
    overruled: () => ({ 'properties.enableSoftDelete': true }),
    withheld: ['properties.createMode', DELETED_SECRETS],
    parts: ACCESS_POLICIES,
    ...PURGE_PROTECTION,
    softDelete: {
      ...DELETED,
      records: 'deletedVaults',
      formerId: 'properties.vaultId',
      notFound: 'DeletedVaultNotFound',
    },
  },
  {
    type: 'Microsoft.KeyVault/managedHSMs',
    create: { ...BY_STATUS, status: 200, state: 'Provisioning' },
    delete: BY_BOTH_HEADERS,
    location: 'compact',
    nameTaken: 'Conflict',
    assigned: ({ address }) => ({ 'properties.hsmUri': `https://${hostOf(address, 'managedhsm.azure.net')}/` }),
    withheld: ['properties.createMode'],
    ...PURGE_PROTECTION,
    softDelete: { ...DELETED, records: 'deletedManagedHSMs', formerId: 'properties.mhsmId', notFound: 'NotFound' },
  },
  {
    type: 'Microsoft.KeyVault/vaults/secrets',
    create: { status: 200 },
    state: undefined,
    undeletable: true,
    names: { pattern: /^[a-z0-9-]{1,127}$/i, code: 'BadRequest' },
    check({ address, sent, find }) {
      if (deletedSecret(find(address.parent?.id), address.name)) {
        throw refusal(409, 'Conflict', `Secret ${address.name} is currently in a deleted but recoverable state.`);
      }
      if (textAt(sent, 'properties.value') === undefined) throw refusal(400, 'BadRequest', 'A secret needs a value.');
    },
    defaults: { properties: { attributes: { enabled: true } } },
    overruled(_body, { address, find }) {
      const uri = `${textAt(find(address.parent?.id), 'properties.vaultUri')}secrets/${address.name}`;
      // Every PUT makes a new version, whether or not the value has changed.
      const version = randomBytes(16).toString('hex');
      return { 'properties.secretUri': uri, 'properties.secretUriWithVersion': `${uri}/${version}` };
    },
    withheld: ['properties.value'],
  },
];

export function deletedSecret(vault: Json | undefined, name: string): Json | undefined {
  const deleted = objectAt(vault, DELETED_SECRETS)[name.toLowerCase()];
  return isObject(deleted) && 'secret' in deleted ? deleted : undefined;
}
