import { TENANT, toUrlPath } from '../../identifiers/parse.js';
import type { JsonObject } from '../../json/value.js';
import { pageIn, resourceIn } from './bodies.js';
import type { Budget } from './budget/budget.js';
import type { Cloud } from './identity/clouds.js';
import { createCredential, inTenant, type Identity } from './identity/credentials.js';
import { ArmError } from './errors/errors.js';
import { ArmHttp, type HttpOptions, type SendOptions } from './http.js';
import { isInAbsentManagementGroup } from './management-groups.js';
import { readAcceptance, readPoll, readPollError, type Operation, type Progress } from './operations.js';
import { hasGatewayHeaders } from './errors/provenance.js';
import { ResourceGraph } from './resource-graph.js';
import type { AnnouncedType, Listed } from './resources.js';
import type { ArmResponse, Method } from './response.js';
import { Tokens } from './identity/tokens.js';
import { createTransport } from './transport.js';
import { vaultsOf, type Vaults } from './vaults.js';

export interface ResourceRef {
  readonly id: string;
  readonly apiVersion: string;
  /** Where Key Vault's own API has it, if that is to be called in place of ARM. */
  readonly vaultUrl?: string | undefined;
}

export interface LiveResource {
  readonly body: JsonObject;
  readonly etag: string | undefined;
  /** Azure said only that it exists. */
  readonly isHead?: true | undefined;
}

export interface Request extends ResourceRef {
  readonly method: Method;
  /** Segments of the path below the ID. */
  readonly below?: readonly string[];
  readonly query?: Query;
  readonly headers?: SendOptions['headers'];
  readonly body?: JsonObject | undefined;
}

interface ConnectOptions extends Pick<HttpOptions, 'waitsOutThrottling' | 'onExchange'> {
  /** Other tenants, whose resources a write may name. */
  readonly auxiliaryTenants?: readonly string[] | undefined;
}

type Query = Readonly<Record<string, string>>;

/**
 * Calls ARM by resource ID, for any type. A long-running call returns at once, with an operation to poll.
 * Each request keeps to ARM's limits, so callers need not pace themselves.
 */
export class ArmClient {
  readonly homeRegion: string;
  readonly resourceGraph: ResourceGraph;
  readonly #http: ArmHttp;
  readonly #vaults: Vaults | undefined;
  /** By operation URL, how many polls in a row were answered with a 500. */
  readonly #serverErrors = new Map<string, number>();
  readonly #runningActions = new Map<string, Operation>();

  constructor(http: ArmHttp, homeRegion = 'eastus', vaults?: Vaults) {
    this.homeRegion = homeRegion;
    this.resourceGraph = new ResourceGraph(http);
    this.#http = http;
    this.#vaults = vaults;
  }

  /** Signs in on first use. */
  static connect(
    identity: Identity,
    cloud: Cloud,
    { auxiliaryTenants = [], onExchange, ...options }: ConnectOptions = {},
  ): ArmClient {
    const tokensOf = (who: Identity): Tokens => new Tokens(() => createCredential(who, cloud), cloud.audience);
    const auxiliary = auxiliaryTenants.map((tenantId) => tokensOf(inTenant(identity, tenantId)));
    const transport = createTransport(cloud.ca);
    const http = new ArmHttp(cloud.resourceManager, tokensOf(identity), transport, {
      ...options,
      auxiliary,
      onExchange,
    });
    const vaults = vaultsOf(cloud, () => createCredential(identity, cloud), transport, options);
    return new ArmClient(http, cloud.homeRegion, vaults);
  }

  get budget(): Budget {
    return this.#http.budget;
  }

  get(resource: ResourceRef, signal: AbortSignal, suffix = '', query: Query = {}): Promise<LiveResource | undefined> {
    const below = suffix.split('/').filter(Boolean).map(decodeURIComponent);
    const { id, apiVersion, vaultUrl } = resource;
    return this.read({ id, apiVersion, vaultUrl, method: 'GET', below, query }, signal);
  }

