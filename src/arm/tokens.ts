import type { AccessToken, TokenCredential } from '@azure/identity';
import { ArmError } from './errors.js';

const RENEW_BEFORE_MS = 5 * 60_000;
const SIGN_IN_TIMEOUT_MS = 30_000;

/** One identity's access token, fetched once however many requests wait for it. */
export class Tokens {
  readonly #createCredential: () => TokenCredential;
  readonly #scope: string;
  #current: { readonly token: string; readonly renewAt: number } | undefined;
  #fetching: Promise<string> | undefined;

  /**
   * A credential remembers its token and its federated token file, and cannot be told to forget either. So each
   * sign-in takes a new one, and the remembering is done here.
   */
  constructor(createCredential: () => TokenCredential, audience: string) {
    this.#createCredential = createCredential;
    this.#scope = `${audience}/.default`;
  }

  async get(): Promise<string> {
    if (this.#current && Date.now() < this.#current.renewAt) return this.#current.token;
    this.#fetching ??= this.#fetch().finally(() => (this.#fetching = undefined));
    return this.#fetching;
  }

  /** Forgets a token that ARM turned down. */
  discard(token: string): void {
    if (this.#current?.token === token) this.#current = undefined;
  }

  async #fetch(): Promise<string> {
    const { token, expiresOnTimestamp } = await this.#signIn();
    const margin = Math.min(RENEW_BEFORE_MS, (expiresOnTimestamp - Date.now()) / 2);
    this.#current = { token, renewAt: expiresOnTimestamp - margin };
    return token;
  }

  async #signIn(): Promise<AccessToken> {
    try {
      const abortSignal = AbortSignal.timeout(SIGN_IN_TIMEOUT_MS);
      const token = await this.#createCredential().getToken(this.#scope, { abortSignal });
      if (!token) throw new Error('the credential gave no token');
      return token;
    } catch (cause) {
      const reason = (cause as Error).message.split(/\r?\n/)[0];
      throw new ArmError(`cannot sign in to Azure; check the provider config and its credentials: ${reason}`, {
        class: 'retry',
        refused: true,
      });
    }
  }
}
