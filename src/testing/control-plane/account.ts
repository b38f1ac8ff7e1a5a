/** A ServiceAccount, and the RBAC rules that it is granted across the cluster. */
export interface Account {
  readonly namespace: string;
  readonly name: string;
  readonly rules: readonly object[];
}

const RBAC = 'rbac.authorization.k8s.io';

/** The objects that make up an account, in the order to apply them. */
export function accountObjects({ namespace, name, rules }: Account): object[] {
  // Cluster roles have no namespace, and an account called "admin" or "view" must not replace a built-in one.
  const role = `armature:${namespace}:${name}`;
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { namespace, name } },
    { apiVersion: `${RBAC}/v1`, kind: 'ClusterRole', metadata: { name: role }, rules },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name: role },
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
      subjects: [{ kind: 'ServiceAccount', namespace, name }],
    },
  ];
}
