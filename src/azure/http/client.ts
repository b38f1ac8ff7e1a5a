import { TENANT, toUrlPath } from '../../identifiers/parse.js';
import { isList, isObject, type Json, type JsonObject } from '../../json/value.js';
import type { Budget } from './budget/budget.js';
import type { Cloud } from './identity/clouds.js';
import { createCredential, type Identity } from './identity/credentials.js';
import { isUnregistered } from './errors/error-class.js';
import { ArmError, IF_AZURE_FAILS, notFromArm } from './errors/errors.js';
import { ArmHttp, type HttpOptions, type SendOptions } from './http.js';
import { isInAbsentManagementGroup } from './management-groups.js';
import { readAcceptance, readPoll, readPollError, type Operation, type Progress } from './operations.js';
import { hasGatewayHeaders, holdsResource } from './errors/provenance.js';
import type { ArmResponse } from './response.js';
import { Tokens } from './identity/tokens.js';
import { createTransport } from './transport.js';

export interface ResourceRef {
  readonly id: string;
  readonly apiVersion: string;
}

export interface LiveResource {
  readonly body: JsonObject;
  readonly etag: string | undefined;
}

type Query = Readonly<Record<string, string>>;

const RESOURCES_API_VERSION = '2021-04-01';
const NAMESPACE = /^[a-z\d]+(\.[a-z\d]+)+$/i;
const REGISTER_AT_MOST_EVERY_MS = 60_000;

/**
 * Calls ARM by resource ID, for any type. A long-running call returns at once, with an operation to poll.
 * Each request keeps to ARM's limits, so callers need not pace themselves.
 */
export class ArmClient {
  readonly homeRegion: string;
  readonly #http: ArmHttp;
  readonly #registeredAt = new Map<string, number>();
  /** By operation URL, how many polls in a row were answered with a 500. */
  readonly #serverErrors = new Map<string, number>();
  readonly #runningActions = new Map<string, Operation>();

  constructor(http: ArmHttp, homeRegion = 'eastus') {
    this.homeRegion = homeRegion;
    this.#http = http;
  }

  /** Signs in on first use. */
  static connect(identity: Identity, cloud: Cloud, options?: HttpOptions): ArmClient {
    const tokens = new Tokens(() => createCredential(identity, cloud), cloud.audience);
    return new ArmClient(
      new ArmHttp(cloud.resourceManager, tokens, createTransport(cloud.ca), options),
      cloud.homeRegion,
    );
  }

  get budget(): Budget {
    return this.#http.budget;
  }

