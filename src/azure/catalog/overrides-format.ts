import type { Connection, UpjetKeys } from './connections.js';
import type { Protocol } from './protocol.js';

/** What has to be known about an ARM type beyond what Azure's schemas say. `overrides/schema.json` has the same keys. */
export interface Overrides extends SchemaOverrides, BehaviourOverrides, Protocol, ToolOverrides {
  /** Where these facts are written down. */
  readonly source?: readonly string[];
}

/**
 * Corrections to a type's fields. The generator bakes them into the descriptors, so a change to one needs
 * `npm run generate`. A path is a field's whole path or any tail of it: `sku.name` would also
 * match `properties.sku.name`.
 */
export interface SchemaOverrides {
  /** The kind's name, where the rule gives a poor one. */
  readonly kind?: string;
  /** Its path looks like a resource's, but it is none. */
  readonly skip?: boolean;
  /** Secrets that `isSecretName` misses, and fields that it takes for secrets wrongly. */
  readonly secret?: readonly string[];
  readonly notSecret?: readonly string[];
  /** What a field's ARM IDs name: a type, `true` for any, or `false` if it holds none. */
  readonly refs?: Readonly<Record<string, string | boolean>>;
  readonly required?: readonly string[];
  readonly optional?: readonly string[];
  readonly readOnly?: readonly string[];
  /** Text fields of our own, by whole path, each with its description. They never reach Azure. */
  readonly added?: Readonly<Record<string, string>>;
  /**
   * Matches the names of the fields, in any type and any case, that hold this type's ID. `subnet.id`, `subnetIds` and
   * `subnetResourceId` are all matched as `subnetId`.
   */
  readonly referredToAs?: string;
}

export const SCHEMA_KEYS: readonly (keyof SchemaOverrides)[] = [
  'kind',
  'skip',
  'secret',
  'notSecret',
  'refs',
  'required',
  'optional',
  'readOnly',
  'added',
  'referredToAs',
];

/** What only the commands that read other tools' resources and manifests need. */
interface ToolOverrides {
  /** Azure or a deployment tool writes these, so `import` leaves them out. */
  readonly notImported?: boolean;
  /** For an extension type: matches the types on which `import` looks for it, those with a location and those without. */
  readonly foundOn?: { readonly apiVersion: string; readonly tracked?: string; readonly untracked?: string };
  /** Where the values are that Azure Service Operator exports by name. */
  readonly asoOutputs?: Readonly<Record<string, Origin>>;
}

export type Origin =
  /** Into the resource, or into the result of `action`. */
  | { readonly path: string; readonly action?: string }
  /** Only the type's own connection details can reach it, under this key. */
  | { readonly builtIn: string };

/** How a type behaves. The client reads these as it runs. Paths start at the root of the body. */
interface BehaviourOverrides {
  /** It comes and goes with its parent, or those of these names do. A type with a fixed name and no DELETE need not say so. */
  readonly alwaysExists?: boolean | readonly string[];
  /** Losing it loses what no spec can bring back. Only for a type whose name misleads `holdsData`. */
  readonly holdsData?: boolean;
  /** Lists that others add to through an API of their own, besides the children that the descriptor marks. */
  readonly embeddedChildren?: readonly string[];
  /** Its parent's body has all of it, so the list and the change feed that show the parent show it too. */
  readonly listedWithParent?: boolean;
  /** Azure refuses a write to it, or to any of its children, while another is running. */
  readonly oneWriteAtATime?: boolean;
  /** Nothing below it is tracked by ARM or keeps tags, though the schemas give its children `location` and `tags`. */
  readonly untaggedChildren?: boolean;
  /** Sent by a create, and never compared or sent again. */
  readonly createOnly?: readonly string[];
  /** A GET leaves out all or part of these, though the schema says that it has them. */
  readonly unshown?: readonly string[];
  /** Switches that a GET leaves out while they are off. Of any other, a missing one may be on. */
  readonly falseByDefault?: readonly string[];
  /** Fields besides `location` that Azure shows and will not change. A wrong entry blocks users, so only the certain. */
  readonly immutable?: readonly string[];
  /** Where else than in `provisioningState` it says how it stands. */
  readonly readiness?: Readiness | readonly Readiness[];
  /** Actions that only read, though their names do not begin with `list`. */
  readonly listActions?: readonly string[];
  readonly softDelete?: SoftDelete;
  /** Whether one of these keeps its parent from being deleted. If so, it must have a list. */
  readonly isContent?: boolean;
  /** The names of those that Azure makes by itself. `*` matches any text. */
  readonly builtIn?: readonly string[];
  /** Those of `builtIn` that can hold users' data. */
  readonly builtInWithData?: readonly string[];
  readonly usage?: Usage;
  /** Its only name, where the schema does not fix it. */
  readonly defaultName?: string;
  readonly names?: NameRules;
  /** It is named by a GUID, derived from its scope and these paths unless the user gives one. */
  readonly namedAfter?: readonly string[];
  readonly connection?: Connection;
  /** What it publishes in place of `connection`, under `spec.arm.connectionKeys: Upjet`. */
  readonly upjetConnection?: readonly UpjetKeys[];
}

/** Where ARM shows how much a resource holds. */
interface Usage {
  readonly path: string;
  readonly unit: string;
  /** The amount that an empty one shows. The default is 0. */
  readonly empty?: number;
  /** What to GET below its ID, if not the resource itself, and with which parameters. */
  readonly at?: string;
  readonly query?: Readonly<Record<string, string>>;
}

/**
 * An object's name that breaks these gives way to one that is made from it, by which users' resources are found again.
 * So they refuse only what Azure surely does, and never change.
 */
export interface NameRules {
  readonly maxLength: number;
  /** The default is true. */
  readonly hyphens?: boolean;
}

/** A deleted one keeps its name for a while. */
export interface SoftDelete {
  /** Where Azure keeps its record, below `providers/{namespace}/locations/{region}`. The last step names their list. */
  readonly records: string;
  /** Or else its parent, a vault, keeps the record, below its own URL. A POST of `recover` brings it back. */
  readonly inVault?: boolean;
  /** The path in the record to the ID that it had, unless `records` has the `{group}`. */
  readonly formerId?: string;
  /** The setting that makes a create recover it. Without one, any create does. */
  readonly recoveredBy?: { readonly path: string; readonly value: string | boolean };
  /** What is sent to the record: a POST of the action `purge`, or a DELETE. Without it, records are only listed. */
  readonly purgedBy?: 'POST' | 'DELETE';
}

/** In a state that neither list has, such as `Stopped`, the resource is at rest but not Ready. */
export interface Readiness {
  readonly path: string;
  readonly usable: readonly (string | boolean)[];
  readonly busy?: readonly string[];
  /** What to do about any other state. */
  readonly advice?: string;
}
