/** What a module is, and what it is given. */
import type { JsonObject } from '../../json/value.js';
import type { Infer } from '../../runtime/library/infer.js';
import type { NoFields } from '../../runtime/library/kind.js';
import type { ObjectSchema } from '../../runtime/library/schema.js';
import { checkModule } from './check-module.js';
import type { KindName } from './kinds.js';
import type { NameRules } from './names.js';
import type { Resource, ResourceOptions } from './resource.js';
import type { Handle, Text } from './values.js';

/** Where resources are added: for one entry, or once for the whole App. */
export interface Scope {
  /** `part` tells a scope's resources apart. It goes into the key, so changing it replaces the resource. */
  readonly add: <Kind extends KindName>(kind: Kind, part: string, options: ResourceOptions<Kind>) => Resource<Kind>;
  /** Watches a resource that is someone else's. */
  readonly observe: <Kind extends KindName>(kind: Kind, id: string) => Resource<Kind>;
  /** Assigns a role, given by its name or as the ID of its definition. */
  readonly grant: (role: string, to: { readonly principalId: Text; readonly scope: Handle }) => void;
  /** A legal name that is the same every time, and unlikely to be anyone else's. */
  readonly azureName: (rules: NameRules) => string;
  /** A name for a Secret of the scope's own. */
  readonly secretName: (part: string) => string;
}

/** What a module is given for one entry of an App. */
export interface Context<Inputs = unknown> extends Scope {
  /** The entry's name, or its `originalName`, so that a rename changes no resource. */
  readonly name: string;
  /** Checked, and with their defaults. */
  readonly inputs: Inputs;
  readonly app: { readonly name: string; readonly addressSpace: string };
  /** The App's group, region and tags, to spread into the `forProvider` of a top-level resource. */
  readonly placement: {
    readonly resourceGroupNameRef: Resource<'resources/ResourceGroup'>;
    readonly location: string;
    readonly tags?: Readonly<Record<string, string>>;
  };
  /** For what entries have in common. Adding the same part again gives the same resource. */
  readonly shared: Scope;
  /** The resources of one kind that this entry has added so far, shared ones included. */
  readonly find: <Kind extends KindName>(kind: Kind) => Resource<Kind>[];
  /** The entry's own managed identity, added on first use. */
  readonly identity: () => Resource<'managedidentity/UserAssignedIdentity'>;
  /** Reports a mistake in the App, at one of the entry's fields. */
  readonly refuse: (field: string, cause: string, next: string) => never;
}

/** What a module is given for each host that uses its entry. */
export interface ConnectContext<Inputs = unknown, Access extends string = string> extends Context<Inputs> {
  /** The entry has `existing`, so `create` was not called. */
  readonly existing: boolean;
  /** What the host asked for, or else the first of the module's levels. */
  readonly access: Access;
  /** What is added through it belongs to the host, and goes when the host stops using this entry. */
  readonly host: { readonly name: string; readonly type: string; readonly principalId: Text } & Pick<Scope, 'add'>;
}

/** What a host gets by using an entry. */
export interface Connection {
  /** Becomes `{NAME}_URL`. */
  readonly url: Text;
  /** Each becomes `{prefix}_{key}`. */
  readonly variables?: Readonly<Record<string, Text>>;
  /** The default is the entry's name, in capitals. */
  readonly prefix?: string;
  /** A bare name is assigned on the entry's main resource. */
  readonly roles?: readonly (string | { readonly role: string; readonly scope: Handle })[];
}

/** All of a module but its schema, from which `defineModule` infers `Inputs`. */
export interface Definition<Inputs, Kind extends KindName, Access extends string> {
  /** What an App's entry names, such as `db.postgres`. */
  readonly type: string;
  readonly description: string;
  /** The levels of access that a host can ask for. The first is the default. */
  readonly access?: readonly Access[];
  /** What `existing` may name, and which inputs still apply then. Without this, it is refused. */
  readonly existing?: { readonly kind: NoInfer<Kind>; readonly type: string; readonly inputs?: readonly string[] };
  /** Adds the entry's resources, and returns the main one. Like the rest, it must depend on its arguments alone. */
  create(context: Context<Inputs>): Resource<Kind>;
  /** Called for each host that uses the entry. Without this, none can. */
  connect?(resource: Resource<Kind>, context: ConnectContext<Inputs, NoInfer<Access>>): Connection;
  /** Makes the type a host: puts the variables of all that it uses into its resource. */
  configure?(resource: Resource<Kind>, variables: Variables, context: Context<Inputs>): void;
}

/** A type that an App can hold. {@link defineModule} makes one. */
export interface Module<
  Inputs = JsonObject,
  Kind extends KindName = KindName,
  Access extends string = string,
> extends Definition<Inputs, Kind, Access> {
  /** The entry's own fields. */
  readonly inputs?: ObjectSchema;
}

/** Sorted by name. */
export type Variables = readonly { readonly name: string; readonly value: Text }[];

/** By type. */
export type Modules = ReadonlyMap<string, Module>;

/** Describes a type that an App can hold. Its `inputs` schema checks entries, and gives the types of `context.inputs`. */
export function defineModule<
  const Schema extends ObjectSchema = NoFields,
  Kind extends KindName = KindName,
  const Access extends string = string,
  Given extends string = never,
>(
  module: Definition<NoInfer<Infer<Schema>>, Kind, Access> & { readonly inputs?: Schema } & {
    readonly [Key in Given]?: unknown;
  },
): Having<Definition<Infer<Schema>, Kind, Access>, Given> & { readonly inputs: Schema } {
  checkModule(module);
  return { inputs: { type: 'object', properties: {} }, ...module } as never;
}

/** So that a wrapper can call `connect` where its base has one. */
type Having<T, Given> = Omit<T, Hook> & Required<Pick<T, Given & keyof T & Hook>>;
type Hook = 'connect' | 'configure';