  /** Resolves to `undefined` only on ARM's own 404 that is about this resource or one above it. */
  async get(
    resource: ResourceRef,
    signal: AbortSignal,
    suffix = '',
    query: Query = {},
  ): Promise<LiveResource | undefined> {
    const reading = unlessNotFound(this.#read(urlOf(resource, suffix, query), signal));
    const response = await reading.catch(async (error: unknown) => {
      if (await isInAbsentManagementGroup(this.#http, resource.id, error, signal)) return undefined;
      throw error;
    });
    if (!response) return undefined;
    const body = response.method === 'HEAD' ? {} : resourceIn(response);
    const etag = response.headers.etag ?? body.etag ?? body.eTag;
    return { body, etag: typeof etag === 'string' && etag !== '' ? etag : undefined };
  }

  async put(resource: ResourceRef, options: SendOptions): Promise<Progress> {
    try {
      return this.#accepted(await this.#http.send('PUT', urlOf(resource), options));
    } catch (error) {
      throw error instanceof ArmError ? await this.#registerFor(resource.id, error, options.signal) : error;
    }
  }

  async delete(resource: ResourceRef, signal: AbortSignal, headers?: SendOptions['headers']): Promise<Progress> {
    const response = await unlessNotFound(this.#http.send('DELETE', urlOf(resource), { signal, headers }));
    return response ? this.#accepted(response) : { phase: 'done', result: undefined };
  }

  /** Runs an action that changes something. */
  async post(resource: ResourceRef, action: string, signal: AbortSignal): Promise<Progress> {
    return this.#accepted(await this.#http.send('POST', urlOf(resource, `/${action}`), { signal }));
  }

  /** Asks once how an operation stands. Throws where that was not learned, and asking again may help. */
  async poll(operation: Operation, signal: AbortSignal): Promise<Progress> {
    if (!this.#http.reaches(operation.url)) return { phase: 'lost' };
    const progress = await this.#poll(operation, signal);
    if (progress.phase !== 'failed') return progress;
    return {
      phase: 'failed',
      error: await this.#registerFor(URL.parse(operation.url)?.pathname ?? operation.url, progress.error, signal),
    };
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

  /** The IDs of what ARM's index holds for a group. The index lags, so this never proves that something is absent. */
  async *listContents(groupId: string, signal: AbortSignal): AsyncGenerator<string> {
    for await (const { id } of this.list({ id: groupId, apiVersion: RESOURCES_API_VERSION }, '/resources', signal)) {
      if (typeof id === 'string') yield id;
    }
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
    let next: Json | undefined = urlOf(parent, suffix, query);
    while (typeof next === 'string' && next !== '') {
      const page = pageIn(await this.#http.send('GET', next, { signal }));
      next = page.nextLink;
      yield { items: isList(page.value) ? page.value.filter(isObject) : [], isLast: !next };
    }
  }

  /** A few link types have no GET, and only say whether they exist. Where HEAD is refused too, only the GET said why. */
  async #read(url: string, signal: AbortSignal): Promise<ArmResponse> {
    try {
      return await this.#http.send('GET', url, { signal });
    } catch (refusal) {
      if (!(refusal instanceof ArmError) || refusal.status !== 405) throw refusal;
      return this.#http.send('HEAD', url, { signal }).catch((error: unknown) => {
        throw error instanceof ArmError && error.class === 'terminal' ? refusal : error;
      });
    }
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

  /**
   * Registers the resource providers that `failure` says are missing, and gives the error to report. Registration ends
   * region by region, so it is only started here. Retrying the write shows when it is done.
   */
  async #registerFor(path: string, failure: ArmError, signal: AbortSignal): Promise<ArmError> {
    const [subscription] = /^\/subscriptions\/[^/]+/i.exec(path) ?? [];
    if (!subscription || !failure.codes.some(isUnregistered)) return failure;
    // A resource can need another namespace than its own, as a cluster with monitoring does.
    const named = failure.targets.flatMap((target) => target.split(/,\s*/)).filter((target) => NAMESPACE.test(target));
    for (const namespace of named.length > 0 ? named : (/.*\/providers\/([^/]+)/i.exec(path)?.slice(1) ?? [])) {
      const id = `${subscription}/providers/${namespace}`;
      if (Date.now() - (this.#registeredAt.get(id) ?? 0) < REGISTER_AT_MOST_EVERY_MS) continue;
      try {
        await this.#http.send('POST', urlOf({ id, apiVersion: RESOURCES_API_VERSION }, '/register'), { signal });
        this.#registeredAt.set(id, Date.now());
      } catch (error) {
        return new ArmError(
          `${namespace} is not registered in the subscription, and registering it failed; have an administrator ` +
            `register it, or grant ${namespace}/register/action: ${(error as Error).message}`,
          failure,
        );
      }
    }
    return failure;
  }
}

function urlOf({ id, apiVersion }: ResourceRef, suffix = '', query: Query = {}): string {
  const parameters = Object.entries(query).map(([name, value]) => `&${name}=${encodeURIComponent(value)}`);
  return `${id === TENANT ? '' : toUrlPath(id)}${suffix}?api-version=${encodeURIComponent(apiVersion)}${parameters.join('')}`;
}

/** A status URL only says that an action has ended. Its `Location` says that too, and then gives the result. */
function resultFirst(response: ArmResponse): ArmResponse {
  const { location, 'retry-after': retryAfter } = response.headers;
  return location ? { ...response, headers: { location, 'retry-after': retryAfter } } : response;
}

function resourceIn(response: ArmResponse): JsonObject {
  const body = objectIn(response);
  if (holdsResource(response)) return body;
  throw notFromArm(response);
}

/** A few services leave `value` out of an empty list. From anyone else, that is no list at all. */
function pageIn(response: ArmResponse): JsonObject {
  const page = objectIn(response);
  if (isList(page.value) || (hasGatewayHeaders(response) && !page.value && !page.error)) return page;
  throw notFromArm(response);
}

function objectIn({ body, status }: ArmResponse): JsonObject {
  if (isObject(body)) return body;
  throw new ArmError(`Azure answered HTTP ${status} without a JSON object; ${IF_AZURE_FAILS}`, {
    class: 'retry',
    refused: false,
  });
}

async function unlessNotFound(response: Promise<ArmResponse>): Promise<ArmResponse | undefined> {
  try {
    return await response;
  } catch (error) {
    if (error instanceof ArmError && error.class === 'notFound') return undefined;
    throw error;
  }
}
