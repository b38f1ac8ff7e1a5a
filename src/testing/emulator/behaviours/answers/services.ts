import { listAt, textAt, valueAt, without } from '../../json.js';
import { lowerCaseGroupKeyword, type Row } from '../behaviour.js';
import {
  at,
  before,
  drops,
  fills,
  fillsEach,
  guids,
  inProperties,
  maps,
  mapsText,
  now,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';
import { AUDITED, DROPS_NO_IDENTITY, EMPTY_TAGS, LOCATION_AS_SENT, namedWithParent } from './common.js';

const ACCOUNT = 'Microsoft.CognitiveServices/accounts';
const API_MANAGEMENT = 'Microsoft.ApiManagement/service';
const lowerCase = (text: string): string => text.toLowerCase();

export const SERVICES: readonly Row[] = [
  {
    type: 'Microsoft.KeyVault/vaults',
    rewrites: [
      inProperties(
        spells('publicNetworkAccess', 'Enabled Disabled'),
        at('accessPolicies', mapsText('applicationId', lowerCase)),
        at(
          'networkAcls',
          fillsEach('ipRules virtualNetworkRules', []),
          at('virtualNetworkRules', mapsText('id', lowerCaseGroupKeyword)),
        ),
        maps('networkAcls', (rules) => (barsNothing(rules) ? undefined : rules)),
      ),
    ],
  },
  {
    type: 'Microsoft.AppConfiguration/configurationStores',
    rewrites: [
      mapsText('sku.name', lowerCase),
      inProperties(
        stamps('creationDate'),
        fills({ encryption: {}, softDeleteRetentionInDays: 7, enablePurgeProtection: false }),
        since(
          '2024-05-01',
          fills({ dataPlaneProxy: { authenticationMode: 'Local', privateLinkDelegation: 'Disabled' } }),
        ),
        since('2024-06-01', fills({ defaultKeyValueRevisionRetentionPeriodInSeconds: 30 * 86_400 })),
      ),
    ],
  },
  {
    type: ACCOUNT,
    etag: 'strong',
    rewrites: [
      LOCATION_AS_SENT,
      inProperties(
        guids('internalId'),
        stamps('dateCreated'),
        fills({ isMigrated: false, privateEndpointConnections: [], publicNetworkAccess: 'Enabled' }),
      ),
    ],
  },
  {
    type: `${ACCOUNT}/projects`,
    etag: 'strong',
    shown: namedWithParent,
    rewrites: [
      AUDITED,
      fills({ kind: 'AIServices', properties: { isDefault: true } }),
      inProperties(guids('internalId')),
    ],
  },
  {
    type: 'Microsoft.Search/searchServices',
    rewrites: [
      DROPS_NO_IDENTITY,
      inProperties(
        spells('publicNetworkAccess', 'Enabled Disabled'),
        fills({ status: 'running', statusDetails: '', networkRuleSet: { bypass: 'None', ipRules: [] } }),
        fills({ encryptionWithCmk: { enforcement: 'Unspecified', encryptionComplianceStatus: 'Compliant' } }),
        fillsEach('privateEndpointConnections sharedPrivateLinkResources', []),
        since('2023-11-01', fills({ semanticSearch: 'free' })),
        before('2025-02-01', drops('endpoint')),
      ),
    ],
  },
  {
    type: API_MANAGEMENT,
    rewrites: [
      AUDITED,
      EMPTY_TAGS,
      inProperties(
        stamps('createdAtUtc'),
        fills({ disableGateway: false, natGatewayState: 'Disabled', publicNetworkAccess: 'Enabled' }),
      ),
    ],
  },
  {
    type: `${API_MANAGEMENT}/apis`,
    rewrites: [
      inProperties(
        mapsText('path', (path) => path.replace(/^\//, '')),
        when(({ type }) => type === 'http', drops('type')),
        fillsEach(
          'authenticationSettings.oAuth2AuthenticationSettings authenticationSettings.openidAuthenticationSettings',
          [],
        ),
        fills({
          apiRevision: '1',
          isCurrent: true,
          subscriptionKeyParameterNames: { header: 'Ocp-Apim-Subscription-Key', query: 'subscription-key' },
        }),
      ),
    ],
  },
  {
    type: `${API_MANAGEMENT}/namedValues`,
    shown: (value) => (valueAt(value, 'properties.secret') === true ? without(value, ['properties.value']) : value),
    actions: { listValue: { run: (value) => ({ result: { value: textAt(value, 'properties.value') } }) } },
  },
  {
    type: 'Microsoft.Authorization/roleAssignments',
    rewrites: [
      inProperties(
        sets((_grant, { request }) => ({ updatedOn: now(), updatedBy: request.clientId })),
        fills(({ updatedBy }) => ({ createdBy: updatedBy })),
      ),
    ],
  },
];

/** Such rules read as none at all. */
function barsNothing(rules: unknown): boolean {
  return (
    textAt(rules, 'defaultAction') === 'Allow' &&
    [...listAt(rules, 'ipRules'), ...listAt(rules, 'virtualNetworkRules')].length === 0
  );
}
