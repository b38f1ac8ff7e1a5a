import type { Provider } from '../runtime/controllers.js';
import type { ManagedKind } from '../runtime/kind.js';
import { defaultName } from '../serializers/default-name.js';
import { API_VERSION, ARM_RESOURCE, PROVIDER_NAME } from './api.js';
import { Connector } from './connector.js';

export interface AzureOptions {
  /** How long a deletion waits for a create that Azure never answered. */
  readonly unansweredCreateMs?: number;
}

/** The Azure provider: the ARM client, plugged into the managed reconciler. */
export function azureProvider({ unansweredCreateMs }: AzureOptions = {}): Provider {
  const connector = new Connector(unansweredCreateMs);
  const armResource: ManagedKind = {
    type: ARM_RESOURCE,
    connect: (connection) => connector.connect(connection),
    defaultExternalName: ({ metadata, spec }) =>
      defaultName((spec.forProvider.type as string).replace(/@.*/s, ''), metadata.name),
    references: ['parentId', 'resourceGroupName'].map((path) => ({ path, target: ARM_RESOURCE })),
    valuesRoot: 'body',
    // The client records each create before sending it and knows when a 404 can be believed, so it needs neither guard.
    deterministicName: true,
    gracePeriodMs: 0,
  };
  return { name: PROVIDER_NAME, configApiVersion: API_VERSION, kinds: [armResource] };
}
