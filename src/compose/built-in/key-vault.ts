import { defineModule } from '../modules/module.js';
import { PRIVATE_INPUT, withPrivacy } from './network.js';

export const keyVault = defineModule({
  type: 'keyvault',
  description: 'A key vault under Azure RBAC',
  inputs: {
    type: 'object',
    properties: {
      sku: { type: 'string', enum: ['standard', 'premium'], default: 'standard', description: 'Its tier.' },
      purgeProtection: {
        type: 'boolean',
        default: true,
        description: 'Keep what is deleted for 90 days, whoever asks. It cannot be turned off later.',
      },
      private: PRIVATE_INPUT,
    },
  },
  access: ['read', 'write'],
  existing: { kind: 'keyvault/Vault', type: 'Microsoft.KeyVault/vaults' },

  create(context) {
    const { add, azureName, placement, inputs, identity } = context;
    const vault = add('keyvault/Vault', 'vault', {
      name: azureName({ prefix: 'kv', maxLength: 24 }),
      holdsData: true,
      forProvider: {
        ...placement,
        properties: {
          // A vault must be told its tenant, and an identity is the one free resource that shows it.
          tenantId: identity().field('properties.tenantId'),
          sku: { family: 'A', name: inputs.sku },
          enableRbacAuthorization: true,
          // Azure refuses false.
          enablePurgeProtection: inputs.purgeProtection || undefined,
        },
      },
    });
    return withPrivacy(context, vault, 'vault', 'privatelink.vaultcore.azure.net');
  },

  connect(vault, { access }) {
    const url = vault.field('properties.vaultUri');
    return {
      url,
      prefix: 'AZURE_KEY_VAULT',
      variables: { NAME: vault.field('name'), ENDPOINT: url },
      roles: [access === 'write' ? 'Key Vault Secrets Officer' : 'Key Vault Secrets User'],
    };
  },
});
