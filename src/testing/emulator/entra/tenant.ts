import { randomUUID } from 'node:crypto';
import type { Principal, TokenRequest } from '../api.js';
import type { Call, Reply } from '../http.js';
import { sameText } from '../json.js';
import { namesCertificate, verifyAssertion } from './assertion.js';
import { newToken } from './token.js';

export interface Grant {
  readonly clientId: string;
  readonly scope: string;
  expiresAt: number;
}

const WRONG_PROOF: Record<TokenRequest['kind'], Reply> = {
  secret: denial(401, 'invalid_client', 7000215, 'Invalid client secret provided.'),
  certificate: denial(401, 'invalid_client', 700027, 'The client assertion failed validation.'),
  federated: denial(401, 'invalid_client', 700213, 'No federated identity record matches the assertion.'),
};

/** One Entra tenant: its applications, and the client-credentials flow. */
export class Tenant {
  readonly id: string = randomUUID();
  readonly requests: TokenRequest[] = [];
  readonly #principals = new Map<string, Principal>();
  readonly #grants = new Map<string, Grant>();
  readonly #lifetimeSeconds: number;

  constructor(tokenLifetimeSeconds: number) {
    this.#lifetimeSeconds = tokenLifetimeSeconds;
  }

  addPrincipal(principal: Principal): void {
    this.#principals.set(principal.clientId.toLowerCase(), principal);
  }

  expireTokens(): void {
    for (const grant of this.#grants.values()) grant.expiresAt = 0;
  }

  /** What the call's bearer token was issued for, even if it has since expired. */
  grantOf(call: Call): Grant | undefined {
    const token = /^Bearer (.+)$/i.exec(call.headers['authorization'] ?? '')?.[1];
    return token === undefined ? undefined : this.#grants.get(token);
  }

  /** Undefined for a call that is not Entra's. */
  answer(call: Call): Reply | undefined {
    const [tenantId = '', ...rest] = call.segments ?? [];
    switch (`${call.method} ${rest.join('/')}`) {
      case 'GET v2.0/.well-known/openid-configuration':
        // Any tenant is described: MSAL hides the reason for a failure here, but passes on the token endpoint's.
        return describe(`${call.origin}/${tenantId}`);
      case 'POST oauth2/v2.0/token':
        return this.#token(call, tenantId);
      default:
        return undefined;
    }
  }

  #token(call: Call, tenantId: string): Reply {
    const form = new URLSearchParams(call.text);
    const assertion = form.get('client_assertion');
    const kind = assertion === null ? 'secret' : namesCertificate(assertion) ? 'certificate' : 'federated';
    const clientId = form.get('client_id') ?? '';
    const scope = form.get('scope') ?? '';

    const decide = (): Reply => {
      const principal = this.#principals.get(clientId.toLowerCase());
      if (!sameText(tenantId, this.id)) return denial(400, 'invalid_request', 90002, `Tenant '${tenantId}' not found.`);
      if (form.get('grant_type') !== 'client_credentials') {
        return denial(400, 'unsupported_grant_type', 70003, 'The grant type is not supported.');
      }
      if (!principal) return denial(400, 'unauthorized_client', 700016, `Application '${clientId}' was not found.`);
      if (!proves(principal, kind, form, call.origin + call.path)) return WRONG_PROOF[kind];
      if (!scope.includes('/.default'))
        return denial(400, 'invalid_scope', 1002012, 'The scope must end in /.default.');
      return this.#issue(principal, scope, call.origin);
    };

    const reply = decide();
    this.requests.push({ clientId, scope, kind, status: reply.status });
    return reply;
  }

  #issue({ clientId }: Principal, scope: string, origin: string): Reply {
    const expiresAt = Date.now() + this.#lifetimeSeconds * 1000;
    const token = newToken({ origin, tenantId: this.id, clientId, scope, expiresAt });
    this.#grants.set(token, { clientId, scope, expiresAt });
    return { status: 200, body: { token_type: 'Bearer', access_token: token, expires_in: this.#lifetimeSeconds } };
  }
}

function proves(principal: Principal, kind: TokenRequest['kind'], form: URLSearchParams, audience: string): boolean {
  const { clientId, clientSecret, certificate, federatedToken } = principal;
  const assertion = form.get('client_assertion') ?? '';
  switch (kind) {
    case 'secret':
      return form.get('client_secret') === clientSecret;
    case 'federated':
      return assertion === federatedToken;
    case 'certificate':
      return certificate !== undefined && verifyAssertion(assertion, { certificate, clientId, audience });
  }
}

function describe(authority: string): Reply {
  const body = {
    issuer: `${authority}/v2.0`,
    authorization_endpoint: `${authority}/oauth2/v2.0/authorize`,
    token_endpoint: `${authority}/oauth2/v2.0/token`,
    jwks_uri: `${authority}/discovery/v2.0/keys`,
  };
  return { status: 200, body };
}

function denial(status: number, error: string, code: number, message: string): Reply {
  return { status, body: { error, error_description: `AADSTS${code}: ${message}`, error_codes: [code] } };
}
