import type { ExternalCall } from '../../../external/client.js';
import type { KubeApi } from '../../cluster.js';
import type { OpenedConfig } from '../../configs/config.js';
import type { ManagedKind } from '../../kind.js';
import type { Reader } from '../../inputs.js';
import type { NewSecret } from '../../references/generated.js';
import type { ManagedResource } from '../../resource.js';
import type { Session } from '../client/session.js';
import type { DurableState } from '../storage/durable-state.js';
import type { ObjectWriter } from '../storage/object-writer.js';
import type { ThisCluster } from '../ownership/copies.js';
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
  /** Without it, as in a plan, no object counts as a copy from another cluster. */
  readonly cluster?: ThisCluster | undefined;
  /** Prepares for the object's being removed just as its create begins. Never rejects. */
  readonly beforeCreate?: (() => Promise<void>) | undefined;
  /** Every object of the kind. */
  readonly peers?: (() => Iterable<ManagedResource>) | undefined;
  readonly recordWrite?: ExternalCall['recordWrite'];
  readonly reobserve?: ExternalCall['reobserve'];
  readonly reader: Reader;
  readonly limit: TimeLimit;
  readonly pollMs: number;
  /** Nothing has been reported on the object yet, and another reconcile will follow if this one asks for it. */
  readonly isFirstReconcile?: boolean;
  /** Other reconciles are waiting for their turn. */
  readonly hasBacklog?: (() => boolean) | undefined;
  /** Finds the object's config, and records that it is used. */
  readonly openConfig: () => Promise<OpenedConfig>;
}

export interface Connected extends ReconcileContext {
  readonly session: Session;
  readonly durable: DurableState;
  /** Values in the session's spec that were made up for this reconcile, and are stored nowhere yet. */
  readonly newSecrets: readonly NewSecret[];
}
