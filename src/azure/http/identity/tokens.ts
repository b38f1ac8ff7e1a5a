import type { TokenCredential } from '@azure/identity';
import { SIGN_IN_SECONDS, SignInOutage } from './credentials.js';
import { abortable, TimedOut, within } from '../../../time.js';
import { ArmError } from '../errors/errors.js';

const RENEW_BEFORE_MS = 5 * 60_000;
const LONGEST_BACKOFF_SECONDS = 30;

interface Token {
  readonly value: string;
  readonly renewAt: number;
  readonly expiresAt: number;
}

interface Failure {
  readonly error: SignInError;
  readonly at: number;
  readonly backoffMs: number;
  readonly inARow: number;
}

/** No token could be had, so nothing was sent to ARM. */
export class SignInError extends ArmError {
  /** The message, less the advice about provider configs. */
  readonly reason: string;

  constructor(cause: Error) {
    const [said = ''] = cause.message.split(/\r?\n/);
    const isOutage = cause instanceof SignInOutage;
    const reason = isOutage ? `${said}; if this lasts, check the network and Microsoft Entra ID's health` : said;
    super(`cannot sign in to Azure${isOutage ? '' : '; check the provider config and its credentials'}: ${reason}`, {
      class: 'retry',
      refused: true,
      requeueAfterSeconds: isOutage ? cause.retryAfter : undefined,
    });
    this.reason = reason;
  }
}

/** One identity's access token. One sign-in serves every request that waits for it, whether it works or fails. */
export class Tokens {
  readonly #createCredential: () => TokenCredential;
  readonly #scope: string;
  #current: Token | undefined;
  #failure: Failure | undefined;
  #signingIn: Promise<string> | undefined;

  /**
   * A credential remembers its token and its federated token file, and cannot be told to forget either. So each
   * sign-in takes a new one, and the remembering is done here.
   */
  constructor(createCredential: () => TokenCredential, audience: string) {
    this.#createCredential = createCredential;
    this.#scope = `${audience}/.default`;
  }

  async get(signal: AbortSignal = new AbortController().signal): Promise<string> {
    const current = this.#current;
    if (current && Date.now() < current.expiresAt) {
      // Nobody waits for a renewal, so a short outage of Entra goes unnoticed.
      if (Date.now() >= current.renewAt) this.#renew().catch(() => {});
      return current.value;
    }
    return abortable(this.#renew(), signal).catch((error: Error) => {
      throw error instanceof SignInError ? error : new SignInError(new SignInOutage(error.message));
    });
  }

  /** Forgets a token that ARM turned down. */
  discard(token: string): void {
    if (this.#current?.value === token) this.#current = undefined;
  }

  #renew(): Promise<string> {
    const failure = this.#failure;
    // In either direction, or a clock that is set back would prolong the backoff.
    if (failure && Math.abs(Date.now() - failure.at) < failure.backoffMs) return Promise.reject(failure.error);
    return (this.#signingIn ??= this.#signIn().finally(() => (this.#signingIn = undefined)));
  }

  async #signIn(): Promise<string> {
    try {
      // `getToken` takes an abort signal and ignores it.
      const issued = await within(SIGN_IN_SECONDS, undefined, () => this.#createCredential().getToken(this.#scope));
      if (!issued) throw new Error('the credential gave no token');
      const { token: value, expiresOnTimestamp: expiresAt } = issued;
      this.#current = {
        value,
        expiresAt,
        renewAt: expiresAt - Math.min(RENEW_BEFORE_MS, (expiresAt - Date.now()) / 2),
      };
      this.#failure = undefined;
      return value;
    } catch (cause) {
      const error = new SignInError(cause instanceof TimedOut ? new SignInOutage(cause.message) : (cause as Error));
      const inARow = this.#failure?.inARow ?? 0;
      const seconds = error.requeueAfterSeconds ?? Math.min(2 ** inARow, LONGEST_BACKOFF_SECONDS);
      this.#failure = { error, at: Date.now(), backoffMs: seconds * 1000, inARow: inARow + 1 };
      throw error;
    }
  }
}
