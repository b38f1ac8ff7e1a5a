import type { Fault, InjectedFault } from './api.js';
import type { Call } from './http.js';
import { sameText } from './json.js';

type Effect = 'reply' | 'drop' | 'hang' | 'failOperation' | 'operationMs' | 'ignore';
type FaultWith<E extends Effect> = E extends unknown ? Extract<Fault, Record<E, unknown>> : never;

/** The faults that a test has injected. */
export class Faults {
  readonly #armed = new Set<{ readonly fault: Fault; hits: number }>();

  inject(fault: Fault): InjectedFault {
    const armed = { fault, hits: 0 };
    this.#armed.add(armed);
    return {
      get hits() {
        return armed.hits;
      },
      clear: () => void this.#armed.delete(armed),
    };
  }

  /**
   * Spends the oldest fault that has one of these effects and matches the call. Each effect is asked for at the point
   * where it applies, so neither a read nor a refused write uses up a fault that is meant for an operation.
   */
  take<E extends Effect>(call: Call, ...effects: E[]): FaultWith<E> | undefined {
    for (const armed of this.#armed) {
      const { fault } = armed;
      if (armed.hits < (fault.times ?? 1) && effects.some((effect) => effect in fault) && matches(fault, call)) {
        armed.hits += 1;
        return fault as FaultWith<E>;
      }
    }
    return undefined;
  }
}

function matches({ method, path }: Fault, call: Call): boolean {
  if (method !== undefined && !sameText(method, call.method)) return false;
  if (path === undefined) return true;
  // Unlike `test`, `search` keeps no position between calls when the expression is global.
  return typeof path === 'string' ? sameText(path, call.path) : call.path.search(path) >= 0;
}
