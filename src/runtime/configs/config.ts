import type { KubeObject, ResourceType } from '../../kube/objects.js';
import type { Condition } from '../conditions.js';
import { isVisibleFrom, namespaceOf, type ConfigReference, type ManagedResource } from '../resource.js';
import { SHARED_WITH } from '../wire.js';

export interface Credentials {
  readonly source: string;
  readonly secretRef?: { readonly name: string; readonly namespace?: string; readonly key: string };
  readonly connectionSecretRef?: { readonly name: string; readonly namespace?: string };
  readonly env?: { readonly name: string };
  readonly fs?: { readonly path: string };
}

/** A `ProviderConfig` or a `ClusterProviderConfig`. The rest of its spec is the provider's own. */
export interface ProviderConfig extends KubeObject {
  readonly spec: { readonly credentials: Credentials; readonly freeze?: boolean };
  readonly status?: { readonly conditions?: readonly Condition[]; readonly users?: number };
}

export interface Usage extends KubeObject {
  readonly providerConfigRef: ConfigReference;
  /** Not kept in the cache. */
  readonly resourceRef?: { readonly apiVersion: string; readonly kind: string; readonly name: string };
}

export type ConfigTypes = {
  readonly namespaced: ResourceType;
  readonly cluster: ResourceType;
  /** Namespaced, and used for both kinds of config. */
  readonly usage: ResourceType;
};

export function configTypes(apiVersion: string): ConfigTypes {
  const type = (kind: string): ResourceType => ({ apiVersion, kind, plural: `${kind.toLowerCase()}s` });
  return {
    namespaced: type('ProviderConfig'),
    cluster: type('ClusterProviderConfig'),
    usage: type('ProviderConfigUsage'),
  };
}

/** Tells the config that `reference` means, seen from `namespace`, from all others. Also fit for messages. */
export function configId({ kind, name }: ConfigReference, namespace: string | undefined): string {
  return kind === 'ProviderConfig' ? `${kind} ${namespace}/${name}` : `${kind} ${name}`;
}

/** Throws unless `config`, which is what the object's reference leads to, exists and serves its namespace. */
export function checkUsable(config: ProviderConfig | undefined, resource: ManagedResource): asserts config {
  const { providerConfigRef: reference } = resource.spec;
  const namespace = namespaceOf(resource);
  if (!config) {
    throw new Error(`${configId(reference, namespace)} does not exist; create it, or correct spec.providerConfigRef`);
  }
  if (!serves(config, namespace)) {
    throw new Error(
      `${configId(reference, namespace)} does not serve this namespace; have an administrator add ${namespace} to its ` +
        `annotation ${SHARED_WITH}, or correct spec.providerConfigRef`,
    );
  }
}

/** As in Crossplane, a cluster config serves every namespace, unless it says otherwise. Even an empty list says so. */
export function serves(config: ProviderConfig, namespace: string): boolean {
  return config.metadata.annotations?.[SHARED_WITH] === undefined || isVisibleFrom(config, namespace);
}

export interface OpenedConfig {
  readonly config: ProviderConfig;
  /** The config may use what belongs to the provider's pod: its identity, its files, and its reach on the network. */
  readonly trusted: boolean;
  /** The text that `spec.credentials` points to, for the sources `Secret`, `Environment` and `Filesystem`. */
  readonly readCredentials: () => Promise<string>;
}
