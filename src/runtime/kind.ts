import type { ExternalClient, ResourceSpec } from '../external/client.js';
import type { ResourceType } from '../kube/objects.js';
import type { OpenedConfig } from './configs/config.js';
import type { InputRules } from './inputs.js';
import type { ManagedResource } from './resource.js';

/** All that the runtime needs to know to manage one kind. */
export interface ManagedKind extends InputRules {
  readonly type: ResourceType;
  readonly clusterScoped?: boolean;
  /** Runs on every reconcile, so it should hand out what it has cached. */
  readonly connect: (connection: Connection) => Promise<ExternalClient<ResourceSpec>>;
  /** Gives nothing where the client will report the name. The default is the object's name. */
  readonly defaultExternalName?: (resource: ManagedResource) => string | undefined;
  /** A create that may or may not have happened can be found again, so it needs no person to look. */
  readonly deterministicName?: boolean;
  /**
   * Its client is an author's own, with libraries of any sort under it. So an error may quote any part of the
   * credentials and needs its stack to be understood, and an `atProvider` that is refused is a fault to report.
   */
  readonly handwritten?: boolean;
  /** How long after a create "absent" is not believed. The default is 30 seconds. */
  readonly gracePeriodMs?: number;
}

export interface Connection extends OpenedConfig {
  /** Of the managed resource that connects. */
  readonly objectUid: string;
  readonly signal: AbortSignal;
}

export function clusterScopedTypes(kinds: readonly ManagedKind[]): ResourceType[] {
  return kinds.filter(({ clusterScoped }) => clusterScoped).map(({ type }) => type);
}
