import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { parseManifests } from '../../../src/manifests/parse.js';
import { validate } from '../../../src/manifests/validate/validate.js';

export const API = 'arm.m.crossplane.io/v1beta1';
export const GROUP = '/subscriptions/s/resourceGroups/g';

export function check(text: string) {
  return validate([parseManifests('file.yaml', text)], CATALOG);
}

/** Each problem on one line. */
export async function problemsIn(text: string) {
  return (await check(text)).problems.map(({ path, cause, next }) => `${path ?? ''}: ${cause}; ${next}`);
}

interface Extras {
  spec?: string;
  metadata?: string;
}

export function manifest(apiVersion: string, kind: string, spec: string, metadata = 'name: a') {
  return `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {${metadata}}\nspec: {${spec}}\n`;
}

function managed(apiVersion: string, kind: string, base = '') {
  return (fields = '', { spec = '', metadata }: Extras = {}) =>
    manifest(apiVersion, kind, `forProvider: {${base}${fields}}, ${spec}`, metadata);
}

export const named = (externalName: string) => ({
  metadata: `name: a, annotations: {crossplane.io/external-name: "${externalName}"}`,
});

export const armResource = managed(API, 'ArmResource');
export const widget = managed(API, 'ArmResource', 'type: Microsoft.Example/widgets@2026-01-01, ');
export const bareAccount = managed(`storage.${API}`, 'StorageAccount');
export const account = managed(
  `storage.${API}`,
  'StorageAccount',
  'resourceGroupName: g, location: westeurope, kind: StorageV2, sku: {name: Standard_LRS}, ',
);
export const server = managed(`dbforpostgresql.${API}`, 'FlexibleServer', 'resourceGroupName: g, location: x, ');
export const subnet = managed(`network.${API}`, 'Subnet');
export const grant = managed(`authorization.${API}`, 'RoleAssignment');
export const config = (spec: string) => manifest(API, 'ClusterProviderConfig', spec);
