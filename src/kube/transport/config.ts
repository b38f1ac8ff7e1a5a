import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { KubeConfig, type User } from '@kubernetes/client-node';
import { parseDocument } from 'yaml';
import { decodeText } from '../../json/decode.js';
import { messageOf } from '../errors.js';
import { hostAndPort } from '../paths.js';
import type { ExecConfig } from './exec-plugin.js';
import { proxyFor } from './proxy.js';

/**
 * Finds the cluster: the file at `path`, else the files in `$KUBECONFIG`, else the pod's service account.
 *
 * `~/.kube/config` is never a default. A controller starts writing as soon as it runs, and whichever cluster
 * kubectl happens to point at is no place to do that by accident.
 */
export function loadKubeConfig(path?: string, env: NodeJS.ProcessEnv = process.env, context?: string): KubeConfig {
  if (path) return fromFiles([path], env, context);

  const listed = (env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  if (listed.length > 0) {
    // As with kubectl, a list may name files that do not exist. If none does, reading them says so.
    const present = listed.filter((file) => existsSync(file));
    return fromFiles(present.length > 0 ? present : listed, env, context);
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
  if (existsSync(usual)) return fromFiles([usual], env, context);
  if (isInPod) return loadKubeConfig();
  throw new Error(`no Kubernetes cluster is configured: there is no ${usual}; give --kubeconfig, or set KUBECONFIG`);
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

function inCluster(host: string, port: string): KubeConfig {
  const config = new KubeConfig();
  const server = `https://${hostAndPort(host, port)}`;
  config.loadFromClusterAndUser(
    { name: 'in-cluster', server, caFile: `${SERVICE_ACCOUNT}/ca.crt`, skipTLSVerify: false },
    withTokenFile({ name: 'service-account' }, `${SERVICE_ACCOUNT}/token`),
  );
  return config;
}

/** Merges as kubectl does: the first file to define a name wins, which is also how `KubeConfig` looks names up. */
function fromFiles(files: readonly string[], env: NodeJS.ProcessEnv, context?: string): KubeConfig {
  const parts = files.map(readKubeConfig);
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: parts
      .flatMap((part) => part.clusters)
      .map((each) => ({ ...each, proxyUrl: each.proxyUrl || proxyFor(each.server, env) })),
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
    throw new Error(
      `${source} defines no cluster with a server for its current context "${config.currentContext}"; correct it, or choose another`,
    );
  }
  return config;
}

interface KubeConfigFile {
  readonly users?: readonly ({ readonly name?: string; readonly user?: { readonly tokenFile?: string } } | null)[];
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
    // As with kubectl, a broken entry matters only if it is the one in use.
    config.loadFromString(JSON.stringify(content), { onInvalidEntry: 'filter' });
    config.makePathsAbsolute(directory);
    // The library drops the standard `tokenFile` key.
    config.users = config.users.map((user) => {
      const tokenFile = content.users?.find((each) => each?.name === user.name)?.user?.tokenFile;
      return tokenFile ? withTokenFile(user, resolve(directory, tokenFile)) : withAbsoluteCommand(user, directory);
    });
    return config;
  } catch (error) {
    throw new Error(`cannot load the kubeconfig ${file}: ${messageOf(error)}`, { cause: error });
  }
}

function withTokenFile(user: User, tokenFile: string): User {
  return { ...user, token: undefined, authProvider: { name: 'tokenFile', config: { tokenFile } } };
}

/** A plugin's command is looked up on `PATH`, unless it has a slash: then it is relative to the kubeconfig. */
function withAbsoluteCommand(user: User, directory: string): User {
  const exec = user.exec as Partial<ExecConfig> | undefined;
  return exec?.command?.includes('/')
    ? { ...user, exec: { ...exec, command: resolve(directory, exec.command) } }
    : user;
}
