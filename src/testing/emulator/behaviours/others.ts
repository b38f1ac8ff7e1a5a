import { randomUUID } from 'node:crypto';
import { refusal } from '../http.js';
import { textAt, type Json } from '../json.js';
import {
  BY_BOTH_HEADERS,
  BY_LOCATION,
  hostOf,
  lowerCaseGroupKeyword,
  PROXY,
  type Row,
  type Write,
} from './behaviour.js';
import { newKeys, SHOW_KEYS } from './keys.js';

export const OTHERS: readonly Row[] = [
  {
    type: 'Microsoft.Resources/resourceGroups',
    delete: BY_LOCATION,
    location: 'compact',
    names: { pattern: /^[\p{L}\p{Nd}_().-]{1,90}(?<!\.)$/u, code: 'InvalidResourceGroup' },
  },
  {
    type: 'Microsoft.ManagedIdentity/userAssignedIdentities',
    create: { status: 201, relativeLocation: true },
    state: undefined,
    location: 'compact',
    spellId: lowerCaseGroupKeyword,
    defaults: { tags: {} },
    assigned: ({ tenantId }) => ({
      'properties.tenantId': tenantId,
      'properties.principalId': randomUUID(),
      'properties.clientId': randomUUID(),
    }),
  },
  {
    type: 'Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials',
    ...PROXY,
    check: checkFederation,
  },
  {
    type: 'Microsoft.KubernetesConfiguration/extensions',
    create: { status: 201, poll: ['azure-asyncoperation'], state: 'Creating' },
    delete: BY_BOTH_HEADERS,
    location: 'none',
    blanked: ['properties.configurationProtectedSettings'],
  },
  {
    type: 'Microsoft.ApiManagement/service',
    create: { ...BY_BOTH_HEADERS, status: 201, state: 'Activating' },
    delete: BY_LOCATION,
    location: 'display',
    nameTaken: 'ServiceAlreadyExists',
    assigned: ({ address }) => ({ 'properties.gatewayUrl': `https://${hostOf(address, 'azure-api.net')}` }),
    withheld: ['properties.restore'],
    softDelete: {
      records: 'deletedservices',
      shape: 'bare',
      formerId: 'properties.serviceId',
      days: () => 2,
      recoveredBy: ['properties.restore', true],
      purgedBy: 'DELETE',
      nameHeld: 'ServiceAlreadyExistsInSoftDeletedState',
      notFound: 'ResourceNotFound',
    },
  },
  {
    // Not an Azure type. It gathers rare habits on one resource that needs nothing but a group.
    type: 'Microsoft.Example/keyrings',
    location: 'display',
    spellId: (id) => id.toUpperCase(),
    assigned: () => ({ keys: newKeys('primaryKey', 'secondaryKey') }),
    withheld: ['keys'],
    blanked: ['properties.passphrase'],
    actions: { listKeys: { ...SHOW_KEYS, pattern: BY_LOCATION } },
  },
];

function checkFederation({ sent, peers }: Write): void {
  const same = (other: Json): boolean =>
    ['properties.issuer', 'properties.subject'].every((path) => textAt(other, path) === textAt(sent, path));
  if (peers().some(same)) throw refusal(409, 'Conflict', 'The identity already trusts this issuer and subject.');
}
