import { defineModule } from '../modules/module.js';
import { PRIVATE_INPUT, withPrivacy } from './network.js';

const UNDO = { enabled: true, days: 7 };

export const storage = defineModule({
  type: 'storage',
  description: 'A storage account for blobs, which takes Entra sign-in only',
  inputs: {
    type: 'object',
    properties: {
      containers: {
        type: 'array',
        items: {
          type: 'string',
          minLength: 3,
          maxLength: 63,
          pattern: '^[a-z0-9]+(-[a-z0-9]+)*$',
          description: 'From 3 to 63 of a-z, 0-9 and single inner hyphens.',
        },
        default: [],
        description: 'The names of its blob containers.',
      },
      sku: {
        type: 'string',
        enum: ['Standard_LRS', 'Standard_ZRS', 'Standard_GRS', 'Standard_GZRS', 'Standard_RAGRS', 'Standard_RAGZRS'],
        default: 'Standard_LRS',
        description: 'Where its copies are kept.',
      },
      private: PRIVATE_INPUT,
    },
  },
  access: ['write', 'read'],
  existing: { kind: 'storage/StorageAccount', type: 'Microsoft.Storage/storageAccounts' },

  create(context) {
    const { add, azureName, placement, inputs } = context;
    const account = add('storage/StorageAccount', 'account', {
      name: azureName({ prefix: 'st', maxLength: 24, hyphens: false }),
      holdsData: true,
      forProvider: {
        ...placement,
        kind: 'StorageV2',
        sku: { name: inputs.sku },
        properties: {
          allowBlobPublicAccess: false,
          allowSharedKeyAccess: false,
          minimumTlsVersion: 'TLS1_2',
          supportsHttpsTrafficOnly: true,
        },
      },
    });
    add('storage/BlobService', 'blobs', {
      holdsData: true,
      forProvider: {
        parentIdRef: account,
        properties: { deleteRetentionPolicy: UNDO, containerDeleteRetentionPolicy: UNDO },
      },
    });
    for (const name of new Set(inputs.containers)) {
      add('storage/Container', `container-${name}`, {
        name,
        holdsData: true,
        forProvider: { parentIdRef: account, properties: { publicAccess: 'None' } },
      });
    }
    return withPrivacy(context, account, 'blob', 'privatelink.blob.core.windows.net');
  },

  connect(account, { access }) {
    const url = account.field('properties.primaryEndpoints.blob');
    return {
      url,
      prefix: 'AZURE_STORAGE',
      variables: { ACCOUNT_NAME: account.field('name'), BLOB_ENDPOINT: url },
      roles: [access === 'read' ? 'Storage Blob Data Reader' : 'Storage Blob Data Contributor'],
    };
  },
});
