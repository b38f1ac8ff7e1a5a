import { API_VERSION } from '../../../src/provider/api.js';
import type { ConformanceOptions, Emulator } from '../../../src/testing/index.js';

/** What the manifests below need. */
export const AZURE_KINDS = ['resourcegroups.resources.*', 'storageaccounts.storage.*'];

const location = 'westeurope';
const account = { location, kind: 'StorageV2', sku: { name: 'Standard_LRS' }, tags: { stage: 'first' } };

/** A storage account in a group of its own, as the suite's subject. */
export function azureSubject(azure: Emulator): Omit<ConformanceOptions, 'kubeconfig'> {
  const group = (name: string) => `/subscriptions/${azure.credentials.subscriptionId}/resourceGroups/${name}`;
  const accounts = (name: string) => `${group(name)}/providers/Microsoft.Storage/storageAccounts/`;
  const idOf = (name: string) => `${accounts(name)}${name}`;
  return {
    configApiVersion: API_VERSION,
    manifests: (name) => [
      {
        apiVersion: 'resources.arm.m.crossplane.io/v1beta1',
        kind: 'ResourceGroup',
        metadata: { name },
        spec: { forProvider: { location } },
      },
      {
        apiVersion: 'storage.arm.m.crossplane.io/v1beta1',
        kind: 'StorageAccount',
        metadata: { name },
        // Crossplane makes whatever vanishes anew. For an account, which holds data, that has to be asked for.
        spec: { forProvider: { resourceGroupNameRef: { name }, ...account }, arm: { recreate: true } },
      },
    ],
    update: { tags: { stage: 'second' } },
    probe: {
      list: (name) =>
        azure
          .ids()
          .filter((id) => id.toLowerCase().startsWith(accounts(name).toLowerCase()))
          .map((id) => azure.stored(id)!)
          .map((fields) => ({ externalName: fields.name, fields, connectionDetails: { username: fields.name } })),
      create: (name) => azure.put(idOf(name), account),
      update: ({ externalName }, fields) => azure.change(idOf(externalName), (stored) => Object.assign(stored, fields)),
      remove: ({ externalName }) => azure.remove(idOf(externalName)),
    },
  };
}
