import type { Address } from '../address.js';
import type { Call, Headers } from '../http.js';
import type { Json } from '../json.js';
import type { PollHeader } from '../operations.js';

/** How one resource type departs from being an echo server. Paths are dotted and start at the body's root. */
export interface Behaviour {
  /** As responses spell it. */
  readonly type: string;
  readonly create: Pattern;
  readonly update: Pattern;
  readonly delete: Pattern;
  /**
   * PATCH is a merge patch of the whole body, unless it is a 405 (`none`), refuses all but `tags`, or takes these paths
   * and ignores the rest.
   */
  readonly patch?: 'none' | 'tags' | readonly string[];
  /** GET is a 405, and only HEAD tells whether it is there. */
  readonly headOnly?: boolean;
  /** Where the type reports progress, and what it says at rest. */
  readonly state: { readonly path: string; readonly settled: string } | undefined;
  /**
   * How a required location comes back. `optional` is compact too. `none` drops both location and tags, as does
   * `inherited`, which then shows its parent's location.
   */
  readonly location: 'compact' | 'display' | 'optional' | 'none' | 'inherited';
  readonly etag?: 'weak' | 'strong';
  readonly spellId?: (id: string) => string;
  /** The code of its 404, where that is not the usual one. */
  readonly notFound?: string;

  readonly names: { readonly pattern: RegExp; readonly code: string };
  /** For names that are unique across Azure, the code of the 409 for one in use. */
  readonly nameTaken?: string;
  /** Paths of an ID, or of a list of `{id}`, whose resource must exist and be at rest. */
  readonly references?: readonly string[];
  /** The code of the 400 for deleting it while another resource refers to it. */
  readonly inUse?: string;
  /** A body with `tags` is a 400. */
  readonly refusesTags?: boolean;
  /** Throws a `Refusal` for a write that breaks a rule of this type alone. */
  readonly check?: (write: Write) => void;
  readonly checkDelete?: (deletion: Deletion) => void;

  /** What fills in for omitted values, on every PUT. */
  readonly defaults?: Json;
  /** Read-only values by path, chosen at creation and kept. */
  readonly assigned?: (context: Context, body: Json) => Json;
  /** Values that survive a PUT without them. */
  readonly kept?: readonly string[];
  /** Objects in which a PUT keeps, at any depth, what it leaves out or sends as null. */
  readonly merged?: readonly string[];
  /** Values by path that replace whatever was sent. */
  readonly overruled?: (body: Json, context: Context) => Json;
  /** All else that it makes of a body, in turn and after the above. `rewrites.ts` has the words for it. */
  readonly rewrites?: readonly Rewrite[];
  /** Merge patches that a write makes to other resources, by their IDs. */
  readonly affects?: (body: Json, context: Reading) => Readonly<Record<string, Json>>;
  /** Secrets that are never shown, and that survive a PUT without them. */
  readonly withheld?: readonly string[];
  /** Secrets in the elements of a list, as its path and their member. They are never shown, and every PUT replaces them. */
  readonly withheldInLists?: Readonly<Record<string, string>>;
  /** Secrets that are shown as `""`. Sending that back destroys them. */
  readonly blanked?: readonly string[];
  /** What a read makes of the stored body, after the secrets above are gone. */
  readonly shown?: (body: Json, context: Reading) => Json;

  /** Paths that look like children's, in lower case, but lead into this body. */
  readonly parts?: Readonly<Record<string, Part>>;
  /** Children that are also an array in this body, as its path and their type's last segment. */
  readonly embeds?: Readonly<Record<string, string>>;
  /** An embedded child shows as its name beside its properties, and a PUT that omits the array keeps the children. */
  readonly embedsFlat?: boolean;
  /** Children that exist from the start. */
  readonly comesWith?: readonly (readonly [segment: string, name: string, body?: Json])[];
  /** It comes with its parent, and can be neither created nor deleted. */
  readonly builtIn?: boolean;
  /** It can be created, but has no DELETE. */
  readonly undeletable?: boolean;
  /** It cannot be deleted while it has children of this type, given by its last segment. */
  readonly heldBy?: string;
  /** The ID of another resource that its DELETE takes along. */
  readonly deletesToo?: (deletion: Deletion) => string | undefined;
  /** What GET answers, with 200, after a DELETE. */
  readonly onceDeleted?: Json;
  /** Before this API version, one that was never created gets that answer too. */
  readonly neverMissingBefore?: string;
  readonly softDelete?: SoftDelete;
  /** A list also holds those of the scopes above. */
  readonly inherited?: boolean;
  /** It is a record of what was done, and does not count among the resources. */
  readonly history?: boolean;

  /** A parent and its children share one turn to write. Otherwise a write waits only for the same resource. */
  readonly oneAtATime?: boolean;
  /** What a write gets out of turn: 409, 429 `RetryableError`, or an operation that fails. */
  readonly whenBusy: { readonly answer: 'conflict' | 'retryable' | 'fail later'; readonly code: string };
  /** The service's own limit on writes to one resource. */
  readonly writeLimit?: { readonly name: string; readonly perMinute: number };

  readonly actions?: Readonly<Record<string, Action>>;
}

/** How a request is answered. A 202 has no body. */
export interface Pattern {
  readonly status: 200 | 201 | 202;
  /** Makes it long-running, with these headers. With none, only the resource's state tells when it is over. */
  readonly poll?: readonly PollHeader[];
  /** What the resource's state says meanwhile. */
  readonly state?: string;
  /** What it says after a failure, if not `Failed`. */
  readonly failed?: string;
  /** The resource is 404 meanwhile. */
  readonly invisible?: boolean;
  /** The write is answered as done, and the resource is then 404 for as long as an operation takes. */
  readonly lags?: boolean;
  /** The finished answer has a `Location` that is just the resource's ID, and must not be polled. */
  readonly relativeLocation?: boolean;
  /** A DELETE answers with what it deleted. */
  readonly withBody?: boolean;
}

