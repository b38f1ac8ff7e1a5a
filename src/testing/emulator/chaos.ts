import type { Chaos, Fault, InjectedFault } from './api.js';
import type { Faults } from './faults.js';

const envelope = (code: string): object => ({ error: { code, message: 'This is an injected fault.' } });

const KINDS: Readonly<Record<keyof Chaos['rates'], readonly Fault[]>> = {
  throttled: [
    { reply: { status: 429, headers: { 'retry-after': '1' }, body: envelope('SubscriptionRequestsThrottled') } },
  ],
  serverError: [
    { reply: { status: 500, body: envelope('InternalServerError') } },
    { reply: { status: 503, body: envelope('ServiceUnavailable') } },
    { reply: { status: 504, body: envelope('GatewayTimeout') }, after: true },
  ],
  html: [
    { reply: { status: 502, body: '<html><body><h1>Bad Gateway</h1></body></html>' } },
    { reply: { status: 503, body: '<html><body><h1>Service Unavailable</h1></body></html>' } },
  ],
  dropped: [{ drop: 'before' }],
  lostReply: [{ drop: 'after' }],
  hung: [{ hang: 'before' }, { hang: 'after' }],
  expiredOperation: [{ expireOperation: true }],
};

/** Injects the faults of each kind, which share its rate, and returns one handle for them all. */
export function unleash(faults: Faults, { seed, rates }: Chaos): InjectedFault {
  const injected = Object.entries(KINDS).flatMap(([kind, variants]) => {
    const rate = (rates[kind as keyof Chaos['rates']] ?? 0) / variants.length;
    return variants.map((fault, at) => faults.inject({ ...fault, rate, seed: `${seed} ${kind} ${at}` }));
  });
  return {
    get hits() {
      return injected.reduce((sum, { hits }) => sum + hits, 0);
    },
    clear: () => injected.forEach((each) => each.clear()),
  };
}
