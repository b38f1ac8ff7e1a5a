import { createHash } from 'node:crypto';
import type { Fault, InjectedFault } from './api.js';
import { Armed } from './armed.js';
import type { Call } from './http.js';
import { sameText } from './json.js';

type Effect =
  | 'reply'
  | 'echo'
  | 'drop'
  | 'hang'
  | 'failOperation'
  | 'operationMs'
  | 'ignore'
  | 'hiddenMs'
  | 'omit'
  | 'expireOperation';
export type FaultWith<E extends Effect> = E extends unknown ? Extract<Fault, Record<E, unknown>> : never;

interface Injected {
  readonly fault: Fault;
  /** How many calls it could have struck. */
  chances: number;
}

/** The faults that a test has injected. */
export class Faults {
  readonly #armed = new Armed<Injected>();
  readonly #expiredPaths = new Set<string>();

  inject(fault: Fault): InjectedFault {
    return this.#armed.add({ fault, chances: 0 });
  }

  /**
   * Spends the oldest fault that has one of these effects and matches the call. Each effect is asked for at the point
   * where it applies, so neither a read nor a refused write uses up a fault that is meant for an operation.
   */
  take<E extends Effect>(call: Call, ...effects: E[]): FaultWith<E> | undefined {
    const found = this.#armed.first((injected, hits) => {
      const { fault } = injected;
      const times = fault.times ?? (fault.rate === undefined ? 1 : Infinity);
      return hits < times && effects.some((effect) => effect in fault) && matches(fault, call) && strikes(injected);
    });
    return found?.fault as FaultWith<E> | undefined;
  }

  /** Whether a fault has expired the operation URL that is being polled, now or before. */
  expires(poll: Call): boolean {
    if (!this.#expiredPaths.has(poll.path) && this.take(poll, 'expireOperation')) this.#expiredPaths.add(poll.path);
    return this.#expiredPaths.has(poll.path);
  }
}

/** The same seed strikes the same of its chances on every run. */
function strikes(injected: Injected): boolean {
  const { rate, seed = 0 } = injected.fault;
  if (rate === undefined) return true;
  injected.chances += 1;
  return createHash('sha256').update(`${seed} ${injected.chances}`).digest().readUInt32BE() / 2 ** 32 < rate;
}

function matches({ method, path }: Fault, call: Call): boolean {
  if (method !== undefined && !sameText(method, call.method)) return false;
  if (path === undefined) return true;
  // Unlike `test`, `search` keeps no position between calls when the expression is global.
  return typeof path === 'string' ? sameText(path, call.path) : call.path.search(path) >= 0;
}
