import { listAt, textAt, valueAt, without } from '../../json.js';
import { lowerCaseGroupKeyword, type Row } from '../behaviour.js';
import {
  at,
  before,
  drops,
  dropsIf,
  fills,
  fillsEach,
  guids,
  inProperties,
  maps,
  mapsText,
  sets,
  since,
  spells,
  split,
  stamps,
  when,
} from '../rewrites.js';
import { AUDITED, DROPS_NO_IDENTITY, EMPTY_TAGS, LOCATION_AS_SENT, namedWithParent } from './common.js';

const ACCOUNT = 'Microsoft.CognitiveServices/accounts';
const API_MANAGEMENT = 'Microsoft.ApiManagement/service';
const PROTOCOLS_OFF = split(`Protocols.Server.Http2 Security.Protocols.Tls10 Security.Protocols.Tls11
  Security.Backend.Protocols.Ssl30 Security.Backend.Protocols.Tls10 Security.Backend.Protocols.Tls11`);
const RATE_LIMITS = [{ key: 'request', renewalPeriod: 10, count: 1 }];
const lowerCase = (text: string): string => text.toLowerCase();

export const SERVICES: readonly Row[] = [
  {
    type: 'Microsoft.KeyVault/vaults',
    rewrites: [
      inProperties(
        spells('publicNetworkAccess', 'Enabled Disabled'),
        before('2021-06-01', drops('publicNetworkAccess'), dropsIf(90, 'softDeleteRetentionInDays')),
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
        fills({
          capabilities: [{ name: 'VirtualNetworks' }],
          callRateLimit: { rules: [{ key: 'default', renewalPeriod: 1, count: 30 }] },
        }),
      ),
      // The name of each API that its kind offers leads to the one endpoint.
      when(
        ({ kind }) => kind === 'FormRecognizer',
        inProperties(fills(({ endpoint }) => ({ endpoints: { FormRecognizer: endpoint, Container: endpoint } }))),
      ),
    ],
  },
  {
    type: `${ACCOUNT}/deployments`,
    etag: 'strong',
    rewrites: [
      AUDITED,
      since(
        '2024-10-01',
        fills((deployment) => ({ properties: { currentCapacity: valueAt(deployment, 'sku.capacity') } })),
      ),
      inProperties(
        fills({ versionUpgradeOption: 'OnceNewDefaultVersionAvailable', capabilities: { chatCompletion: 'true' } }),
        before('2024-10-01', fills({ ratelimits: RATE_LIMITS })),
        since('2024-10-01', fills({ raiPolicyName: 'Microsoft.DefaultV2', rateLimits: RATE_LIMITS })),
        when(
          ({ model }) => /^gpt-[4-9]/.test(textAt(model, 'name') ?? ''),
          at(
            'capabilities',
            fills({ area: 'US' }),
            fillsEach('assistants jsonSchemaResponse responses agentsV2', 'true'),
          ),
        ),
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
    etag: 'strong',
    rewrites: [
      AUDITED,
      EMPTY_TAGS,
      inProperties(
        stamps('createdAtUtc'),
        fills({ disableGateway: false, natGatewayState: 'Disabled', publicNetworkAccess: 'Enabled' }),
        fills(({ gatewayUrl }) => ({
          apiVersionConstraint: {},
          customProperties: Object.fromEntries(
            PROTOCOLS_OFF.map((name) => [`Microsoft.WindowsAzure.ApiManagement.Gateway.${name}`, 'False']),
          ),
          hostnameConfigurations: [
            { type: 'Proxy', hostName: String(gatewayUrl).replace('https://', ''), certificateSource: 'BuiltIn' },
          ],
          platformVersion: 'stv2',
          targetProvisioningState: '',
        })),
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
    type: `${API_MANAGEMENT}/apis/operations`,
    rewrites: [
      inProperties(
        fillsEach('responses request.headers request.queryParameters request.representations', []),
        at('templateParameters', fills({ values: [] })),
      ),
    ],
  },
  {
    type: `${API_MANAGEMENT}/namedValues`,
    rewrites: [since('2024-05-01', sets({ properties: { provisioningState: 'Succeeded' } }))],
    shown: (value) => (valueAt(value, 'properties.secret') === true ? without(value, ['properties.value']) : value),
    actions: { listValue: { run: (value) => ({ result: { value: textAt(value, 'properties.value') } }) } },
  },
];

/** Such rules read as none at all. */
function barsNothing(rules: unknown): boolean {
  return (
    textAt(rules, 'defaultAction') === 'Allow' &&
    [...listAt(rules, 'ipRules'), ...listAt(rules, 'virtualNetworkRules')].length === 0
  );
}
