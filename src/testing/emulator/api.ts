export interface EmulatorOptions {
  /** How long a long-running operation takes. Default: 300. */
  readonly operationMs?: number;
  /** The `Retry-After` that comes with a running operation. Default: 1. */
  readonly retryAfterSeconds?: number;
  /** The most items on one page of a list. Default: 100. */
  readonly pageSize?: number;
  /** The token buckets of one principal in one subscription. Default: ARM's own. */
  readonly throttle?: false | { readonly reads?: Bucket; readonly writes?: Bucket; readonly deletes?: Bucket };
  /** Namespaces that each subscription must register before it can write to them. */
  readonly unregistered?: readonly string[];
  /** Subscriptions that exist besides the one in `credentials`. */
  readonly subscriptions?: readonly string[];
  /** Default: 3600. */
  readonly tokenLifetimeSeconds?: number;
  /** How many deployments the history of one scope holds. Default: 800. */
  readonly deploymentQuota?: number;
}

export interface Bucket {
  readonly size: number;
  readonly refillPerSecond: number;
}

/** Azure Resource Manager and its Entra tenant, on loopback. */
export interface Emulator {
  /** `https://127.0.0.1:<port>`: both the ARM endpoint and the authority host. */
  readonly url: string;
  /** The certificate to trust, in PEM. */
  readonly ca: string;
  readonly credentials: {
    readonly tenantId: string;
    readonly clientId: string;
    readonly clientSecret: string;
    readonly subscriptionId: string;
  };
  /** Every call to ARM so far, oldest first. */
  readonly requests: readonly LoggedRequest[];
  /** The calls that deployments made on their callers' behalf. They are not among `requests`. */
  readonly deployedRequests: readonly LoggedRequest[];
  readonly tokenRequests: readonly TokenRequest[];

  /** Registers an application, replacing any with the same client ID. Tokens already issued stay valid. */
  addPrincipal(principal: Principal): void;
  /** Makes ARM refuse every token issued so far. */
  expireTokens(): void;

  /** A copy of the resource as a GET would show it. */
  get(id: string): Resource | undefined;
  /** A copy of the resource as it is kept: with its secrets, and even while it is invisible. */
  stored(id: string): Resource | undefined;
  /** Everything that was created, spelled as it was last written. Leaves out what comes with its parent. */
  ids(): string[];
  /** The IDs of the deployments in the history of every scope. They are not among `ids()`. */
  deployments(): string[];
  /** The IDs that the soft-deleted resources had. */
  softDeleted(): string[];

  /** Writes a resource behind the client's back: at once, unlogged and unvalidated. Its parent must exist. */
  put(id: string, body: object): void;
  /** Edits the stored resource behind the client's back, which moves its ETag. */
  change(id: string, edit: (resource: Resource) => void): void;
  /** Removes a resource, and all that is under it, behind the client's back: for good, unless `soft` is set. */
  remove(id: string, options?: { readonly soft?: boolean }): void;

  inject(fault: Fault): InjectedFault;
  /** Makes the operation URLs issued so far answer 404. Their work still completes. */
  expireOperations(): void;
  close(): Promise<void>;
}

export interface Resource {
  id: string;
  name: string;
  type: string;
  location?: string;
  tags?: Record<string, string>;
  etag?: string;
  properties: Record<string, unknown>;
  [field: string]: unknown;
}

export interface Principal {
  readonly clientId: string;
  readonly clientSecret?: string;
  /** In PEM. */
  readonly certificate?: string;
  readonly federatedToken?: string;
}

export interface LoggedRequest {
  readonly method: string;
  /** Decoded, without the query or doubled slashes. */
  readonly path: string;
  /** The path and query as they were sent. */
  readonly url: string;
  /** Named in lower case, without `authorization`. */
  readonly headers: Readonly<Record<string, string>>;
  /** Parsed if it is JSON. */
  readonly body: unknown;
  /** Undefined for a request that was dropped or left hanging. */
  readonly status: number | undefined;
  /** Whom the token was issued to. */
  readonly clientId: string | undefined;
  /** Milliseconds since the epoch. */
  readonly time: number;
}

export interface TokenRequest {
  readonly clientId: string;
  readonly scope: string;
  readonly kind: 'secret' | 'certificate' | 'federated';
  readonly status: number;
}

export interface ErrorDetail {
  readonly code: string;
  readonly message: string;
  readonly target?: string;
  readonly details?: readonly ErrorDetail[];
}

export type Fault = {
  readonly method?: string;
  /** A string is the whole decoded path, ignoring case. */
  readonly path?: string | RegExp;
  /** How many requests it strikes. Default: 1. */
  readonly times?: number;
} & (
  | {
      /** Answer with this. A string body is sent as it is, anything else as JSON. */
      readonly reply: {
        readonly status: number;
        readonly headers?: Readonly<Record<string, string>>;
        readonly body?: unknown;
      };
      /** Let the request take effect first. */
      readonly after?: boolean;
    }
  /** Cut the connection, before or after the request takes effect. */
  | { readonly drop: 'before' | 'after' }
  /** Never answer. */
  | { readonly hang: 'before' | 'after' }
  /** Accept the write, then fail its operation. */
  | { readonly failOperation: ErrorDetail }
  /** Make the write's operation take this long. */
  | { readonly operationMs: number }
  /** Report success, but keep the old values at these dotted paths of the body. */
  | { readonly ignore: readonly string[] }
);

export interface InjectedFault {
  /** How many requests it has struck. */
  readonly hits: number;
  clear(): void;
}
