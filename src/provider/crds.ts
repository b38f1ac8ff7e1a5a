import type { Catalog } from '../azure/catalog/catalog.js';
import type { KindSummary } from '../azure/catalog/descriptor.js';
import { placementOf } from '../azure/catalog/reference-fields.js';
import type { JsonObject } from '../json/value.js';
import { configCrds } from '../runtime/crds/configs.js';
import { managedCrd, type KindSchema } from '../runtime/crds/managed.js';
import { referable } from '../runtime/crds/references.js';
import { freeForm, object, rules, text } from '../runtime/crds/schema.js';
import { actionSchema } from './action.js';
import { API_VERSION, ARM_ACTION, ARM_RESOURCE, CATEGORY, typeOf } from './api.js';
import { armOptions } from './arm-options.js';
import { CONFIG_SPEC, SOURCES } from './config-crds.js';
import { requiredRules } from './kinds/required-rules.js';
import { atProviderSchema, forProviderSchema, initProviderSchema } from './kinds/schemas.js';

const AT_PROVIDER = 'The resource as ARM last showed it, without secrets.';

const anyOf = (field: string): string => `(has(self.${field}) || has(self.${field}Ref) || has(self.${field}Selector))`;
const ONE_PLACEMENT = rules([
  `!(${anyOf('parentId')} && ${anyOf('resourceGroupName')})`,
  'place the resource by parentId or by resourceGroupName, not by both',
]);

/** The CRDs that the provider always needs: its configs, `ArmResource` and `ArmAction`. */
export function baseCrds(): JsonObject[] {
  const configs = configCrds({ apiVersion: API_VERSION, category: CATEGORY, sources: SOURCES, spec: CONFIG_SPEC });
  return [
    ...configs,
    managedCrd({ type: ARM_RESOURCE, category: CATEGORY, ...armResourceSchema() }),
    managedCrd({ type: ARM_ACTION, category: CATEGORY, ...actionSchema() }),
  ];
}

/** The CRD of a generated kind. */
export function kindCrd(kind: KindSummary, catalog: Catalog): JsonObject {
  return managedCrd({ type: typeOf(kind), category: CATEGORY, ...kindSchema(kind, catalog) });
}

export function armResourceSchema(): KindSchema {
  const fields = {
    type: text('The ARM type and API version, such as Microsoft.Network/virtualNetworks@2024-05-01.'),
    ...referable('parentId', text('The ID of the parent resource or of any scope; / is the tenant.')),
    ...referable('resourceGroupName', text("A resource group in the config's subscription.")),
    body: freeForm("The body of ARM's PUT, as Microsoft's reference describes it."),
  };
  return {
    description: 'An Azure resource of any type, at any API version.',
    spec: {
      forProvider: object('Its type, where it sits, and its body.', fields, { required: ['type'], ...ONE_PLACEMENT }),
      initProvider: object('What only the create sends.', { body: freeForm('Laid under spec.forProvider.body.') }),
      arm: armOptions(),
    },
    atProvider: freeForm(AT_PROVIDER),
  };
}

/** With Azure's descriptions, where the catalogue has them. */
export function kindSchema(kind: KindSummary, catalog: Catalog): KindSchema {
  const descriptor = catalog.descriptor(kind);
  const prose = catalog.descriptions(kind) ?? {};
  const versions = descriptor.versions?.map(({ apiVersion }) => apiVersion);
  return {
    description: [prose[''], `In ARM: ${kind.type}@${versions?.join(' or ') ?? kind.apiVersion}.`]
      .filter(Boolean)
      .join('\n'),
    spec: {
      forProvider: {
        ...forProviderSchema(descriptor, prose, catalog),
        description: "Where the resource sits, and ARM's own body.",
        ...(placementOf(descriptor).resourceGroupName && ONE_PLACEMENT),
      },
      initProvider: {
        ...initProviderSchema(descriptor),
        description: 'Fields of forProvider that only the create sends.',
      },
      arm: armOptions(versions),
    },
    specRules: rules(...requiredRules(descriptor.fields)),
    atProvider: { ...atProviderSchema(descriptor, prose), description: AT_PROVIDER },
  };
}
