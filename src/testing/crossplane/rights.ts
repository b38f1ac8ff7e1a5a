import { boundRole } from '../control-plane/account.js';

/** The rights that Crossplane's Helm chart gives to core. The RBAC manager adds those for each provider and XRD. */
const OWN_GROUPS = ['apiextensions', 'ops', 'pkg', 'protection'].map((each) => `${each}.crossplane.io`);

const everything = (apiGroups: string[], ...resources: string[]): object => ({ apiGroups, resources, verbs: ['*'] });

export const CORE_RULES: readonly object[] = [
  everything(OWN_GROUPS, '*'),
  everything([''], 'secrets', 'configmaps', 'serviceaccounts', 'services', 'events'),
  everything(['apps'], 'deployments'),
  everything(['coordination.k8s.io'], 'leases'),
  everything(['apiextensions.k8s.io'], 'customresourcedefinitions', 'customresourcedefinitions/status'),
  everything(['admissionregistration.k8s.io'], 'validatingwebhookconfigurations', 'mutatingwebhookconfigurations'),
];

export function aggregatedRights(account: { readonly namespace: string; readonly name: string }): object[] {
  const clusterRoleSelectors = [{ matchLabels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' } }];
  return boundRole(account.name, { aggregationRule: { clusterRoleSelectors } }, account);
}
