import { CATALOG, type Catalog } from '../../catalog/catalog.js';
import { API_VERSION, ARM_RESOURCE, PROVIDER_NAME, typeOf } from '../../provider/api.js';
import { baseCrds, kindCrd } from '../../provider/crds.js';
import { selectKinds } from '../../provider/kinds/select.js';
import { configTypes } from '../../runtime/configs/config.js';
import { startControlPlane, type ControlPlane } from '../control-plane/index.js';
import { createWorkspace } from '../control-plane/workspace.js';
import { startEmulator, type Emulator, type EmulatorOptions } from '../emulator/index.js';
import { commonKinds } from './common-kinds.js';
import { startProviderProcess, type ProviderProcess } from './provider-process.js';
import { providerRights } from './rights.js';

export interface SandboxOptions {
  /** Globs over `<plural>.<group>`: the generated kinds whose CRDs are installed. The default is the common ones. */
  readonly kinds?: readonly string[] | undefined;
  /** The default is the built-in one. The provider must be told of any other through `providerArgs`. */
  readonly catalog?: Catalog;
  readonly emulator?: EmulatorOptions;
  /** Flags for `armature run`. */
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

const NAMESPACE = 'crossplane-system';

export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { progress, signal, catalog = CATALOG, providerArgs = [] } = options;
  const cleanups: (() => Promise<void>)[] = [];
  const stop = async (): Promise<void> => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  };
  try {
    const kinds = options.kinds ? selectKinds(catalog.kinds, options.kinds) : commonKinds(catalog);
    const crds = [...baseCrds(), ...kinds.map((kind) => kindCrd(kind, catalog))];
    const cluster = await startControlPlane({ crds, progress, signal });
    cleanups.push(cluster.stop);
    const { folder, remove } = await createWorkspace('sandbox');
    cleanups.push(remove);

    progress?.('Starting the Azure emulator and the provider');
    const azure = await startEmulator(options.emulator);
    cleanups.push(() => azure.close());
    const kubeconfig = await cluster.kubeconfigFor({
      namespace: NAMESPACE,
      name: PROVIDER_NAME,
      rules: providerRights([...Object.values(configTypes(API_VERSION)), ARM_RESOURCE, ...catalog.kinds.map(typeOf)]),
    });
    const startProvider = (...args: readonly string[]): ProviderProcess => {
      const provider = startProviderProcess(kubeconfig, [...providerArgs, ...args], folder);
      cleanups.push(() => provider.stop());
      return provider;
    };
    const provider = startProvider();
    await cluster.apply(...defaultConfig(azure));
    await provider.logged('Started controller', signal);
    return { cluster, azure, provider, folder, startProvider, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function defaultConfig({ url, ca, credentials }: Emulator): object[] {
  const secret = { namespace: NAMESPACE, name: 'azure' };
  return [
    { apiVersion: 'v1', kind: 'Secret', metadata: secret, stringData: { credentials: JSON.stringify(credentials) } },
    {
      apiVersion: API_VERSION,
      kind: 'ClusterProviderConfig',
      metadata: { name: 'default' },
      spec: {
        credentials: { source: 'Secret', secretRef: { ...secret, key: 'credentials' } },
        endpoints: { resourceManager: url, authority: url, caBundle: ca },
      },
    },
  ];
}
