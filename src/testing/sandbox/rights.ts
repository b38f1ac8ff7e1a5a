import { groupOf, type ResourceType } from '../../kube/objects.js';

/** The rules that Crossplane grants to a `safe-start` provider of these kinds, active or not, and not one more. */
export function providerRights(types: readonly ResourceType[]): object[] {
  const byGroup = Map.groupBy(types, ({ apiVersion }) => groupOf(apiVersion));
  const ownKinds = [...byGroup].flatMap(([group, kinds]) => [
    {
      apiGroups: [group],
      resources: kinds.flatMap(({ plural }) => [plural, `${plural}/status`]),
      verbs: ['get', 'list', 'watch', 'create', 'update', 'patch'],
    },
    { apiGroups: [group], resources: ['*/finalizers'], verbs: ['update'] },
  ]);
  return [
    ...ownKinds,
    { apiGroups: ['', 'coordination.k8s.io'], resources: ['secrets', 'configmaps', 'events', 'leases'], verbs: ['*'] },
    { apiGroups: ['apiextensions.k8s.io'], resources: ['customresourcedefinitions'], verbs: ['get', 'list', 'watch'] },
  ];
}
