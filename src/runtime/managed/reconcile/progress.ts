import type { Reporter } from '../../../external/client.js';
import type { NewCondition } from '../../conditions.js';
import type { ManagedStatus } from '../../resource.js';
import { failed, safeMessage, traceOf, type Outcome, type ObjectEvent, type Stage } from './outcome.js';

/**
 * How far a reconcile has come, and what it has learned on the way. It names each stage as it enters it, so whatever is
 * thrown is reported in that stage's words, and no stage needs error handling of its own.
 */
export class Progress {
  stage: Stage = 'initialize';
  /** Reported however the reconcile ends, unless its outcome says otherwise. */
  ready: NewCondition | undefined;
  readonly emit: (event: ObjectEvent) => void;
  /** For status, whether or not the reconcile then failed. */
  readonly findings: { -readonly [Field in keyof ManagedStatus]: ManagedStatus[Field] } = {};
  readonly #secrets: string[] = [];
  /** For the client. */
  readonly reporter: Reporter;
  #thrown: unknown;

  constructor(emit: (event: ObjectEvent) => void, log?: (level: keyof Reporter['log'], message: string) => void) {
    this.emit = emit;
    this.reporter = {
      log: {
        info: (message) => log?.('info', this.safe(message)),
        debug: (message) => log?.('debug', this.safe(message)),
      },
      event: (type, reason, message) => emit({ type, reason, message: this.safe(message) }),
    };
  }

  /** The stack and the causes of the error that ended the reconcile, fit to be shown. */
  get trace(): string | undefined {
    return this.#thrown === undefined ? undefined : this.safe(traceOf(this.#thrown));
  }

  /** Keeps these texts out of every message from now on. */
  conceal(secrets: readonly string[]): void {
    this.#secrets.push(...secrets);
  }

  /** A client's words, fit to be shown. */
  safe(error: unknown): string {
    return safeMessage(error, this.#secrets);
  }

  /** Reports a failure that does not end the reconcile. */
  warn(reason: string, error: unknown): void {
    this.emit({ type: 'Warning', reason, message: this.safe(error) });
  }

  /** Never rejects. */
  async conclude(work: Promise<Outcome>): Promise<Outcome> {
    const outcome = await work.catch((error: unknown) => {
      this.#thrown = error;
      return failed(this.stage, error, this.#secrets);
    });
    const { conditions } = outcome;
    if (!this.ready || !conditions || conditions.some(({ type }) => type === 'Ready')) return outcome;
    return { ...outcome, conditions: [this.ready, ...conditions] };
  }
}
