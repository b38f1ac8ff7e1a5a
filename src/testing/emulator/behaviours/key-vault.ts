import { randomBytes } from 'node:crypto';
import { refusal } from '../http.js';
import { textAt } from '../json.js';
import type { Row } from './behaviour.js';

export const KEY_VAULT: readonly Row[] = [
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
    type: 'Microsoft.KeyVault/vaults/secrets',
    create: { status: 200 },
    state: undefined,
    undeletable: true,
    names: { pattern: /^[a-z0-9-]{1,127}$/i, code: 'BadRequest' },
    check({ sent }) {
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
