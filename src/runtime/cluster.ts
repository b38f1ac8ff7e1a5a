import type { WatchCache } from '../kube/watch/cache.js';
import type { KubeClient } from '../kube/client.js';
import type { EventRecorder } from '../kube/events.js';
import type { KubeObject } from '../kube/objects.js';

/** The parts of the Kubernetes layer that reconcilers use. Crossplane grants no `delete` on a provider's own kinds. */
export type KubeApi = Pick<KubeClient, 'get' | 'create' | 'patch' | 'updateStatus'>;
export type Cache<T extends KubeObject> = Pick<WatchCache<T>, 'get' | 'record'>;
export type Events = Pick<EventRecorder, 'record'>;