/** How a type keeps what was deleted. */
export interface SoftDelete {
  /** The last segment of the type of its records, which sit under `/providers/<namespace>/locations/<region>`. */
  readonly records: string;
  /** The name is held in its group alone, and the record's path names that group. */
  readonly perGroup?: boolean;
  /** A record has location and tags inside `properties`, has them as a resource does, or has only a location. */
  readonly shape: 'nested' | 'resource' | 'bare';
  /** Where a record names the ID that the resource had. */
  readonly formerId?: string;
  /** How long it is kept. With 0 it is deleted for good. */
  readonly days: (body: Json) => number;
  /** What a PUT says to get it back. */
  readonly recoveredBy: readonly [path: string, value: string | boolean] | 'any create';
  /** A call on its record, or a parameter that is `true` on the resource's own DELETE. */
  readonly purgedBy: 'POST purge' | 'DELETE' | { readonly parameter: string };
  /** The code of the 409 for a plain create, and of the 404 for a missing record. */
  readonly nameHeld: string;
  readonly notFound: string;
}

export interface Action {
  readonly pattern?: Pattern;
  readonly run: (
    stored: Json,
    input: unknown,
    address: Address,
  ) => { readonly result: unknown; readonly changed?: Json };
}

/** Settings with a path of their own. */
export interface Part {
  /** POST stands for `{id}/list`. */
  readonly verbs: readonly string[];
  /** It answers with its owner's name and type, and with no ID. */
  readonly namedAsOwner?: boolean;
  /** Its `properties`, from its owner's stored body. */
  readonly read: (owner: Json) => Json;
  /** Its owner's new body, from the `properties` that were sent. */
  readonly write: (owner: Json, sent: Json) => Json;
}

export interface Reading {
  readonly address: Address;
  readonly find: Find;
  /** The stored bodies of a type, each with its `id`: under one parent or scope, and in all of them. */
  readonly under: (parent: Address, type: string) => Json[];
  readonly all: (type: string) => Json[];
}

/** A write as the client sent it. One through the back door has only a body. */
export interface Request {
  readonly body: Json;
  readonly headers: Headers;
  readonly method?: string;
  readonly apiVersion?: string;
  readonly clientId?: string;
}

export type Rewrite = (object: Json, context: Context) => Json;

export interface Context extends Reading {
  readonly request: Request;
  /** The stored body or, for a rewrite of an object within it, that object. */
  readonly previous: Json | undefined;
  readonly tenantId: string;
  /** Where the emulator listens. */
  readonly origin: string;
}

export interface Deletion extends Reading {
  readonly stored: Json;
  readonly call: Call;
}

export interface Write {
  readonly address: Address;
  /** The whole body that the request stands for, once it is merged and the policies have added to it. */
  readonly sent: Json;
  readonly request: Request;
  readonly previous: Json | undefined;
  readonly etag: string | undefined;
  readonly createFailed: boolean;
  /** The others of this type under the same parent or scope. */
  readonly peers: () => Json[];
  /** The stored bodies of a type, each with its `id`. */
  readonly all: Reading['all'];
  /** The names of its children of one type, given by its last segment. */
  readonly children: (segment: string) => string[];
  readonly find: Find;
}

/** The stored body of another resource, if it is visible. */
export type Find = (id: string | undefined) => Json | undefined;

/** A row of the table: a type, and whatever differs from `GENERIC`. A type's rows add up. */
export type Row = Pick<Behaviour, 'type'> & Partial<Behaviour>;

/** A type that keeps to ARM's contract and finishes at once. */
export const GENERIC: Omit<Behaviour, 'type'> = {
  create: { status: 201 },
  update: { status: 200 },
  delete: { status: 200 },
  state: { path: 'properties.provisioningState', settled: 'Succeeded' },
  location: 'optional',
  // ARM's contract forbids more characters, but real resource providers accept some of them.
  names: { pattern: /^\P{Cc}{1,260}$/u, code: 'InvalidResourceName' },
  whenBusy: { answer: 'conflict', code: 'Conflict' },
};

/** A type that has no location, no tags and no state. */
export const PROXY: Partial<Behaviour> = { location: 'none', state: undefined };

export const BY_LOCATION: Pattern = { status: 202, poll: ['location'] };
export const BY_BOTH_HEADERS: Pattern = { status: 202, poll: ['azure-asyncoperation', 'location'] };
export const BY_STATUS: Pattern = { status: 201, poll: ['azure-asyncoperation'] };

/** The same habits for many types, which are listed by what follows `Microsoft.` in their namespace. */
export function rowsFor(types: Readonly<Record<string, string>>, habits: Partial<Behaviour>): Row[] {
  return Object.entries(types).flatMap(([service, names]) =>
    names.split(/\s+/).map((name) => ({ ...habits, type: `Microsoft.${service}/${name}` })),
  );
}

export function hasOwnLocation({ location }: Behaviour): boolean {
  return location !== 'none' && location !== 'inherited';
}

export function lowerCaseGroupKeyword(id: string): string {
  return id.replace(/\/resourceGroups\//i, '/resourcegroups/');
}

/** The host name that a service gives a resource. */
export function hostOf({ name }: Address, domain: string): string {
  return `${name.toLowerCase()}.${domain}`;
}
