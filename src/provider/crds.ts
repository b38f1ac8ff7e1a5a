import type { Catalog } from '../catalog/catalog.js';
import type { KindSummary } from '../catalog/descriptor.js';
import { placementOf } from '../catalog/twins.js';
import type { JsonObject } from '../json/value.js';
import { managedCrd } from '../runtime/crds/managed.js';
import { referable } from '../runtime/crds/references.js';
import { flag, freeForm, list, object, rules, text, type Schema } from '../runtime/crds/schema.js';
import { ARM_RESOURCE, CATEGORY, typeOf } from './api.js';
import { azureConfigCrds } from './config-crds.js';
import { requiredRules } from './kinds/required-rules.js';
import { atProviderSchema, forProviderSchema, initProviderSchema } from './kinds/schemas.js';

const PATH: Schema = { type: 'string', minLength: 1 };
const AT_PROVIDER = 'The resource as ARM last showed it, without secrets.';

const anyOf = (field: string): string => `(has(self.${field}) || has(self.${field}Ref) || has(self.${field}Selector))`;
const ONE_PLACEMENT = rules([
  `!(${anyOf('parentId')} && ${anyOf('resourceGroupName')})`,
  'place the resource by parentId or by resourceGroupName, not by both',
]);

const ARM_OPTIONS: Schema = object('How the provider treats the resource. Paths lead into the body.', {
  adopt: flag('Take over a resource that already exists. Deleting the object then deletes it.'),
  updateMode: text('Merge, the default, keeps what the spec does not mention. Replace keeps only child resources.', {
    enum: ['Merge', 'Replace'],
  }),
  ignoreChanges: list('Paths that are sent with the create, and afterwards left as Azure has them.', PATH),
  omit: list('Paths that are never sent.', PATH),
  deleteContents: flag('Delete a resource group even if it holds resources, and them with it.'),
  connectionDetails: list(
    'The keys of the connection Secret.',
    object(
      'One key.',
      {
        name: text('The key in the Secret.', { pattern: '^[-._a-zA-Z0-9]+$' }),
        path: text('Where the value is, in the resource or in the result of the action.', { minLength: 1 }),
        action: text('A POST action that only reads, such as listKeys.', { pattern: '^\\w+$' }),
      },
      { required: ['name', 'path'] },
    ),
    { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
  ),
});

/** The CRDs that the provider always needs: its configs, and `ArmResource`. */
export function baseCrds(): JsonObject[] {
  return [...azureConfigCrds(), armResourceCrd()];
}

function armResourceCrd(): JsonObject {
  const fields = {
    type: text('The ARM type and API version, such as Microsoft.Network/virtualNetworks@2024-05-01.'),
    ...referable('parentId', text('The ID of the parent resource or of any scope; / is the tenant.')),
    ...referable('resourceGroupName', text("A resource group in the config's subscription.")),
    body: freeForm("The body of ARM's PUT, as Microsoft's reference describes it."),
  };
  return managedCrd({
    type: ARM_RESOURCE,
    description: 'An Azure resource of any type, at any API version.',
    category: CATEGORY,
    spec: {
      forProvider: object('Its type, where it sits, and its body.', fields, { required: ['type'], ...ONE_PLACEMENT }),
      initProvider: object('What only the create sends.', { body: freeForm('Laid under spec.forProvider.body.') }),
      arm: ARM_OPTIONS,
    },
    atProvider: freeForm(AT_PROVIDER),
  });
}

/** The CRD of a generated kind, with Azure's descriptions where the catalogue has them. */
export function kindCrd(kind: KindSummary, catalog: Catalog): JsonObject {
  const descriptor = catalog.descriptor(kind);
  const prose = catalog.descriptions(kind) ?? {};
  return managedCrd({
    type: typeOf(kind),
    description: [prose[''], `In ARM: ${kind.type}@${kind.apiVersion}.`].filter(Boolean).join('\n'),
    category: CATEGORY,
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
      arm: ARM_OPTIONS,
    },
    specRules: rules(...requiredRules(descriptor.fields)),
    atProvider: { ...atProviderSchema(descriptor, prose), description: AT_PROVIDER },
  });
}
