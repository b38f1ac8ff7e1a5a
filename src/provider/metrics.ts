import { Counter, Gauge, type Metric } from 'prom-client';
import type { Exchange } from '../azure/http/budget/budget.js';

/** A spec can name any service, and a series is never dropped. Azure has about 300. */
const MOST_SERVICES = 500;
/** ARM's buckets refill in seconds, so an older count says nothing. */
const COUNT_LASTS_MS = 60_000;

interface Count {
  readonly labels: { readonly client_id: string; readonly subscription: string; readonly limit: string };
  readonly remaining: number;
  readonly at: number;
}

/** The metrics of the provider's requests to ARM. */
export class ArmMetrics {
  readonly #services = new Set<string>();
  readonly #counts = new Map<string, Count>();
  readonly #requests = new Counter({
    name: 'armature_arm_requests_total',
    help: 'Requests to ARM. The code is "none" where no answer came.',
    labelNames: ['service', 'method', 'code'],
    registers: [],
  });
  readonly #throttled = new Counter({
    name: 'armature_arm_throttled_requests_total',
    help: 'Requests that ARM turned away for being over a limit.',
    labelNames: ['service', 'limit'],
    registers: [],
  });
  readonly #remaining: Gauge = new Gauge({
    name: 'armature_arm_remaining_requests',
    help: 'Requests that ARM has said, in the last minute, are left in a limit.',
    labelNames: ['client_id', 'subscription', 'limit'],
    registers: [],
    collect: () => {
      this.#remaining.reset();
      for (const [key, { labels, remaining, at }] of this.#counts) {
        if (Date.now() - at > COUNT_LASTS_MS) this.#counts.delete(key);
        else this.#remaining.set(labels, remaining);
      }
    },
  });

  get all(): Metric[] {
    return [this.#requests, this.#throttled, this.#remaining];
  }

  note(clientId: string, { method, subscription, limit, status, isThrottled, remaining, ...exchange }: Exchange): void {
    const named = exchange.service || 'microsoft.resources';
    if (this.#services.size < MOST_SERVICES) this.#services.add(named);
    const service = this.#services.has(named) ? named : 'other';
    this.#requests.inc({ service, method, code: status ?? 'none' });
    // A series that began at 1 would hide its first increase.
    this.#throttled.inc({ service, limit }, Number(isThrottled));
    if (remaining === undefined) return;
    const labels = { client_id: clientId, subscription, limit };
    this.#counts.set(Object.values(labels).join(' '), { labels, remaining, at: Date.now() });
  }
}
