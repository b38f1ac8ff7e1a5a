import { dirname, resolve } from 'node:path';
import { CATALOG, type Catalog } from '../../azure/catalog/catalog.js';
import { messageOf } from '../../kube/errors.js';
import type { ResourceType } from '../../kube/objects.js';
import { PROVIDER_NAME } from '../../provider/api.js';
import { accountObjects, type Account } from '../control-plane/account.js';
import { startControlPlane, type ControlPlane } from '../control-plane/index.js';
import { startParts } from '../control-plane/parts.js';
import { createWorkspace } from '../control-plane/workspace.js';
import { SYSTEM_NAMESPACE } from '../crossplane/namespace.js';
import { startEmulator, type Emulator, type EmulatorOptions } from '../emulator/index.js';
import { configObjects } from './config.js';
import { startProviderProcess, type ProviderProcess } from './provider-process.js';
import { providerRights } from './rights.js';
import { watchSource } from './source-watch.js';
import { armatureSubject, programSubject } from './subject.js';

export interface SandboxOptions {
  /** The path of a provider's program, to serve in place of Armature's own. By default all its kinds are installed. */
  readonly program?: string | undefined;
  /** When the code in the folder of `program` changes, install its CRDs anew and restart it. */
  readonly watch?: boolean;
  /** Globs over `<plural>.<group>`: the generated kinds whose CRDs are installed. The default is the common ones. */
  readonly kinds?: readonly string[] | undefined;
  /** The default is the built-in one. The provider must be told of any other through `providerArgs`. */
  readonly catalog?: Catalog;
  readonly emulator?: EmulatorOptions;
  /** Flags for the provider. */
  readonly providerArgs?: readonly string[];
  readonly progress?: (message: string) => void;
  /** Abandons the start. */
  readonly signal?: AbortSignal;
}

/** A real API server, an emulated Azure, and between them the provider, with only the rights that Crossplane grants. */
export interface Sandbox {
  readonly cluster: ControlPlane;
  readonly azure: Emulator;
  /** The one that was started with the sandbox. */
  readonly provider: ProviderProcess;
  /** For files that should go when the sandbox does. */
  readonly folder: string;
  /** Starts another replica, with these flags added. */
  readonly startProvider: (...args: readonly string[]) => ProviderProcess;
  readonly stop: () => Promise<void>;
}

export function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { program, kinds, progress, signal, catalog = CATALOG, providerArgs = [] } = options;
  return startParts(async (defer) => {
    const { command, crds, types, azureConfigs } =
      program === undefined ? armatureSubject(catalog, kinds) : await programSubject(program, kinds, signal);
    const cluster = await startControlPlane({ crds, progress, signal });
    defer(cluster.stop);
    const { folder, remove } = await createWorkspace('sandbox');
    defer(remove);

    progress?.('Starting the Azure emulator and the provider');
    const azure = await startEmulator(options.emulator);
    defer(() => azure.close());
    const kubeconfig = await cluster.kubeconfigFor(accountFor(types));
    const started: ProviderProcess[] = [];
    defer(() => Promise.all(started.map((each) => each.stop())));
    const start = (args: readonly string[], name?: string): ProviderProcess => {
      const provider = startProviderProcess(command, kubeconfig, [...providerArgs, ...args], folder, name);
      started.push(provider);
      return provider;
    };
    const provider = start([]);
    if (azureConfigs) await cluster.apply(...defaultConfig(azure, azureConfigs));
    await provider.logged('Started controller', signal);

    let running = provider;
    async function restart(changed: string): Promise<void> {
      // Code that cannot even print its CRDs leaves the last provider running.
      const next = await programSubject(changed, kinds, signal);
      await cluster.apply(...next.crds, ...accountObjects(accountFor(next.types)));
      await running.stop('SIGTERM');
      running = start([], provider.name);
      await running.logged('Started controller', signal);
      progress?.('Restarted the provider');
    }
    const report = (error: unknown): void => progress?.(`Cannot restart the provider: ${messageOf(error)}`);
    if (options.watch && program) defer(watchSource(dirname(resolve(program)), () => restart(program).catch(report)));
    return { cluster, azure, provider, folder, startProvider: (...args: readonly string[]) => start(args) };
  });
}

function accountFor(types: readonly ResourceType[]): Account {
  return { namespace: SYSTEM_NAMESPACE, name: PROVIDER_NAME, rules: providerRights(types) };
}

export function defaultConfig({ url, ca, credentials }: Emulator, apiVersion: string): object[] {
  return configObjects(apiVersion, credentials, { resourceManager: url, authority: url, caBundle: ca });
}
