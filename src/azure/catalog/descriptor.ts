/** Enough to know a kind by, without loading its fields. `index.json` in a catalogue is a list of these. */
export interface KindSummary {
  /** The ARM namespace in lower case, without `Microsoft.`. */
  readonly service: string;
  readonly kind: string;
  readonly plural: string;
  /** The bare ARM type. */
  readonly type: string;
  readonly apiVersion: string;
  /** The only name that Azure allows. Kinds may share a type only if they differ in this. */
  readonly fixedName?: string;
}

export type Scope = 'tenant' | 'managementGroup' | 'subscription' | 'resourceGroup' | 'resource';

/** All that is known of a kind: plain data, in `{service}/{kind}.json` of a catalogue. */
export interface Descriptor extends KindSummary {
  /** Where the type's top-level ancestor can sit. `resource` makes it an extension. */
  readonly scopes: readonly Scope[];
  /** The only name of the parent, which therefore need not be spelled out in a placement. */
  readonly fixedParentName?: string;
  /** The API has no DELETE for it. */
  readonly undeletable?: true;
  /** Without a PUT it is written by PATCH alone. Without a GET it is read as `readBy` says. */
  readonly lacks?: readonly ('GET' | 'PUT')[];
  /**
   * A HEAD says only whether it exists. A POST to `{id}/list` answers with the whole body, so it can be compared. That
   * includes a map of settings at `properties`, which is marked `writeOnly` to keep it out of status.
   */
  readonly readBy?: 'HEAD' | 'list';
  /**
   * The fields that a PATCH can carry, each with all that is below it. No path enters a list or a map. Absent where
   * there is no PATCH, or it is not a merge, or the schema does not say.
   */
  readonly patch?: readonly string[];
  /** A PATCH needs each of these whenever it has the object that holds it. */
  readonly patchRequires?: readonly string[];
  readonly requires?: Readonly<Partial<Record<Verb, RequiredParameters>>>;
  /** The members of the body, as on the wire, without `id`, `name` and `type`. */
  readonly fields: Fields;
  /**
   * Where an object can choose its API version: the kind at each, the default first. `fields` then takes those of all, and
   * the rest of this descriptor is the newest's.
   */
  readonly versions?: readonly Descriptor[];
}

type Verb = 'GET' | 'PUT' | 'PATCH' | 'DELETE';

/** What a request needs besides its API version and media types. A value is empty where the schema gives none. */
export interface RequiredParameters {
  /** By their names in lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly query?: Readonly<Record<string, string>>;
}

export type Fields = Readonly<Record<string, Field>>;

export interface Field {
  /** `any` is whatever JSON. Integers are numbers. */
  readonly type: 'string' | 'number' | 'boolean' | 'object' | 'map' | 'array' | 'any';
  /** The members of an `object`. */
  readonly fields?: Fields;
  /** An `object` that takes other members besides. */
  readonly open?: true;
  /** The elements of an `array`, or the values of a `map`. */
  readonly items?: Field;

  /** A create needs it whenever the object that holds it is there. */
  readonly required?: true;
  /** Only a GET has it, and all that is under it. */
  readonly readOnly?: true;
  /** Only a PUT has it, and all that is under it. */
  readonly writeOnly?: true;
  /** Set through a Secret, and never shown in status. */
  readonly secret?: true;

  /** The only values that Azure takes. */
  readonly enum?: readonly string[];
  /** The values that Azure documents, though it takes others. */
  readonly known?: readonly string[];
  /**
   * It holds ARM IDs: as a `string`, as the elements of an `array`, or as the keys of a `map`. The value is the bare ARM
   * type that they name, or `true` where that is not fixed.
   */
  readonly ref?: string | true;
  /** An `array` whose elements are child resources, which can also be written on their own. */
  readonly children?: true;
  /** An `object` that is several in one: the member that says which, and by its value the members peculiar to each. */
  readonly variants?: { readonly by: string; readonly members: Readonly<Record<string, readonly string[]>> };
}

/** Azure's words for a kind's fields, by path: `sku.name`, `properties.rules[*].port`. The kind itself is at `''`. */
export type Descriptions = Readonly<Record<string, string>>;
