import type { ExternalCall, InProgress, Observation, Reporter, WriteResult } from '../../external/client.js';
import type { Infer, InferWithoutSecrets } from './infer.js';
import type { DefinedKind } from './kind.js';

/** The input of a handler. */
export interface Call<Client, ForProvider>
  extends Reporter, Pick<ExternalCall, 'object' | 'deleting' | 'wantsConnectionDetails' | 'signal'> {
  /** What the provider's `connect` gave. */
  readonly client: Client;
  readonly externalName: string;
  /** With references and secrets filled in, and checked against the schema. A deletion goes without the secrets. */
  readonly forProvider: ForProvider;
  /** What was last saved. Whoever can edit the object can edit this too, so check it before trusting it. */
  readonly state: unknown;
  /** Stores plain JSON, without secrets, where it survives a crash and a restore. */
  readonly saveState: (state: unknown) => Promise<void>;
}

/**
 * How the resources of one kind are managed. A reconcile observes, and then makes at most one of the other three calls.
 * Each must be safe to repeat. A thrown error reaches the object's `Synced` condition, and the reconcile is retried
 * with backoff.
 *
 * @example
 * const handlers: Handlers<BucketApi, typeof Bucket> = {
 *   async observe({ client, externalName, forProvider }) {
 *     const bucket = await client.find(externalName);
 *     return bucket && { upToDate: bucket.quota === forProvider.quota, atProvider: { id: bucket.id } };
 *   },
 *   create: ({ client, externalName, forProvider }) => client.create(externalName, forProvider),
 *   update: ({ client, externalName, forProvider }) => client.update(externalName, forProvider),
 *   delete: ({ client, externalName }) => client.remove(externalName),
 * };
 */
export interface Handlers<Client, K extends DefinedKind> {
  /** Gives `undefined` only when the resource is known to be absent. */
  readonly observe: (call: Call<Client, InferWithoutSecrets<K['forProvider']>>) => Awaitable<Observed<K> | undefined>;
  readonly create: NonNullable<K['namedBy']> extends 'server'
    ? (call: Omit<Write<Client, K>, 'externalName'>) => Awaitable<WriteResult & { readonly externalName: string }>
    : (call: Write<Client, K>) => Awaitable<Written>;
  /** Follows an observation that is not up to date, and a change to the value of a secret. */
  readonly update: (call: Write<Client, K>) => Awaitable<Written>;
  readonly delete: (call: Call<Client, InferWithoutSecrets<K['forProvider']>>) => Awaitable<Written>;
}

export type Awaitable<T> = T | Promise<T>;

type Write<Client, K extends DefinedKind> = Call<Client, Infer<K['forProvider']>>;
type Written = (WriteResult & { readonly externalName?: never }) | void;

type Observed<K extends DefinedKind> = { readonly atProvider?: Infer<NonNullable<K['atProvider']>> } & (
  | (Omit<Observation, 'atProvider' | 'lateInitialized' | 'externalName'> & {
      /** Values for fields that the spec leaves unset, stored if the policies allow late initialization. */
      readonly lateInitialized?: Partial<Infer<K['forProvider']>>;
    })
  | Omit<InProgress, 'atProvider'>
);
