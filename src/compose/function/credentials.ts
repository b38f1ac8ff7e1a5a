import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ServerCredentials } from '@grpc/grpc-js';
import { decodeText } from '../../json/text.js';
import { messageOf } from '../../kube/errors.js';
import type { FunctionFlags } from './flags.js';

/** Mutual TLS, unless `--insecure` says otherwise. Files that could serve no one fail now, and not at each handshake. */
export function credentialsFor({ insecure, tlsCertsDir: folder }: FunctionFlags): ServerCredentials {
  if (insecure) return ServerCredentials.createInsecure();
  if (!folder) {
    throw new Error('there are no certificates: set --tls-certs-dir or TLS_SERVER_CERTS_DIR, or else give --insecure');
  }
  const authority = readPem(join(folder, 'ca.crt'), (pem) => new X509Certificate(pem));
  const certificate = readPem(join(folder, 'tls.crt'), (pem) => new X509Certificate(pem));
  const key = readPem(join(folder, 'tls.key'), (pem) => createPrivateKey(pem));
  if (!certificate.parsed.checkPrivateKey(key.parsed)) {
    throw new Error(`${join(folder, 'tls.key')} is not the key of the tls.crt beside it: give a pair`);
  }
  const checkClients = true;
  return ServerCredentials.createSsl(
    authority.pem,
    [{ cert_chain: certificate.pem, private_key: key.pem }],
    checkClients,
  );
}

function readPem<T>(file: string, parse: (pem: Buffer) => T): { readonly pem: Buffer; readonly parsed: T } {
  try {
    const pem = Buffer.from(decodeText(readFileSync(file)));
    return { pem, parsed: parse(pem) };
  } catch (cause) {
    throw new Error(`cannot use ${file} (${messageOf(cause)}): the folder needs tls.crt, tls.key and ca.crt, in PEM`, {
      cause,
    });
  }
}
