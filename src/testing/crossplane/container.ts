/** Turns a Deployment's pod template into the files, environment and command of one pod. */
import { mkdtemp, readlink } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { V1EnvVar, V1Volume } from '../../kube/built-in.js';
import type { KubeClient } from '../../kube/client.js';
import { writeFiles, type Files } from '../../build/packaging/files.js';
import type { ControlPlane } from '../control-plane/index.js';
import { portOf, type Deployment } from './deployment.js';
import { withEnvironment, type PodOptions } from './network.js';
import type { Registry } from './registry.js';

/** What a kubelet has to hand. */
export interface Node {
  readonly cluster: ControlPlane;
  readonly kube: KubeClient;
  readonly registry: Registry;
  readonly folder: string;
  /** What a pod that asks for Azure's workload identity finds in its token file. */
  readonly federatedToken: string;
}

/** A Secret or a ConfigMap. */
type Source = { readonly name?: string; readonly optional?: boolean };
type Read = (kind: 'Secret' | 'ConfigMap', source: Source) => Promise<Files>;

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
const AZURE_TOKENS = '/var/run/secrets/azure/tokens';

export async function podFor({ metadata, spec }: Deployment, node: Node): Promise<PodOptions> {
  const { name, namespace = '' } = metadata;
  const { metadata: podMetadata, spec: pod } = spec.template;
  const [container] = pod.containers;
  if (pod.containers.length + (pod.initContainers?.length ?? 0) > 1)
    throw new Error('the sandbox runs one container in a pod: leave the others out');

  const read: Read = (kind, source) => readData(node.kube, kind, namespace, source);
  const account = pod.serviceAccountName ?? 'default';
  const token = await node.cluster.kubectl(['create', 'token', account, `--namespace=${namespace}`, '--duration=168h']);
  const mounts = await mount(SERVICE_ACCOUNT, filesOf({ token: token.trim(), namespace, 'ca.crt': node.cluster.ca }));
  // On AKS, a webhook adds this.
  if (podMetadata.labels?.['azure.workload.identity/use'] === 'true') {
    mounts.push(...(await mount(AZURE_TOKENS, filesOf({ 'azure-identity-token': node.federatedToken }))));
  }
  for (const { name: volumeName, mountPath, subPath } of container.volumeMounts ?? []) {
    const volume = pod.volumes?.find((each) => each.name === volumeName) ?? { name: volumeName };
    if (volume.emptyDir) mounts.push({ at: mountPath, flags: ['--tmpfs'] });
    else mounts.push(...(await mount(mountPath, await contentsOf(volume, read), subPath)));
  }

  async function mount(at: string, files: Files, subPath = ''): Promise<{ at: string; flags: string[] }[]> {
    const folder = await mkdtemp(join(node.folder, 'volume-'));
    await writeFiles(folder, files);
    return [{ at, flags: ['--ro-bind', join(folder, subPath)] }];
  }

  const { root, settings } = await node.registry.unpack(container.image ?? '');
  const { hostname, port } = new URL(node.cluster.server);
  const env: Record<string, string> = { KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port };
  for (const entry of settings.Env ?? []) env[entry.replace(/=.*/s, '')] = entry.replace(/^[^=]*=/, '');
  for (const { prefix = '', secretRef, configMapRef } of container.envFrom ?? []) {
    const data = secretRef ? await read('Secret', secretRef) : configMapRef && (await read('ConfigMap', configMapRef));
    for (const [key, value] of data ?? []) env[prefix + key] = String(value);
  }
  const fields = new Map([
    ['metadata.name', name],
    ['metadata.namespace', namespace],
    ['spec.serviceAccountName', account],
    ...Object.entries(podMetadata.labels ?? {}).map(([key, value]) => [`metadata.labels['${key}']`, value] as const),
  ]);
  for (const variable of container.env ?? []) {
    const value = await valueOf(variable, fields, read);
    if (value !== undefined) env[variable.name] = value;
  }

  const {
    runAsUser = 0,
    runAsGroup = 0,
    ...security
  } = Object.assign({}, pod.securityContext, container.securityContext);
  const flags = ['--bind', root, '/', '--proc', '/proc', '--dev', '/dev'];
  if (!security.readOnlyRootFilesystem) flags.push('--tmpfs', '/tmp');
  for (const each of mounts) flags.push(...each.flags, await resolveIn(root, each.at));
  flags.push('--remount-ro', '/', '--uid', `${runAsUser}`, '--gid', `${runAsGroup}`);
  flags.push('--chdir', container.workingDir || settings.WorkingDir || '/', ...withEnvironment(env));

  const probed = container.readinessProbe?.httpGet?.port;
  const ports = [...(container.ports ?? []).map((each) => each.containerPort), probed && portOf(container, probed)];
  const args = container.args ?? (container.command ? [] : (settings.Cmd ?? []));
  return {
    name,
    ports: ports.filter((each) => typeof each === 'number'),
    container: flags,
    command: [...(container.command ?? settings.Entrypoint ?? []), ...args],
  };
}

function filesOf(texts: Readonly<Record<string, string>>, encoding?: BufferEncoding): Files {
  return new Map(Object.entries(texts).map(([key, text]) => [key, Buffer.from(text, encoding)]));
}

export async function readData(
  kube: KubeClient,
  kind: string,
  namespace: string,
  { name = '', optional }: Source,
): Promise<Files> {
  const type = { apiVersion: 'v1', kind, plural: `${kind.toLowerCase()}s` };
  const object = await kube.get<{ data?: Record<string, string> }>(type, { namespace, name });
  if (!object && !optional) throw new Error(`there is no ${kind} ${namespace}/${name}`);
  return filesOf(object?.data ?? {}, kind === 'Secret' ? 'base64' : 'utf8');
}

async function contentsOf({ name, secret, configMap }: V1Volume, read: Read): Promise<Files> {
  const source = secret ? { name: secret.secretName, items: secret.items, optional: secret.optional } : configMap;
  if (!source) throw new Error(`the sandbox mounts Secrets, ConfigMaps and emptyDir, and the volume ${name} is none`);
  const data = await read(secret ? 'Secret' : 'ConfigMap', source);
  if (!source.items) return data;
  const missing = source.items.find(({ key }) => !data.has(key));
  if (missing && !source.optional) throw new Error(`${source.name} has no key ${missing.key}`);
  return new Map(source.items.flatMap(({ key, path }) => (data.has(key) ? [[path, data.get(key) as Buffer]] : [])));
}

async function valueOf(
  { name, value = '', valueFrom }: V1EnvVar,
  fields: ReadonlyMap<string, string>,
  read: Read,
): Promise<string | undefined> {
  if (!valueFrom) return value;
  const { fieldRef, secretKeyRef, configMapKeyRef } = valueFrom;
  const source = secretKeyRef ?? configMapKeyRef;
  const found = source
    ? (await read(secretKeyRef ? 'Secret' : 'ConfigMap', source)).get(source.key)?.toString()
    : fields.get(fieldRef?.fieldPath ?? '');
  if (found === undefined && !source?.optional) throw new Error(`the sandbox finds no value for the variable ${name}`);
  return found;
}

/** Follows the image's own links, such as /var/run, which bwrap would follow out of the image. */
async function resolveIn(root: string, path: string): Promise<string> {
  let resolved = '/';
  for (const step of path.split('/')) {
    resolved = posix.resolve(resolved, await readlink(join(root, resolved, step)).catch(() => step));
  }
  return resolved;
}
