import { setTimeout as sleep } from 'node:timers/promises';
import type { JsonObject } from '../../json/value.js';
import { Budget, type Exchange } from './budget/budget.js';
import { within } from '../../time.js';
import { ArmError, notFromArm, toArmError } from './errors/errors.js';
import { isArmSuccess } from './errors/provenance.js';
import type { ArmResponse, Method } from './response.js';
import type { Tokens } from './identity/tokens.js';
import { OversizedReply, type Transport } from './transport.js';

export interface SendOptions {
  readonly signal: AbortSignal;
  readonly body?: JsonObject | undefined;
  readonly headers?: Readonly<Record<string, string>>;
  /** It changes nothing, even if it is a POST. */
  readonly isRead?: boolean;
}

export interface HttpOptions {
  /** A read that ARM throttles is sent again when ARM allows. The default; a reconciler requeues instead. */
  readonly waitsOutThrottling?: boolean;
  /** The same identity's tokens for other tenants. ARM needs them to check a write that names a resource there. */
  readonly auxiliary?: readonly Tokens[];
  readonly onExchange?: ((exchange: Exchange) => void) | undefined;
}

/** ARM ends a call long before this, so a request that is still open has lost its connection. */
const REQUEST_SECONDS = 120;
const MAX_REDIRECTS = 3;
const MAX_THROTTLED_READS = 10;
const LONGEST_WAIT_SECONDS = 300;
/** Failures that come before a single byte of the request has left. */
const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$/;

/** One identity's connection to one ARM endpoint. It keeps to ARM's limits, and never repeats a request that may have taken effect. */
export class ArmHttp {
  readonly budget: Budget;
  readonly origin: string;
  readonly #tokens: Tokens;
  readonly #auxiliary: readonly Tokens[];
  readonly #transport: Transport;
  readonly #waitsOutThrottling: boolean;

  constructor(endpoint: string, tokens: Tokens, transport: Transport, options: HttpOptions = {}) {
    this.budget = new Budget(options.onExchange);
    this.#waitsOutThrottling = options.waitsOutThrottling ?? true;
    this.#auxiliary = options.auxiliary ?? [];
    this.origin = new URL(endpoint).origin;
    this.#tokens = tokens;
    this.#transport = transport;
  }

  /** Whether `url`, which may come from a response or from a stored object, may be given our token. */
  reaches(url: string): boolean {
    const parsed = URL.parse(url, this.origin);
    return parsed?.origin === this.origin && parsed.username === '' && parsed.password === '';
  }

  /** Resolves with a 2xx answer of ARM's, and throws an {@link ArmError} for anything else. */
  async send(method: Method, target: string, options: SendOptions): Promise<ArmResponse> {
    const repeats = this.#waitsOutThrottling && (method === 'GET' || method === 'HEAD') ? MAX_THROTTLED_READS : 0;
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#follow(method, target, options);
      } catch (error) {
        if (attempt >= repeats || !(error instanceof ArmError) || error.class !== 'throttled') throw error;
        const { requeueAfterSeconds: seconds = 1 } = error;
        if (seconds > LONGEST_WAIT_SECONDS) throw error;
        await sleep(seconds * 1000 + 1, undefined, { signal: options.signal }).catch(() => Promise.reject(error));
      }
    }
  }

  async #follow(method: Method, target: string, options: SendOptions): Promise<ArmResponse> {
    let url = this.#resolve(target);
    let response = await this.#sendSigned(method, url, options);
    for (let hops = 0; response.status === 307 && response.headers.location && hops < MAX_REDIRECTS; hops++) {
      url = this.#resolve(response.headers.location);
      response = await this.#sendSigned(method, url, options);
    }
    if (response.status >= 300) throw toArmError(response);
    if (!isArmSuccess(response)) throw notFromArm(response);
    return response;
  }

  #resolve(target: string): URL {
    if (this.reaches(target)) return new URL(target, this.origin);
    const step = 'check the configured endpoint, and any proxy on the way';
    throw new ArmError(`Azure pointed to a URL outside ${this.origin}, and tokens are sent nowhere else; ${step}`, {
      class: 'terminal',
      refused: true,
    });
  }

  async #sendSigned(method: Method, url: URL, options: SendOptions): Promise<ArmResponse> {
    // Only a body can name another tenant's resource, so no other request has to wait for a sign-in there.
    const sources = [this.#tokens, ...(options.body ? this.#auxiliary : [])];
    const signIn = (): Promise<string[]> => Promise.all(sources.map((source) => source.get(options.signal)));
    const sendWith = (tokens: readonly string[]): Promise<ArmResponse> =>
      this.budget.spend(method, url, options.signal, () => this.#sendOnce(method, url, tokens, options));
    const tokens = await signIn();
    const response = await sendWith(tokens);
    const staleToken = response.status === 401 && toArmError(response).codes.some((code) => code.endsWith('Token'));
    if (!staleToken) return response;
    tokens.forEach((token, at) => sources[at]?.discard(token));
    return sendWith(await signIn());
  }

  async #sendOnce(method: Method, url: URL, tokens: readonly string[], options: SendOptions): Promise<ArmResponse> {
    const [authorization = '', ...auxiliary] = tokens.map((token) => `Bearer ${token}`);
    const { signal, body, isRead } = options;
    const abortedBefore = signal.aborted;
    const headers = {
      ...options.headers,
      authorization,
      ...(auxiliary.length > 0 && { 'x-ms-authorization-auxiliary': auxiliary.join(', ') }),
      accept: 'application/json',
      'user-agent': 'crossplane-armature',
      ...(body !== undefined && { 'content-type': 'application/json' }),
    };
    try {
      const request = { method, url: url.href, headers, body: JSON.stringify(body), isRead };
      return await within(REQUEST_SECONDS, signal, (limited) => this.#transport({ ...request, signal: limited }));
    } catch (error) {
      if (error instanceof OversizedReply) {
        const message = `Azure's answer is ${error.message}, and was not read; manage the resource in smaller parts`;
        throw new ArmError(message, { class: 'terminal', refused: false });
      }
      // The SDK's error holds the whole request, token and secrets included, so it is not kept as a cause.
      const { code = '', message } = error as NodeJS.ErrnoException;
      const reason = signal.aborted
        ? `the call was cut short: ${(signal.reason as Error).message}`
        : `${message}; if this lasts, check the provider's network`;
      throw new ArmError(`no answer from ${this.origin}: ${reason}`, {
        class: 'retry',
        refused: abortedBefore || NEVER_SENT.test(code),
      });
    }
  }
}
