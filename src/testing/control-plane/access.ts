import { get } from 'node:https';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';

/** How to reach an API server, and as whom. Certificates and keys are in PEM. */
export interface Access {
  readonly server: string;
  readonly ca: string;
  readonly user: { readonly token: string } | { readonly cert: string; readonly key: string };
}

const REQUEST_LIMIT_MS = 5_000;

/** Writes out a kubeconfig that needs no other file. */
export function toKubeconfig({ server, ca, user }: Access): string {
  const name = 'armature';
  const credentials =
    'token' in user ? user : { 'client-certificate-data': encode(user.cert), 'client-key-data': encode(user.key) };
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster: { server, 'certificate-authority-data': encode(ca) } }],
    users: [{ name, user: credentials }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    'current-context': name,
  };
  return `${JSON.stringify(config, undefined, 2)}\n`;
}

type Fields = Partial<Record<string, string>>;

/** Reads a kubeconfig with one cluster and one user, whose credentials are inline, as kind writes it. */
export function fromKubeconfig(kubeconfig: string): Access {
  const config = parse(kubeconfig) as { clusters?: { cluster?: Fields }[]; users?: { user?: Fields }[] } | null;
  const fields = { ...config?.clusters?.[0]?.cluster, ...config?.users?.[0]?.user };
  const field = (name: string): string => {
    const value = fields[name];
    if (value === undefined) throw new Error(`The cluster's kubeconfig has no ${name}.`);
    return value;
  };
  return {
    server: field('server'),
    ca: decode(field('certificate-authority-data')),
    user: fields.token
      ? { token: fields.token }
      : { cert: decode(field('client-certificate-data')), key: decode(field('client-key-data')) },
  };
}

/** GETs a path, and rejects unless the answer is 200. Polling through kubectl would starve a server that is booting. */
export function read({ server, ca, user }: Access, path: string, limitMs = REQUEST_LIMIT_MS): Promise<string> {
  const credentials = 'token' in user ? { headers: { authorization: `Bearer ${user.token}` } } : user;
  const options = { ca, ...credentials, agent: false, signal: AbortSignal.timeout(limitMs) };
  return new Promise((resolve, reject) => {
    get(`${server}${path}`, options, (response) => {
      text(response).then((body) => {
        if (response.statusCode === 200) resolve(body);
        else reject(new Error(`GET ${path} answered ${response.statusCode}: ${body}`));
      }, reject);
    }).on('error', reject);
  });
}

function encode(pem: string): string {
  return Buffer.from(pem).toString('base64');
}

function decode(base64: string): string {
  return Buffer.from(base64, 'base64').toString();
}
