import { constants, readFile } from 'node:fs/promises';
import { decodeText } from '../../json/decode.js';
import { messageOf } from '../../kube/errors.js';
import type { KubeApi } from '../cluster.js';
import { SECRET, valueIn, type DataObject } from '../secrets.js';
import type { ProviderConfig } from './config.js';

/** The error for a namespaced config that asks for something of the provider's pod. */
export function forClusterConfigsOnly(what: string): Error {
  return new Error(
    `${what} is for a ClusterProviderConfig only, because anyone who can edit a namespace can write a ProviderConfig. ` +
      'Use a ClusterProviderConfig, or start the provider with --trust-namespaced-configs',
  );
}

export async function readCredentials(
  kube: Pick<KubeApi, 'get'>,
  config: ProviderConfig,
  trusted: boolean,
): Promise<string> {
  const { source, secretRef, env, fs } = config.spec.credentials;
  if (source === 'None') return '';
  if (source === 'Secret') {
    const { secret, described } = await secretOf(kube, config, 'secretRef');
    return textOf(valueIn(secret, described, secretRef?.key ?? ''));
  }
  if (source === 'ConnectionSecret') {
    const { data = {} } = (await secretOf(kube, config, 'connectionSecretRef')).secret;
    return JSON.stringify(Object.fromEntries(Object.entries(data).map(([key, value]) => [key, textOf(value)])));
  }
  if (!trusted) throw forClusterConfigsOnly(`the credentials source ${source}`);
  if (source === 'Filesystem') {
    if (!fs) throw new Error('the source Filesystem needs credentials.fs.path; add it to the config');
    // Opening a pipe that nobody writes to would hold one of Node's four I/O threads for good, at each retry.
    return readFile(fs.path, { flag: constants.O_RDONLY | constants.O_NONBLOCK }).then(decodeText, (cause: unknown) => {
      throw new Error(
        `cannot read the credentials: ${messageOf(cause)}; mount the file, or correct credentials.fs.path`,
        { cause },
      );
    });
  }
  if (source === 'Environment') {
    const value = env && process.env[env.name];
    if (value) return value;
    throw new Error("the source Environment needs credentials.env.name, set to a variable of the provider's pod");
  }
  throw new Error(`the credentials source ${source} holds nothing to read; choose another`);
}

async function secretOf(
  kube: Pick<KubeApi, 'get'>,
  { metadata, spec: { credentials } }: ProviderConfig,
  field: 'secretRef' | 'connectionSecretRef',
): Promise<{ secret: DataObject; described: string }> {
  const reference = credentials[field];
  // A namespaced config reads its own namespace, whatever it says.
  const namespace = metadata.namespace ?? reference?.namespace;
  if (!reference || !namespace) {
    throw new Error(
      `the source ${credentials.source} needs credentials.${field}, with a namespace; add it to the config`,
    );
  }
  const secret = await kube.get<DataObject>(SECRET, { namespace, name: reference.name });
  const described = `the credentials Secret ${namespace}/${reference.name}`;
  if (secret) return { secret, described };
  const isElsewhere = (reference.namespace ?? namespace) !== namespace;
  const remedy = isElsewhere ? ' there, since a ProviderConfig reads no other namespace' : ', or correct the reference';
  throw new Error(`${described} does not exist; create it${remedy}`);
}

function textOf(base64: string): string {
  return decodeText(Buffer.from(base64, 'base64'));
}