  /** Resolves to `undefined` only on ARM's own 404 that is about this resource or one above it. */
  async read(request: Request, signal: AbortSignal): Promise<LiveResource | undefined> {
    const response = await unlessNotFound(this.#read(request, signal)).catch(async (error: unknown) => {
      if (await isInAbsentManagementGroup(this.#http, request.id, error, signal)) return undefined;
      throw error;
    });
    if (!response) return undefined;
    const isHead = response.method === 'HEAD' || undefined;
    const body = isHead || (response.body === undefined && hasGatewayHeaders(response)) ? {} : resourceIn(response);
    const etag = response.headers.etag ?? body.etag ?? body.eTag;
    return { body, etag: typeof etag === 'string' && etag !== '' ? etag : undefined, isHead };
  }

  /** Sends a request that changes something. */
  async write(request: Request, signal: AbortSignal): Promise<Progress> {
    const { method, headers, body } = request;
    try {
      return this.#accepted(await this.#httpFor(request).send(method, urlFor(request), { signal, headers, body }));
    } catch (error) {
      if (error instanceof ArmError && error.class === 'notFound') return { phase: 'done', result: undefined };
      throw error;
    }
  }

  /** Asks once how an operation stands. Throws where that was not learned, and asking again may help. */
  async poll(operation: Operation, signal: AbortSignal): Promise<Progress> {
    return this.#http.reaches(operation.url) ? this.#poll(operation, signal) : { phase: 'lost' };
  }

  /**
   * Runs an action that only reads, such as `listKeys`. While the result is `running`, call again: the operation is
   * remembered, in memory alone, since starting it twice does no harm.
   */
  async action(resource: ResourceRef, name: string, signal: AbortSignal): Promise<Progress> {
    const url = urlOf(resource, `/${encodeURIComponent(name)}`);
    const running = this.#runningActions.get(url);
    this.#runningActions.delete(url);
    const progress = running
      ? await this.poll(running, signal)
      : this.#accepted(resultFirst(await this.#http.send('POST', url, { signal })));
    if (progress.phase === 'running' && progress.operation) this.#runningActions.set(url, progress.operation);
    return progress;
  }

  /** What ARM's index holds for a subscription or a group. The index lags, so this never proves that something is absent. */
  async *listContents(id: string, signal: AbortSignal): AsyncGenerator<Listed> {
    const { listContents } = await import('./resources.js');
    yield* listContents(this.#http, id, signal);
  }

  /** The types that a resource provider announces, unless ARM knows no such provider. */
  async announcedTypes(
    subscriptionId: string | undefined,
    namespace: string,
    signal: AbortSignal,
  ): Promise<AnnouncedType[] | undefined> {
    const { announcedTypes } = await import('./resources.js');
    return unlessNotFound(announcedTypes(this.#http, subscriptionId, namespace, signal));
  }

  /** The items of the collection at `suffix` below a resource, page by page. */
  async *list(parent: ResourceRef, suffix: string, signal: AbortSignal, query: Query = {}): AsyncGenerator<JsonObject> {
    for await (const { items } of this.pages(parent, suffix, signal, query)) yield* items;
  }

  /** Like `list`, for a caller that counts its requests. */
  async *pages(
    parent: ResourceRef,
    suffix: string,
    signal: AbortSignal,
    query: Query = {},
  ): AsyncGenerator<{ readonly items: readonly JsonObject[]; readonly isLast: boolean }> {
    let next: string | undefined = urlOf(parent, suffix, query);
    while (next !== undefined) {
      const page = pageIn(await this.#http.send('GET', next, { signal }));
      next = page.nextLink;
      yield { items: page.value, isLast: !next };
    }
  }

  /** A few link types have no GET, and only say whether they exist. Where HEAD is refused too, only the GET said why. */
  async #read(request: Request, signal: AbortSignal): Promise<ArmResponse> {
    const { method, headers } = request;
    const url = urlFor(request);
    try {
      return await this.#httpFor(request).send(method, url, { signal, headers, isRead: true });
    } catch (refusal) {
      if (!(refusal instanceof ArmError) || refusal.status !== 405 || method !== 'GET') throw refusal;
      return this.#httpFor(request)
        .send('HEAD', url, { signal })
        .catch((error: unknown) => {
          throw error instanceof ArmError && error.class === 'terminal' ? refusal : error;
        });
    }
  }

  #httpFor({ vaultUrl }: ResourceRef): ArmHttp {
    return vaultUrl === undefined || !this.#vaults ? this.#http : this.#vaults(vaultUrl);
  }

  #accepted(response: ArmResponse): Progress {
    return readAcceptance(response, (url) => this.#http.reaches(url));
  }

  async #poll(operation: Operation, signal: AbortSignal): Promise<Progress> {
    const earlier = this.#serverErrors.get(operation.url) ?? 0;
    this.#serverErrors.delete(operation.url);
    try {
      return readPoll(operation, await this.#http.send('GET', operation.url, { signal }));
    } catch (error) {
      if (!(error instanceof ArmError)) throw error;
      const progress = readPollError(operation, error, earlier + 1);
      if (progress) return progress;
      if (error.status === 500) this.#serverErrors.set(operation.url, earlier + 1);
      throw error;
    }
  }
}

function urlFor(request: Request): string {
  return urlOf(request, request.below?.map((segment) => `/${encodeURIComponent(segment)}`).join(''), request.query);
}

function urlOf({ id, apiVersion, vaultUrl }: ResourceRef, suffix = '', query: Query = {}): string {
  const parameters = Object.entries(query).map(([name, value]) => `&${name}=${encodeURIComponent(value)}`);
  return `${vaultUrl ?? (id === TENANT ? '' : toUrlPath(id))}${suffix}?api-version=${encodeURIComponent(apiVersion)}${parameters.join('')}`;
}

/** A status URL only says that an action has ended. Its `Location` says that too, and then gives the result. */
function resultFirst(response: ArmResponse): ArmResponse {
  const { location, 'retry-after': retryAfter } = response.headers;
  return location ? { ...response, headers: { location, 'retry-after': retryAfter } } : response;
}

async function unlessNotFound<T>(response: Promise<T>): Promise<T | undefined> {
  try {
    return await response;
  } catch (error) {
    if (error instanceof ArmError && error.provesAbsence) return undefined;
    throw error;
  }
}
