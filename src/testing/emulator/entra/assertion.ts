import { constants, createHash, verify, X509Certificate } from 'node:crypto';
import { parseLeniently, textAt, valueAt } from '../json.js';

/** Both kinds of assertion arrive in one field. Only one that a certificate signed carries its thumbprint. */
export function namesCertificate(assertion: string): boolean {
  const header = decodePart(assertion.split('.')[0]);
  return (textAt(header, 'x5t#S256') ?? textAt(header, 'x5t')) !== undefined;
}

/** Whether the holder of `certificate` made this JWT, for this client and token endpoint, and it is still good. */
export function verifyAssertion(
  assertion: string,
  expected: { readonly certificate: string; readonly clientId: string; readonly audience: string },
): boolean {
  const [encodedHeader, encodedClaims, signature = ''] = assertion.split('.');
  const header = decodePart(encodedHeader);
  const claims = decodePart(encodedClaims);
  const { raw, publicKey } = new X509Certificate(expected.certificate);
  const thumbprint = (algorithm: string): string => createHash(algorithm).update(raw).digest('base64url');
  const named = (field: string): string | undefined => textAt(header, field)?.replace(/=+$/, '');
  const padding = textAt(header, 'alg') === 'PS256' ? constants.RSA_PKCS1_PSS_PADDING : constants.RSA_PKCS1_PADDING;
  const signed = Buffer.from(`${encodedHeader}.${encodedClaims}`);

  return (
    (named('x5t#S256') === thumbprint('sha256') || named('x5t') === thumbprint('sha1')) &&
    verify('sha256', signed, { key: publicKey, padding }, Buffer.from(signature, 'base64url')) &&
    textAt(claims, 'iss') === expected.clientId &&
    textAt(claims, 'sub') === expected.clientId &&
    textAt(claims, 'aud') === expected.audience &&
    Number(valueAt(claims, 'exp')) * 1000 > Date.now()
  );
}

function decodePart(part = ''): unknown {
  return parseLeniently(Buffer.from(part, 'base64url').toString());
}
