import { flag, freeForm, object, text, type Fields, type Schema } from '../runtime/crds/schema.js';

const NO_EFFECT = 'Accepted so that configs written for provider-upjet-azure apply. It has no effect.';
const HTTPS: Schema = { pattern: '^https://' };
const OWNER_ID: Schema = { pattern: '^[a-zA-Z0-9][-._a-zA-Z0-9]{0,62}$' };

export const CONFIG_SPEC: Fields = {
  subscriptionID: text('Where resources go unless their placement says otherwise. Wins over the credentials.'),
  tenantID: text('The Microsoft Entra tenant. Wins over the credentials.'),
  auxiliaryTenantIDs: {
    description: 'Other tenants, whose resources a spec may name. The application must be known in each.',
    type: 'array',
    maxItems: 3,
    items: { type: 'string' },
  },
  clientID: text('The application or user-assigned identity. Wins over the credentials.'),
  environment: text('The cloud: public (the default), usgovernment or china.'),
  ownerId: text(
    'Marks resources in Azure as managed from here, so that a rebuilt cluster finds them and others keep off.',
    OWNER_ID,
  ),
  handOverTo: text(
    "Another control plane's ownerId. Each resource is tagged for it, and none is created or deleted.",
    OWNER_ID,
  ),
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

export const SOURCES = [
  'Secret',
  'Filesystem',
  'Environment',
  'OIDCTokenFile',
  'Upbound',
  'SystemAssignedManagedIdentity',
  'UserAssignedManagedIdentity',
  'None',
];
