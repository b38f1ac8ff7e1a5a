import type { KubeApi } from '../../cluster.js';
import type { ManagedKind, OpenedConfig } from '../../kind.js';
import type { Reader } from '../../references/shapes.js';
import type { ManagedResource } from '../../resource.js';
import type { ObjectWriter } from '../storage/object-writer.js';
import type { OwnerIndex } from '../ownership/owners.js';
import type { Policies } from '../policies.js';
import type { Progress } from './progress.js';
import type { TimeLimit } from '../client/time-limit.js';

/** All that one reconcile works with. */
export interface ReconcileContext {
  /** The object as the reconcile found it. Every decision is made from this copy. */
  readonly resource: ManagedResource;
  readonly kind: ManagedKind;
  readonly policies: Policies;
  readonly kube: KubeApi;
  readonly writer: ObjectWriter;
  readonly progress: Progress;
  readonly owners: OwnerIndex;
  readonly reader: Reader;
  readonly limit: TimeLimit;
  readonly pollMs: number;
  /** Nothing has been reported on the object yet, and another reconcile will follow if this one asks for it. */
  readonly isFirstReconcile?: boolean;
  /** Finds the object's config, and records that it is used. */
  readonly openConfig: () => Promise<OpenedConfig>;
}
