import { randomBytes, randomUUID } from 'node:crypto';
import { BY_BOTH_HEADERS, BY_LOCATION, lowerCaseGroupKeyword, PROXY, type Row } from './behaviour.js';

export const OTHERS: readonly Row[] = [
  {
    type: 'Microsoft.Resources/resourceGroups',
    delete: BY_LOCATION,
    location: 'compact',
    names: { pattern: /^[\p{L}\p{Nd}_().-]{1,90}(?<!\.)$/u, code: 'InvalidResourceGroup' },
  },
  {
    type: 'Microsoft.KeyVault/vaults',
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
    assigned: ({ address }) => ({ 'properties.vaultUri': `https://${address.name.toLowerCase()}.vault.azure.net/` }),
    overruled: () => ({ 'properties.enableSoftDelete': true }),
    withheld: ['properties.createMode'],
  },
  {
    type: 'Microsoft.ManagedIdentity/userAssignedIdentities',
    create: { status: 201, relativeLocation: true },
    state: undefined,
    location: 'compact',
    spellId: lowerCaseGroupKeyword,
    defaults: { tags: {} },
    assigned: ({ tenantId }) => ({
      'properties.tenantId': tenantId,
      'properties.principalId': randomUUID(),
      'properties.clientId': randomUUID(),
    }),
  },
  { type: 'Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials', ...PROXY },
  {
    type: 'Microsoft.KubernetesConfiguration/extensions',
    create: { status: 201, poll: ['azure-asyncoperation'], state: 'Creating' },
    delete: BY_BOTH_HEADERS,
    location: 'none',
    blanked: ['properties.configurationProtectedSettings'],
  },
  {
    // Not an Azure type. It gathers rare habits on one resource that needs nothing but a group.
    type: 'Microsoft.Example/keyrings',
    location: 'display',
    spellId: (id) => id.toUpperCase(),
    assigned: () => ({ keys: { primaryKey: newKey(), secondaryKey: newKey() } }),
    withheld: ['keys'],
    blanked: ['properties.passphrase'],
    actions: { listKeys: { pattern: BY_LOCATION, run: ({ keys }) => ({ result: keys }) } },
  },
];

function newKey(): string {
  return randomBytes(32).toString('base64');
}
