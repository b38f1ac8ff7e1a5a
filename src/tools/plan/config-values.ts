import type { ConfigValues } from '../../external/arm/wanted.js';
import { API_VERSION } from '../../provider/api.js';
import { parseServicePrincipals } from '../../provider/service-principal.js';
import { checkUsable, configTypes, type ProviderConfig } from '../../runtime/configs/config.js';
import { readCredentials } from '../../runtime/configs/credentials.js';
import type { ManagedResource } from '../../runtime/resource.js';
import { SECRET } from '../../runtime/secrets.js';
import type { PlannedCluster } from './planned-cluster.js';

/** What stands in for a config that cannot be seen. */
export interface Defaults {
  readonly subscriptionId: () => string;
  readonly ownerId: string | undefined;
}

type AzureConfig = ProviderConfig & { readonly spec: { readonly subscriptionID?: string; readonly ownerId?: string } };

const TYPES = configTypes(API_VERSION);

/** The subscription and the owner ID that an object's config gives it. Its credentials and endpoints are never used. */
export async function configValuesOf(
  resource: ManagedResource,
  planned: PlannedCluster,
  defaults: Defaults,
): Promise<ConfigValues> {
  const { kind, name } = resource.spec.providerConfigRef;
  const { namespace } = resource.metadata;
  const { object: config, blind } = await (kind === TYPES.namespaced.kind
    ? planned.look<AzureConfig>(TYPES.namespaced, { namespace, name })
    : planned.look<AzureConfig>(TYPES.cluster, { name }));

  if (!config && blind) return { subscriptionId: defaults.subscriptionId(), ownerId: defaults.ownerId };
  checkUsable(config, resource);
  const subscriptionId = config.spec.subscriptionID?.trim() || (await subscriptionInSecret(config, planned));
  return { subscriptionId: subscriptionId ?? defaults.subscriptionId(), ownerId: config.spec.ownerId };
}

/** Other sources lie in the provider's pod, and must not be looked for on this machine. */
async function subscriptionInSecret(config: AzureConfig, planned: PlannedCluster): Promise<string | undefined> {
  const { source, secretRef } = config.spec.credentials;
  if (source !== 'Secret' || !secretRef) return undefined;
  const namespace = config.metadata.namespace ?? secretRef.namespace;
  const { object, blind } = await planned.look(SECRET, { namespace, name: secretRef.name });
  if (!object && blind) return undefined;
  return parseServicePrincipals(await readCredentials(planned, config, false))[0]?.subscriptionId;
}
