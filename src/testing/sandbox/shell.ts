import { mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { basename, delimiter, join } from 'node:path';
import { withoutAzure } from './environment.js';
import type { Sandbox } from './index.js';
import { COMMAND } from './provider-process.js';

/** What a shell in a sandbox is given. */
export interface Shell extends Pick<Sandbox, 'cluster' | 'azure' | 'folder'> {
  readonly provider: { readonly logPath: string };
  /** More for PATH, and for the environment. */
  readonly programs?: readonly string[];
  readonly variables?: Readonly<Record<string, string>>;
}

/** The environment in which `kubectl`, `armature` and Azure's SDKs all point at the sandbox. */
export async function sandboxEnvironment(sandbox: Shell, env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const { cluster, azure, folder, provider, programs = [], variables } = sandbox;
  const bin = join(folder, 'bin');
  await mkdir(bin);
  await symlink(cluster.kubectlPath, join(bin, 'kubectl'));
  for (const program of programs) await symlink(program, join(bin, basename(program)));
  // With this very Node, since the one on PATH may be too old.
  const script = `#!/bin/sh\nexec ${quote(process.execPath)} ${quote(COMMAND)} "$@"\n`;
  await writeFile(join(bin, 'armature'), script, { mode: 0o755 });

  const authorities = join(folder, 'ca.pem');
  const trusted = env.NODE_EXTRA_CA_CERTS ? await readFile(env.NODE_EXTRA_CA_CERTS, 'utf8').catch(() => '') : '';
  await writeFile(authorities, `${azure.ca}\n${trusted}`);

  return {
    ...withoutAzure(env),
    PATH: [bin, env.PATH].filter(Boolean).join(delimiter),
    KUBECONFIG: cluster.kubeconfig,
    KUBECACHEDIR: join(folder, 'kubectl-cache'),
    NODE_EXTRA_CA_CERTS: authorities,
    AZURE_TENANT_ID: azure.credentials.tenantId,
    AZURE_CLIENT_ID: azure.credentials.clientId,
    AZURE_CLIENT_SECRET: azure.credentials.clientSecret,
    AZURE_SUBSCRIPTION_ID: azure.credentials.subscriptionId,
    AZURE_AUTHORITY_HOST: azure.url,
    AZURE_RESOURCE_MANAGER_ENDPOINT: azure.url,
    ARMATURE_PROVIDER_LOG: provider.logPath,
    ...variables,
  };
}

function quote(word: string): string {
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
