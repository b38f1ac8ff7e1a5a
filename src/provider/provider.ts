import type { Catalog } from '../catalog/catalog.js';
import type { KindSummary } from '../catalog/descriptor.js';
import { forKind } from '../external/arm/typed.js';
import type { Provider } from '../runtime/controllers.js';
import type { ManagedKind } from '../runtime/kind.js';
import type { InputRules } from '../runtime/references/shapes.js';
import { defaultName } from '../serializers/default-name.js';
import { API_VERSION, ARM_RESOURCE, PROVIDER_NAME, typeOf } from './api.js';
import { Connector } from './connector.js';
import { armResourceInputs, inputsOf } from './kinds/inputs.js';

export interface AzureOptions {
  readonly catalog: Catalog;
  /** How long a deletion waits for a create that Azure never answered. */
  readonly unansweredCreateMs?: number;
}

/** The ARM client records each create before sending it and knows when a 404 can be believed, so it needs neither guard. */
const SELF_GUARDED = { deterministicName: true, gracePeriodMs: 0 };

/** The Azure provider: the ARM client, plugged into the managed reconciler for every kind. */
export function azureProvider({ catalog, unansweredCreateMs }: AzureOptions): Provider {
  const connector = new Connector(unansweredCreateMs);
  const armResource: ManagedKind = {
    ...SELF_GUARDED,
    ...armResourceInputs(catalog),
    type: ARM_RESOURCE,
    connect: (connection) => connector.connect(connection),
    defaultExternalName: ({ metadata, spec }) =>
      defaultName((spec.forProvider.type as string).replace(/@.*/s, ''), metadata.name),
  };
  const kinds = [armResource, ...catalog.kinds.map((kind) => generatedKind(kind, catalog, connector))];
  return { name: PROVIDER_NAME, configApiVersion: API_VERSION, kinds };
}

/** Its descriptor is not read until one of its objects is reconciled. */
function generatedKind(kind: KindSummary, catalog: Catalog, connector: Connector): ManagedKind {
  let rules: InputRules | undefined;
  const inputs = (): InputRules => (rules ??= inputsOf(catalog.descriptor(kind), catalog));
  return {
    ...SELF_GUARDED,
    type: typeOf(kind),
    connect: async (connection) => forKind(catalog.descriptor(kind), await connector.connect(connection)),
    defaultExternalName: ({ metadata }) => kind.fixedName ?? defaultName(kind.type, metadata.name),
    get references() {
      return inputs().references;
    },
    get secrets() {
      return inputs().secrets;
    },
  };
}
