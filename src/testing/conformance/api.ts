import type { JsonObject } from '../../json/value.js';

/**
 * A provider to judge, and one of its kinds. Each case has a name of 12 lower-case letters and digits, and works in a
 * new namespace of that name. Put the name into whatever must be unique in the external system.
 */
export interface ConformanceOptions {
  /** The path of a kubeconfig that may make namespaces, for a cluster in which the provider runs and has a config. */
  readonly kubeconfig: string;
  /** Objects, or YAML. The last is the managed resource under test, and the others are what it needs. */
  readonly manifests: (name: string) => string | readonly object[];
  /** New values for some of the fields that the manifest sets in `forProvider`, as a JSON merge patch. */
  readonly update: JsonObject;
  readonly probe: ConformanceProbe;
  /** The `apiVersion` of the provider's configs. Default: that of the resource under test. */
  readonly configApiVersion?: string;
  /** Stops the provider and starts it again. The case that needs this runs last and alone, or else is skipped. */
  readonly restartProvider?: () => Promise<void>;
  /**
   * Whether the provider promises that a resource has one owner. crossplane-runtime does not, so by default the
   * `ownership` cases are skipped unless the provider's objects show that it runs on Armature.
   */
  readonly ownership?: boolean;
  /** Globs over the names of the cases to run. Default: all. */
  readonly cases?: readonly string[];
  /** How many cases run at once. Default: all. */
  readonly concurrency?: number;
  /** The longest that a case waits for any one thing. Default: 120. */
  readonly timeoutSeconds?: number;
}

/** The external system, reached behind the provider's back. A write has taken effect by the time that it returns. */
export interface ConformanceProbe {
  /** Each resource that the last manifest of this case could stand for, duplicates included. The suite deletes them. */
  list(name: string): Eventual<readonly ProbedResource[]>;
  /** Makes the resource that the last manifest of this case describes. */
  create(name: string): Eventual<unknown>;
  /** Sets these fields, which are in the shape of `forProvider`. */
  update(resource: ProbedResource, fields: JsonObject): Eventual<unknown>;
  remove(resource: ProbedResource): Eventual<unknown>;
}

/** A resource as the external system has it. */
export interface ProbedResource {
  /** The `crossplane.io/external-name` that imports it. */
  readonly externalName: string;
  /** In the shape of `forProvider`. Only the fields that `update` names are read. */
  readonly fields: object;
  /** Values that its connection Secret must hold. */
  readonly connectionDetails?: Readonly<Record<string, string>>;
}

/** How one case ended. */
export interface ConformanceResult {
  readonly name: string;
  readonly status: 'passed' | 'failed' | 'skipped';
  /** Why it failed, or was skipped. */
  readonly message?: string;
}

type Eventual<T> = T | Promise<T>;
