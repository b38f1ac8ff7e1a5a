import type { RequestOptions } from 'node:https';
import { KubeConfig } from '@kubernetes/client-node';
import { messageOf } from './errors.js';
import { abortable, withDeadline } from './time.js';

export interface Credentials {
  readonly headers: Readonly<Record<string, string>>;
  readonly tls: Pick<RequestOptions, 'ca' | 'cert' | 'key' | 'servername' | 'rejectUnauthorized'>;
}

/** How long credentials are used before their files are read again. */
const MAX_AGE_MS = 10_000;
/** Every request waits on the load in progress, so a plugin that hangs must be given up on. */
const LOAD_TIMEOUT_MS = 60_000;

/** The current user's credentials, kept fresh as token files, certificates and plugins' tokens rotate. */
export class CredentialSource {
  #config: KubeConfig;
  #latest: Credentials | undefined;
  #loading: Promise<Credentials> | undefined;
  #expiry = 0;

  constructor(config: KubeConfig) {
    this.#config = withoutCaches(config);
  }

  /** Concurrent callers share one load, so that a burst of requests starts one credential plugin and not many. */
  async current(): Promise<Credentials> {
    if (this.#latest && performance.now() < this.#expiry) return this.#latest;
    this.#loading ??= this.#load().finally(() => (this.#loading = undefined));
    return this.#loading;
  }

  /** Reports that the server refused `credentials`, so that the next ones come from the source and no cache. */
  reject(credentials: Credentials): void {
    if (credentials !== this.#latest) return;
    this.#latest = undefined;
    this.#config = withoutCaches(this.#config);
  }

  async #load(): Promise<Credentials> {
    // The library would keep a token file's content for a minute. A plugin's token it rightly keeps until it expires.
    const provider = this.#config.getCurrentUser()?.authProvider as { name?: string } | undefined;
    if (provider?.name === 'tokenFile') this.#config = withoutCaches(this.#config);

    const options: RequestOptions = {};
    try {
      const applying = this.#config.applyToHTTPSOptions(options);
      await withDeadline(LOAD_TIMEOUT_MS, undefined, (signal) => abortable(applying, signal));
    } catch (error) {
      // A file can be missing for a moment while it is replaced. What the server has not refused may still work.
      if (this.#latest) return this.#latest;
      throw new Error(`cannot load the Kubernetes credentials: ${messageOf(error)}; check the kubeconfig's user`, {
        cause: error,
      });
    }
    const { ca, cert, key, servername, rejectUnauthorized = true } = options;
    this.#latest = { headers: headersOf(options), tls: { ca, cert, key, servername, rejectUnauthorized } };
    this.#expiry = performance.now() + MAX_AGE_MS;
    return this.#latest;
  }
}

function headersOf({ headers = {}, auth }: RequestOptions): Record<string, string> {
  const result: Record<string, string> = auth ? { authorization: `Basic ${Buffer.from(auth).toString('base64')}` } : {};
  // A token file often ends in a newline, which a header must not.
  for (const [name, value] of Object.entries(headers)) result[name.toLowerCase()] = String(value).trim();
  return result;
}

function withoutCaches(config: KubeConfig): KubeConfig {
  const context = config.getContextObject(config.currentContext);
  const copy = new KubeConfig();
  copy.loadFromOptions({
    clusters: config.clusters,
    // The library applies a cluster's TLS settings only when there is a user, so an anonymous context is given one.
    users: context && !config.getCurrentUser() ? [{ name: context.user }] : config.users,
    contexts: config.contexts,
    currentContext: config.currentContext,
  });
  return copy;
}
