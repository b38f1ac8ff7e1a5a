import type { RequestOptions } from 'node:https';
import { KubeConfig } from '@kubernetes/client-node';
import { messageOf } from '../errors.js';
import { runExecPlugin, type ExecConfig, type ExecCredential } from './exec-plugin.js';
import { abortable, withDeadline } from '../../time.js';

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
  readonly #exec: ExecConfig | undefined;
  #issued: ExecCredential | undefined;
  #latest: Credentials | undefined;
  #loading: Promise<Credentials> | undefined;
  #expiry = 0;

  constructor(config: KubeConfig) {
    const user = config.getCurrentUser();
    // The library would run these two with no time limit, and block the thread meanwhile.
    if (['azure', 'gcp'].includes(providerOf(config))) {
      throw new Error(
        `the kubeconfig's auth-provider ${providerOf(config)} was removed in Kubernetes 1.26; use an exec plugin, ` +
          'as "kubelogin convert-kubeconfig" does for AKS',
      );
    }
    // As with kubectl, a token that is given outright wins.
    this.#exec = user?.token ? undefined : ((user?.exec as ExecConfig | null) ?? undefined);
    this.#config = withoutCaches(config);
  }

  /** Concurrent callers share one load, so that a burst of requests starts one credential plugin and not many. */
  async current(timeoutMs = LOAD_TIMEOUT_MS): Promise<Credentials> {
    if (this.#latest && performance.now() < this.#expiry) return this.#latest;
    this.#loading ??= this.#load(timeoutMs).finally(() => (this.#loading = undefined));
    return this.#loading;
  }

  /** Reports that the server refused `credentials`, so that the next ones come from the source and no cache. */
  reject(credentials: Credentials): void {
    if (credentials !== this.#latest) return;
    this.#latest = this.#issued = undefined;
    this.#config = withoutCaches(this.#config);
  }

  async #load(timeoutMs: number): Promise<Credentials> {
    // The library would keep a token file's content for a minute.
    if (providerOf(this.#config) === 'tokenFile') this.#config = withoutCaches(this.#config);

    const options: RequestOptions = {};
    try {
      await withDeadline(timeoutMs, undefined, async (signal) => {
        await abortable(this.#config.applyToHTTPSOptions(options), signal);
        if (this.#exec) Object.assign(options, await this.#fromPlugin(this.#exec, options, signal));
      });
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

  async #fromPlugin(exec: ExecConfig, { ca, headers }: RequestOptions, signal: AbortSignal): Promise<RequestOptions> {
    if (!this.#issued || Date.parse(this.#issued.expirationTimestamp ?? '') <= Date.now()) {
      const cluster = {
        server: this.#config.getCurrentCluster()?.server,
        'certificate-authority-data': ca?.toString('base64'),
      };
      this.#issued = await runExecPlugin(exec, cluster, signal);
    }
    const { token, clientCertificateData: cert, clientKeyData: key } = this.#issued;
    return {
      ...(cert && { cert, key }),
      ...(token && { headers: { ...(headers as object), authorization: `Bearer ${token}` } }),
    };
  }
}

function providerOf(config: KubeConfig): string {
  return (config.getCurrentUser()?.authProvider as { name?: string } | undefined)?.name ?? '';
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
    users:
      context && !config.getCurrentUser()
        ? [{ name: context.user }]
        : config.users.map((user) => ({ ...user, exec: undefined })),
    contexts: config.contexts,
    currentContext: config.currentContext,
  });
  return copy;
}
