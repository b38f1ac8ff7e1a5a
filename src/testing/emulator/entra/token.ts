import { createHash, randomBytes } from 'node:crypto';

interface Issue {
  readonly origin: string;
  readonly tenantId: string;
  readonly clientId: string;
  readonly scope: string;
  readonly expiresAt: number;
}

/** A JWT, since clients read from its claims who they are. The signature is random, and makes the token unguessable. */
export function newToken({ origin, tenantId, clientId, scope, expiresAt }: Issue): string {
  const objectId = objectIdOf(clientId);
  const claims = {
    aud: /(\S*)\/\.default/.exec(scope)?.[1],
    iss: `${origin}/${tenantId}/`,
    iat: Math.floor(Date.now() / 1000),
    exp: Math.floor(expiresAt / 1000),
    appid: clientId,
    idtyp: 'app',
    oid: objectId,
    sub: objectId,
    tid: tenantId,
    ver: '1.0',
  };
  const parts = [JSON.stringify({ typ: 'JWT', alg: 'RS256' }), JSON.stringify(claims), randomBytes(48)];
  return parts.map((part) => Buffer.from(part).toString('base64url')).join('.');
}

/** The ID of the application's service principal, which is never its client ID. */
function objectIdOf(clientId: string): string {
  const hex = createHash('sha256').update(clientId.toLowerCase()).digest('hex');
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}
