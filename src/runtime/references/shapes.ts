import type { KubeObject } from '../../kube/objects.js';
import type { Conditioned } from '../conditions.js';
import type { DataObject } from '../secrets.js';

export interface TargetKind {
  readonly apiVersion: string;
  readonly kind: string;
}

interface Pointer extends Partial<TargetKind> {
  readonly namespace?: string;
  readonly policy?: { readonly resolve?: 'Always' | 'IfNotPresent'; readonly resolution?: 'Required' | 'Optional' };
}

export interface Reference extends Pointer {
  readonly name: string;
}

export interface Selector extends Pointer {
  readonly matchLabels?: Readonly<Record<string, string>>;
  readonly matchControllerRef?: boolean;
}

export interface KeyReference {
  readonly name: string;
  readonly key: string;
}

/** Exactly one of the first four members. */
export interface ValueSource {
  readonly secretKeyRef?: KeyReference;
  readonly configMapKeyRef?: KeyReference;
  readonly resourceRef?: Reference;
  readonly resourceSelector?: Selector;
  readonly fieldPath?: string;
  readonly encode?: 'url';
}

export interface ValueFrom extends ValueSource {
  readonly path: string;
  readonly template?: string;
  readonly values?: Readonly<Record<string, ValueSource>>;
}

/** Which parts of a kind's spec are filled in from elsewhere. */
export interface InputRules {
  readonly references?: readonly ReferenceField[];
  /** The member of `forProvider` that `valuesFrom` paths start from. The default is `forProvider` itself. */
  readonly valuesRoot?: string;
}

/** A field `x` of `forProvider` that has the twins `xRef` (or `xRefs`, for a list) and `xSelector`. */
export interface ReferenceField {
  readonly path: string;
  /** The kind that is meant when a reference names none. */
  readonly target: TargetKind;
  readonly list?: boolean;
}

/** What each selector chose, by the path of the selector. `selector` is a digest: an edited selector chooses anew. */
export type Selections = Readonly<Record<string, { readonly selector: string; readonly names: readonly string[] }>>;

export type Target = KubeObject & Conditioned;

/** Where references are looked up: a cluster, or a set of files. */
export interface Reader {
  /** Throws for a kind that it does not know. */
  get(kind: TargetKind, namespace: string, name: string): Target | undefined;
  list(kind: TargetKind, namespace: string): Target[];
  secret(namespace: string, name: string): Promise<DataObject | undefined>;
  configMap(namespace: string, name: string): Promise<DataObject | undefined>;
}
