import { ArmError } from './errors.js';
import type { Method } from './response.js';

const DEFAULT_HOLD_SECONDS = 10;

/** Holds back requests that ARM has said it will refuse, so that they neither queue here nor prolong the refusal. */
export class Throttle {
  readonly #heldUntil = new Map<string, number>();

  /** Throws, without waiting, while the request's bucket is held. */
  check(method: Method, url: URL): void {
    const until = Math.max(...buckets(method, url).map((bucket) => this.#heldUntil.get(bucket) ?? 0));
    if (until <= Date.now()) return;
    throw new ArmError('Azure is throttling requests like this one; it will be sent when Azure allows', {
      class: 'throttled',
      refused: true,
      requeueAfterSeconds: (until - Date.now()) / 1000,
    });
  }

  hold(method: Method, url: URL, error: ArmError): void {
    const [gateway, service] = buckets(method, url);
    const bucket = error.codes.some((code) => code.endsWith('RequestsThrottled')) ? gateway : service;
    this.#heldUntil.set(bucket, Date.now() + (error.requeueAfterSeconds ?? DEFAULT_HOLD_SECONDS) * 1000);
  }
}

/** The gateway counts per subscription and kind of call. Each service may count again, more tightly. */
function buckets(method: Method, { pathname }: URL): [gateway: string, service: string] {
  const path = pathname.toLowerCase();
  const kind = method === 'GET' || method === 'HEAD' ? 'read' : method === 'DELETE' ? 'delete' : 'write';
  const gateway = `${/^\/subscriptions\/([^/]+)/.exec(path)?.[1] ?? 'tenant'} ${kind}`;
  return [gateway, `${gateway} ${/.*\/providers\/([^/]+)/.exec(path)?.[1] ?? ''}`];
}
