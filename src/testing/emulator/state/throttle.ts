import type { Bucket, EmulatorOptions } from '../api.js';
import { gatewayRefusal, type Headers } from '../http.js';

type Kind = 'reads' | 'writes' | 'deletes';

const ARM_BUCKETS: Record<Kind, Bucket> = {
  reads: { size: 250, refillPerSecond: 25 },
  writes: { size: 200, refillPerSecond: 10 },
  deletes: { size: 200, refillPerSecond: 10 },
};
/** All the principals of a subscription together get this many times what one gets. */
const GLOBAL_FACTOR = 15;
const LONGEST_WAIT_SECONDS = 600;

interface Level {
  tokens: number;
  at: number;
}

/** The gateway's token buckets. */
export class Throttle {
  readonly #buckets: EmulatorOptions['throttle'];
  readonly #levels = new Map<string, Level>();

  constructor(buckets: EmulatorOptions['throttle']) {
    this.#buckets = buckets;
  }

  /** Takes a token and returns the headers that say how many are left, or refuses with 429. */
  spend(method: string, clientId: string, subscriptionId: string | undefined): Headers {
    if (this.#buckets === false) return {};
    const kind = kindOf(method);
    const bucket = this.#buckets?.[kind] ?? ARM_BUCKETS[kind];
    const limits = subscriptionId
      ? [
          this.#limit(`subscription-${kind}`, `${subscriptionId} ${clientId}`, bucket, 1),
          this.#limit(`subscription-global-${kind}`, subscriptionId, bucket, GLOBAL_FACTOR),
        ]
      : [this.#limit(`tenant-${kind}`, clientId, bucket, 1)];

    const empty = limits.find(({ level }) => level.tokens < 1);
    if (!empty) for (const { level } of limits) level.tokens -= 1;
    const headers = Object.fromEntries(limits.map(({ header, level }) => [header, String(Math.floor(level.tokens))]));
    if (!empty) return headers;

    const seconds = Math.min(Math.ceil((1 - empty.level.tokens) / empty.rate), LONGEST_WAIT_SECONDS);
    const code = subscriptionId ? 'SubscriptionRequestsThrottled' : 'TenantRequestsThrottled';
    const message = `Too many ${kind}. Try again in ${seconds} seconds.`;
    throw gatewayRefusal(429, code, message, { ...headers, 'retry-after': String(seconds) });
  }

  #limit(name: string, owner: string, bucket: Bucket, factor: number): { header: string; level: Level; rate: number } {
    const key = `${name} ${owner}`.toLowerCase();
    const size = bucket.size * factor;
    const rate = bucket.refillPerSecond * factor;
    const now = performance.now();
    const { tokens, at } = this.#levels.get(key) ?? { tokens: size, at: now };
    const level = { tokens: Math.min(size, tokens + ((now - at) / 1000) * rate), at: now };
    this.#levels.set(key, level);
    return { header: `x-ms-ratelimit-remaining-${name}`, level, rate };
  }
}

function kindOf(method: string): Kind {
  if (method === 'GET' || method === 'HEAD') return 'reads';
  return method === 'DELETE' ? 'deletes' : 'writes';
}
