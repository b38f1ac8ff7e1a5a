import { SYSTEM_NAMESPACE } from '../crossplane/namespace.js';

/** A Secret with a service principal's credentials, and the `ClusterProviderConfig` named `default` that reads it. */
export function configObjects(apiVersion: string, credentials: object, endpoints: object | undefined): object[] {
  const secret = { namespace: SYSTEM_NAMESPACE, name: 'azure' };
  return [
    { apiVersion: 'v1', kind: 'Secret', metadata: secret, stringData: { credentials: JSON.stringify(credentials) } },
    {
      apiVersion,
      kind: 'ClusterProviderConfig',
      metadata: { name: 'default' },
      spec: { credentials: { source: 'Secret', secretRef: { ...secret, key: 'credentials' } }, endpoints },
    },
  ];
}
