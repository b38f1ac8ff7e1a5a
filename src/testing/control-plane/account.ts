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
    ...boundRole(role, { rules }, { namespace, name }),
  ];
}

/** A ClusterRole with these fields, and its binding to a ServiceAccount. */
export function boundRole(name: string, fields: object, account: Omit<Account, 'rules'>): object[] {
  const common = { apiVersion: `${RBAC}/v1`, metadata: { name } };
  const roleRef = { apiGroup: RBAC, kind: 'ClusterRole', name };
  return [
    { ...common, kind: 'ClusterRole', ...fields },
    { ...common, kind: 'ClusterRoleBinding', roleRef, subjects: [{ kind: 'ServiceAccount', ...account }] },
  ];
}
