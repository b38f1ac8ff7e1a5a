import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { KubeConfig, type User } from '@kubernetes/client-node';
import { parseDocument } from 'yaml';
import { decodeText } from '../json/text.js';
import { messageOf } from './errors.js';

/**
 * Finds the cluster: the file at `path`, else the files in `$KUBECONFIG`, else the pod's service account.
 *
 * `~/.kube/config` is never a default. A controller starts writing as soon as it runs, and whichever cluster
 * kubectl happens to point at is no place to do that by accident.
 */
export function loadKubeConfig(path?: string, env: NodeJS.ProcessEnv = process.env, context?: string): KubeConfig {
  if (path) return fromFiles([path], context);

  const listed = (env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  if (listed.length > 0) {
    // As with kubectl, a list may name files that do not exist. If none does, reading them says so.
    const present = listed.filter((file) => existsSync(file));
    return fromFiles(present.length > 0 ? present : listed, context);
  }

  if (!context && env.KUBERNETES_SERVICE_HOST && env.KUBERNETES_SERVICE_PORT) {
    return inCluster(env.KUBERNETES_SERVICE_HOST, env.KUBERNETES_SERVICE_PORT);
  }
  throw new Error(
    'no Kubernetes cluster is configured: give the path of a kubeconfig, set KUBECONFIG, or run in a pod ' +
      '(~/.kube/config is used only if you name it)',
  );
}

/** For a command that only reads. It finds the cluster as kubectl does, `~/.kube/config` included. */
export function loadUserKubeConfig(path: string | undefined, context: string | undefined): KubeConfig {
  const { env } = process;
  const usual = join(homedir(), '.kube', 'config');
  const isInPod = !context && env.KUBERNETES_SERVICE_HOST && env.KUBERNETES_SERVICE_PORT;
  if (path || env.KUBECONFIG) return loadKubeConfig(path, env, context);
  if (existsSync(usual)) return fromFiles([usual], context);
  if (isInPod) return loadKubeConfig();
  throw new Error(`no Kubernetes cluster is configured: there is no ${usual}; give --kubeconfig, or set KUBECONFIG`);
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

function inCluster(host: string, port: string): KubeConfig {
  const config = new KubeConfig();
  const server = `https://${host.includes(':') ? `[${host}]` : host}:${port}`;
  config.loadFromClusterAndUser(
    { name: 'in-cluster', server, caFile: `${SERVICE_ACCOUNT}/ca.crt`, skipTLSVerify: false },
    withTokenFile({ name: 'service-account' }, `${SERVICE_ACCOUNT}/token`),
  );
  return config;
}

/** Merges as kubectl does: the first file to define a name wins, which is also how `KubeConfig` looks names up. */
function fromFiles(files: readonly string[], context?: string): KubeConfig {
  const parts = files.map(readKubeConfig);
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: parts.flatMap((part) => part.clusters),
    users: parts.flatMap((part) => part.users),
    contexts: parts.flatMap((part) => part.contexts),
    currentContext: context || (parts.find((part) => part.currentContext)?.currentContext ?? ''),
  });

  const source = `the kubeconfig ${files.join(delimiter)}`;
  if (context && !config.getContextObject(context)) {
    throw new Error(`${source} has no context ${JSON.stringify(context)}: "kubectl config get-contexts" lists them`);
  }
  if (!config.currentContext) {
    throw new Error(`${source} has no current context: choose one with "kubectl config use-context"`);
  }
  if (!config.getCurrentCluster()) {
    throw new Error(`${source} defines no cluster for its current context "${config.currentContext}"`);
  }
  return config;
}

interface KubeConfigFile {
  readonly users?: readonly { readonly user?: { readonly tokenFile?: string } }[];
}

function readKubeConfig(file: string): KubeConfig {
  try {
    const document = parseDocument(decodeText(readFileSync(file)));
    // A parser's own message quotes the offending line, which may hold a credential.
    const [problem] = document.errors;
    if (problem) throw new Error(`invalid YAML at line ${problem.linePos?.[0].line ?? 1}`);
    const content = (document.toJS() ?? {}) as KubeConfigFile;

    const directory = dirname(resolve(file));
    const config = new KubeConfig();
    config.loadFromString(JSON.stringify(content));
    config.makePathsAbsolute(directory);
    // The library drops the standard `tokenFile` key.
    config.users = config.users.map((user, index) => {
      const tokenFile = content.users?.[index]?.user?.tokenFile;
      return tokenFile ? withTokenFile(user, resolve(directory, tokenFile)) : user;
    });
    return config;
  } catch (error) {
    throw new Error(`cannot load the kubeconfig ${file}: ${messageOf(error)}`, { cause: error });
  }
}

function withTokenFile(user: User, tokenFile: string): User {
  return { ...user, token: undefined, authProvider: { name: 'tokenFile', config: { tokenFile } } };
}
