import type { Resource } from './server.ts';

export const apiVersion = 'starter.example.org/v1alpha1';

export const RESOURCES: readonly Resource[] = [
  {
    kind: 'Widget',
    path: '/widgets/{id}',
    idField: 'id',
    namedBy: 'server',
    forProvider: (name) => ({ region: 'eu', title: name, size: 1 }),
    update: { size: 2 },
  },
];
