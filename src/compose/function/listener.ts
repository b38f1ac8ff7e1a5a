import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer, type TLSSocket } from 'node:tls';
import { decodeText } from '../../json/decode.js';
import { messageOf } from '../../kube/errors.js';
import type { FunctionFlags } from './flags.js';

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
const CLIENT_AUTH = '1.3.6.1.5.5.7.3.2';

/**
 * A server that passes on the connections of those who may call: by mutual TLS, unless `--insecure` says otherwise.
 * Files that could serve no one fail now, and not at each handshake.
 */
export function createListener(
  { insecure, tlsCertsDir: folder }: FunctionFlags,
  accept: (client: Socket) => void,
): Server {
  if (insecure) return createServer({ noDelay: true }, accept);
  if (!folder) {
    throw new Error('there are no certificates: set --tls-certs-dir or TLS_SERVER_CERTS_DIR, or else give --insecure');
  }
  const ca = readPem(join(folder, 'ca.crt'), (pem) =>
    (pem.match(CERTIFICATE) ?? [pem]).map((each) => new X509Certificate(each)),
  );
  const cert = readPem(join(folder, 'tls.crt'), (pem) => new X509Certificate(pem));
  const key = readPem(join(folder, 'tls.key'), (pem) => createPrivateKey(pem));
  if (!cert.parsed.checkPrivateKey(key.parsed)) {
    throw new Error(`${join(folder, 'tls.key')} is not the key of the tls.crt beside it: give a pair`);
  }
  const files = { ca: ca.pem, cert: cert.pem, key: key.pem };
  const options = { ...files, ALPNProtocols: ['h2'], noDelay: true, requestCert: true, rejectUnauthorized: false };
  return createTlsServer(options, (client) => (isTrusted(client, ca.parsed) ? accept(client) : client.destroy()));
}

/**
 * Crossplane gives its CA and its client's certificate the same subject, and no key IDs. OpenSSL then takes the client's
 * for self-signed, and never tries the CA's key. So that one verdict is checked again here.
 */
function isTrusted(client: TLSSocket, authorities: readonly X509Certificate[]): boolean {
  const certificate = client.getPeerX509Certificate();
  // A resumed session is `authorized` even if it began with no certificate.
  if (!certificate) return false;
  if (client.authorized) return true;
  return (
    String(client.authorizationError) === 'DEPTH_ZERO_SELF_SIGNED_CERT' &&
    isCurrent(certificate) &&
    (certificate.keyUsage?.includes(CLIENT_AUTH) ?? true) &&
    authorities.some((authority) => authority.ca && isCurrent(authority) && certificate.verify(authority.publicKey))
  );
}

function isCurrent({ validFromDate, validToDate }: X509Certificate): boolean {
  return validFromDate.getTime() <= Date.now() && Date.now() <= validToDate.getTime();
}

function readPem<T>(file: string, parse: (pem: string) => T): { readonly pem: string; readonly parsed: T } {
  try {
    const pem = decodeText(readFileSync(file));
    return { pem, parsed: parse(pem) };
  } catch (cause) {
    throw new Error(`cannot use ${file} (${messageOf(cause)}): the folder needs tls.crt, tls.key and ca.crt, in PEM`, {
      cause,
    });
  }
}
