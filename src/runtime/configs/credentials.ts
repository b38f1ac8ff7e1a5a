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
    // A namespaced config reads its own namespace, whatever it says.
    const namespace = config.metadata.namespace ?? secretRef?.namespace;
    if (!secretRef || !namespace)
      throw new Error('the source Secret needs credentials.secretRef, with a namespace; add it to the config');
    const secret = await kube.get<DataObject>(SECRET, { namespace, name: secretRef.name });
    const described = `the credentials Secret ${namespace}/${secretRef.name}`;
    if (!secret && (secretRef.namespace ?? namespace) !== namespace) {
      throw new Error(`${described} does not exist; create it there, since a ProviderConfig reads no other namespace`);
    }
    return decodeText(Buffer.from(valueIn(secret, described, secretRef.key), 'base64'));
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
