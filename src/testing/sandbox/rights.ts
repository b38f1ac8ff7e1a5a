import { getAt } from '../../json/access.js';
import type { JsonObject } from '../../json/value.js';

/** The rules that Crossplane grants to a `safe-start` provider with these CRDs, and not one more. */
export function providerRights(crds: readonly JsonObject[]): object[] {
  const ownKinds = crds.flatMap((crd) => {
    const apiGroups = [getAt(crd, ['spec', 'group'])];
    const plural = getAt(crd, ['spec', 'names', 'plural']) as string;
    return [
      {
        apiGroups,
        resources: [plural, `${plural}/status`],
        verbs: ['get', 'list', 'watch', 'create', 'update', 'patch'],
      },
      { apiGroups, resources: ['*/finalizers'], verbs: ['update'] },
    ];
  });
  return [
    ...ownKinds,
    { apiGroups: ['', 'coordination.k8s.io'], resources: ['secrets', 'configmaps', 'events', 'leases'], verbs: ['*'] },
    { apiGroups: ['apiextensions.k8s.io'], resources: ['customresourcedefinitions'], verbs: ['get', 'list', 'watch'] },
  ];
}
