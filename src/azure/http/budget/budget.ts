import { Bucket, type Receipt, type Subject } from './bucket.js';
import { ArmError, toArmError } from '../errors/errors.js';
import type { ArmResponse, Method } from '../response.js';

type Kind = 'reads' | 'writes' | 'deletes';

/** One request that was sent, and what its answer says of the limits. */
export interface Exchange {
  readonly method: Method;
  /** `tenant` above subscriptions. */
  readonly subscription: string;
  readonly service: string;
  readonly limit: Kind;
  /** Absent if no answer came. */
  readonly status: number | undefined;
  readonly isThrottled: boolean;
  /** In the gateway's bucket. */
  readonly remaining: number | undefined;
}

/** The gateway's documented refill per second. It is only a first guess: the answers' counts decide. */
const DOCUMENTED_RATES: Record<Kind, number> = { reads: 25, writes: 10, deletes: 10 };
const DEFAULT_HOLD_SECONDS = 10;
const GATEWAY_LIMIT = /^(Subscription|Tenant)\w*RequestsThrottled$/i;
const COUNT = 'x-ms-ratelimit-remaining-';

/** One principal's share of ARM's request limits. The gateway counts per subscription and kind of call, and each service may count again. */
export class Budget {
  readonly #buckets = new Map<string, Bucket>();
  readonly #onExchange: ((exchange: Exchange) => void) | undefined;

  constructor(onExchange?: (exchange: Exchange) => void) {
    this.#onExchange = onExchange;
  }

  /** The buckets that a request for `path` draws on. */
  bucketsFor(method: Method, path: string): [gateway: Bucket, service: Bucket] {
    const kind = kindOf(method);
    const { subscription, service } = placeOf(path);
    const gateway = `${subscription} ${kind}`;
    return [this.#bucket(gateway, kind), this.#bucket(`${gateway} ${service}`, kind)];
  }

  /** Sends a request when the budget has room. Throws at once if ARM has said that it will refuse, since asking prolongs that. */
  async spend(method: Method, url: URL, signal: AbortSignal, send: () => Promise<ArmResponse>): Promise<ArmResponse> {
    const [gateway, service] = this.bucketsFor(method, url.pathname);
    const subject = subjectOf(method, url.pathname);
    const checkNotHeld = (): void =>
      refuseFor(Math.max(gateway.heldSeconds, service.heldSeconds, service.heldSecondsFor(subject.key)));
    const receipts: Receipt[] = [];
    let isSent = false;
    let response: ArmResponse | undefined;
    try {
      for (const bucket of [service, gateway]) {
        checkNotHeld();
        receipts.push(await bucket.take(signal));
      }
      checkNotHeld();
      isSent = true;
      response = await send();
      return response;
    } finally {
      const refusal = response?.status === 429 ? toArmError(response) : undefined;
      if (refusal?.class === 'throttled') {
        const seconds = refusal.requeueAfterSeconds ?? DEFAULT_HOLD_SECONDS;
        if (refusal.codes.some((code) => GATEWAY_LIMIT.test(code))) gateway.hold(seconds);
        else if (refusal.codes.length === 0) service.hold(seconds);
        else service.holdFor(subject, seconds);
      }
      const [limit, isThrottled] = [kindOf(method), refusal?.class === 'throttled'];
      const counts = countsIn(response, limit);
      receipts.forEach((receipt, at) => receipt(counts[at], response !== undefined && !isThrottled));
      const answer = { status: response?.status, isThrottled, remaining: counts[1] };
      if (isSent) this.#onExchange?.({ method, ...placeOf(url.pathname), limit, ...answer });
    }
  }

  #bucket(key: string, kind: Kind): Bucket {
    const bucket = this.#buckets.get(key) ?? new Bucket(DOCUMENTED_RATES[kind]);
    this.#buckets.set(key, bucket);
    return bucket;
  }
}

/** The service is empty for what ARM serves itself, such as a resource group. */
function placeOf(path: string): Pick<Exchange, 'subscription' | 'service'> {
  const lower = path.toLowerCase();
  return {
    subscription: /^\/subscriptions\/([^/]+)/.exec(lower)?.[1] ?? 'tenant',
    service: /.*\/providers\/([^/]+)/.exec(lower)?.[1] ?? '',
  };
}

function kindOf(method: Method): Kind {
  if (method === 'GET' || method === 'HEAD') return 'reads';
  return method === 'DELETE' ? 'deletes' : 'writes';
}

/** Services limit the lists of a type apart from its other reads, and some limit each resource too. */
function subjectOf(method: Method, path: string): Subject {
  const lower = path.toLowerCase();
  const levels = lower
    .replace(/.*\/providers\/[^/]+/, '')
    .split('/')
    .filter(Boolean);
  const isList = method === 'GET' && levels.length % 2 === 1;
  return { key: isList ? levels.filter((_, at) => at % 2 === 0).join('/') : lower, isList };
}

function refuseFor(requeueAfterSeconds: number): void {
  if (requeueAfterSeconds === 0) return;
  throw new ArmError('Azure is throttling requests like this one; it will be sent when Azure allows', {
    class: 'throttled',
    refused: true,
    requeueAfterSeconds,
  });
}

function countsIn(response: ArmResponse | undefined, kind: Kind): [service?: number, gateway?: number] {
  const header = (name: string): string => response?.headers[COUNT + name] ?? '';
  const least = (texts: readonly string[]): number | undefined => {
    const counts = texts.filter((text) => /^\d+$/.test(text));
    return counts.length > 0 ? Math.min(...counts.map(Number)) : undefined;
  };
  // Compute lists `name;count` for each of its limits. One that is for a single resource must not slow the others.
  const named = header('resource').match(/(?<!Resource;)(?<=;)\d+/g) ?? [];
  const own = ['subscription', 'tenant'].flatMap((at) => [`${at}-resource-requests`, `${at}-resource-entities-read`]);
  return [
    least([...own.map(header), ...named]),
    least([`subscription-${kind}`, `subscription-global-${kind}`, `tenant-${kind}`].map(header)),
  ];
}
