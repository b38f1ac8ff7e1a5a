/** What a type publishes in its connection Secret without being asked. */
export interface Connection {
  readonly details: Details;
  /** Details that grant access. */
  readonly credentials?: Details;
  /** While this holds, the resource takes no such credentials. */
  readonly off?: Off;
}

/** Some of the keys that provider-upjet-azure publishes for a type, in its formats. */
export interface UpjetKeys {
  readonly keys: Details;
  /** While any of these holds, the resource has no such keys. */
  readonly off?: readonly Off[];
}

/** Holds while the path has one of these values, where `null` is none. */
export interface Off {
  readonly path: string;
  readonly when: readonly (string | boolean | null)[];
}

/** By key of the Secret. A list of parts is joined, and has no value unless every part has one. */
type Details = Readonly<Record<string, Part | readonly Part[]>>;

/** Literal text, or where to find some. */
export type Part = string | Source;

export interface Source {
  /** Into the resource, or into the result of `action`. */
  readonly path: string;
  readonly action?: string;
  /** The action is that of this child, given as `{type}/{name}`. */
  readonly child?: string;
  /** Takes only what the first group of this regular expression matches. */
  readonly pick?: string;
  /** Goes before the value. Where there is none, both are left out, and the other parts stand. */
  readonly after?: string;
  /** The value is decoded, before `pick`. */
  readonly base64?: true;
  /** What `pick` has taken is decoded. */
  readonly pickedBase64?: true;
}
