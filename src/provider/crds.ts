import type { JsonObject } from '../json/value.js';
import { configCrds } from '../runtime/crds/configs.js';
import { managedCrd } from '../runtime/crds/managed.js';
import { referable } from '../runtime/crds/references.js';
import { flag, freeForm, list, object, rules, text, type Fields, type Schema } from '../runtime/crds/schema.js';
import { API_VERSION, ARM_RESOURCE } from './api.js';

const CATEGORY = 'azure';
const PATH: Schema = { type: 'string', minLength: 1 };

const anyOf = (field: string): string => `(has(self.${field}) || has(self.${field}Ref) || has(self.${field}Selector))`;

const FOR_PROVIDER: Schema = object(
  'The resource: its type, where it sits, and its body.',
  {
    type: text('The ARM type and API version, such as Microsoft.Network/virtualNetworks@2024-05-01.'),
    ...referable('parentId', text('The ID of the parent resource or of any scope; / is the tenant.')),
    ...referable('resourceGroupName', text("A resource group in the config's subscription.")),
    body: freeForm("The body of ARM's PUT, as Microsoft's reference describes it."),
  },
  {
    required: ['type'],
    ...rules([
      `!(${anyOf('parentId')} && ${anyOf('resourceGroupName')})`,
      'place the resource by parentId or by resourceGroupName, not by both',
    ]),
  },
);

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
        action: text('A POST action whose name begins with list, such as listKeys.', { pattern: '^[lL]ist\\w*$' }),
      },
      { required: ['name', 'path'] },
    ),
    { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
  ),
});

const NO_EFFECT = 'Accepted so that configs written for provider-upjet-azure apply. It has no effect.';
const HTTPS: Schema = { pattern: '^https://' };

const CONFIG_SPEC: Fields = {
  subscriptionID: text('Where resources go unless their placement says otherwise. Wins over the credentials.'),
  tenantID: text('The Microsoft Entra tenant. Wins over the credentials.'),
  clientID: text('The application or user-assigned identity. Wins over the credentials.'),
  environment: text('The cloud: public (the default), usgovernment or china.'),
  oidcTokenFilePath: text('For the source OIDCTokenFile. The default is $AZURE_FEDERATED_TOKEN_FILE.'),
  endpoints: object(
    'Another cloud than those that environment names.',
    {
      resourceManager: text('The origin of Azure Resource Manager.', HTTPS),
      authority: text('The origin of the token service.', HTTPS),
      audience: text('Whom tokens are asked for. The default is resourceManager.'),
      caBundle: text("Certificate authorities, in PEM, to trust in place of the system's."),
    },
    { required: ['resourceManager', 'authority'] },
  ),
  msiEndpoint: text("Not supported. Set AZURE_POD_IDENTITY_AUTHORITY_HOST on the provider's pod."),
  storageUseAzureAD: flag(NO_EFFECT),
  features: freeForm(NO_EFFECT),
  reconciliationPolicy: freeForm(NO_EFFECT),
};

const SOURCES = [
  'Secret',
  'Filesystem',
  'Environment',
  'OIDCTokenFile',
  'Upbound',
  'SystemAssignedManagedIdentity',
  'UserAssignedManagedIdentity',
  'None',
];

/** Every CRD of the Azure provider. */
export function azureCrds(): JsonObject[] {
  return [
    ...configCrds({ apiVersion: API_VERSION, category: CATEGORY, sources: SOURCES, spec: CONFIG_SPEC }),
    managedCrd({
      type: ARM_RESOURCE,
      description: 'An Azure resource of any type, at any API version.',
      category: CATEGORY,
      spec: {
        forProvider: FOR_PROVIDER,
        initProvider: object('What only the create sends.', { body: freeForm('Laid under spec.forProvider.body.') }),
        arm: ARM_OPTIONS,
      },
      atProvider: freeForm('The resource as ARM last showed it, without secrets.'),
    }),
  ];
}
