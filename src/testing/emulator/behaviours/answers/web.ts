import { listAt, sameText, textAt, valueAt, type Json } from '../../json.js';
import { regionOf } from '../../locations.js';
import { rowsFor, type Context, type Row } from '../behaviour.js';
import {
  at,
  before,
  drops,
  fills,
  fillsEach,
  inProperties,
  inTurn,
  mapsText,
  now,
  sets,
  since,
  stamps,
  when,
} from '../rewrites.js';
import { RESPELLS_IDENTITIES } from './common.js';

const STAMP = 'waws-emulated-001';
const ADDRESS = '203.0.113.10';
const ADDRESS_V6 = '2001:db8::10';
const TAGS_TWICE = inTurn(
  drops('properties.tags'),
  when(
    ({ tags }) => Object.keys(tags ?? {}).length > 0,
    sets(({ tags }) => ({ properties: { tags } })),
  ),
);

export const WEB: readonly Row[] = [
  {
    type: 'Microsoft.Web/serverfarms',
    rewrites: [
      fills({ kind: 'app' }),
      TAGS_TWICE,
      when(({ sku }) => textAt(sku, 'family') === 'FC', fills({ properties: { targetWorkerSku: '' } })),
      fills(({ kind, location }, { address }) => ({
        properties: { name: address.name, kind, geoRegion: location, subscription: address.subscriptionId },
      })),
      when(
        ({ sku }) => ['F', 'D'].includes(textAt(sku, 'family') ?? ''),
        fills({ properties: { siteMode: 'Limited' } }),
      ),
      when(({ sku }) => textAt(sku, 'family') === 'B', sets(noElasticWorkers)),
      inProperties(
        stamps('createdTime'),
        when(({ hyperV }) => hyperV, sets({ isXenon: true })),
        fills(placed),
        fillsEach('perSiteScaling elasticScaleEnabled isSpot reserved isXenon hyperV zoneRedundant', false),
        fillsEach(
          `numberOfSites targetWorkerCount targetWorkerSizeId workerSizeId currentWorkerSizeId vnetConnectionsUsed`,
          0,
        ),
        fillsEach('maximumElasticWorkerCount numberOfWorkers currentNumberOfWorkers serverFarmId', 1),
        fillsEach('workerSize currentWorkerSize', 'Small'),
        fills({
          status: 'Ready',
          computeMode: 'Dedicated',
          planName: 'VirtualDedicatedPlan',
          mdmId: `${STAMP}_1`,
          maximumNumberOfWorkers: 30,
          vnetConnectionsMax: 2,
        }),
        since(
          '2025-01-01',
          fillsEach('asyncScalingEnabled isCustomMode', false),
          fills({
            powerState: 'Running',
            eligibleLogCategories: '',
            maximumNumberOfZones: 3,
            currentNumberOfZonesUtilized: 1,
          }),
        ),
      ),
    ],
  },
  ...rowsFor(
    { Web: 'sites sites/slots' },
    {
      rewrites: [
        RESPELLS_IDENTITIES,
        TAGS_TWICE,
        fills(consumptionPlan),
        fills((site) => ({
          kind: textAt(site, 'properties.siteConfig.linuxFxVersion') ? 'app,linux' : 'app',
        })),
        when((site) => textAt(site, 'kind')?.includes('linux'), sets({ properties: { reserved: true } })),
        mapsText('kind', (kind) => kind.replace('workflowapp,linux', 'linux,workflowapp')),
        sets(({ kind }) => ({ properties: { kind } })),
        inProperties(
          mapsText('resourceConfig.memory', (size) => size.replace('.0Gi', 'Gi')),
          sets(() => ({ lastModifiedTimeUtc: now() })),
          fills(placed),
          fills(named),
          sets(withOwnHosts),
          at('hostNameSslStates', fills({ sslState: 'Disabled', ipBasedSslState: 'NotConfigured' })),
          fillsEach('usageState availabilityState contentAvailabilityState runtimeAvailabilityState', 'Normal'),
          fillsEach(
            'inboundIpAddress possibleInboundIpAddresses outboundIpAddresses possibleOutboundIpAddresses',
            ADDRESS,
          ),
          fillsEach('containerSize dailyMemoryTimeQuota siteDisabledReason', 0),
          fillsEach('csrs inFlightFeatures privateEndpointConnections siteProperties.properties', []),
          fills({
            enabled: true,
            adminEnabled: true,
            clientAffinityEnabled: true,
            clientCertMode: 'Required',
            redundancyMode: 'None',
            keyVaultReferenceIdentity: 'SystemAssigned',
            storageRecoveryDefaultState: 'Running',
            eligibleLogCategories: 'AppServiceAppLogs,AppServiceHTTPLogs',
            ipMode: 'IPv4',
            dnsConfiguration: {},
            homeStamp: STAMP,
            ftpsHostName: `ftps://${STAMP}.ftp.azurewebsites.windows.net/site/wwwroot`,
          }),
          fillsEach(
            `httpsOnly reserved isXenon hyperV clientCertEnabled hostNamesDisabled scmSiteAlsoStopped
            storageAccountRequired afdEnabled endToEndEncryptionEnabled functionsRuntimeAdminIsolationEnabled`,
            false,
          ),
          since(
            '2024-11-01',
            fillsEach(
              'blockPathTraversal clientAffinityProxyEnabled maintenanceEnabled siteScopedCertificatesEnabled useQueryStringAffinity',
              false,
            ),
            when(
              (_site, { request }) => request.method,
              fillsEach('siteConfig.clusteringEnabled siteConfig.webJobsEnabled', false),
            ),
            fills({
              hostNamePrivateStates: [],
              platformVersion: '1.0.0.0',
              publicNetworkAccess: 'Enabled',
              outboundVnetRouting: {},
            }),
            at(
              'outboundVnetRouting',
              fillsEach(
                'all application backupRestore contentShare imagePull managedIdentity'.replaceAll(/\w+/g, '$&Traffic'),
                false,
              ),
            ),
            fillsEach(
              'inboundIpv6Address possibleInboundIpv6Addresses outboundIpv6Addresses possibleOutboundIpv6Addresses',
              ADDRESS_V6,
            ),
            at('functionAppConfig', fills({ siteUpdateStrategy: { type: 'Recreate' } })),
          ),
          before(
            '2024-11-01',
            fills({ defaultHostNameScope: 'Global' }),
            fillsEach(
              'vnetRouteAllEnabled vnetImagePullEnabled vnetContentShareEnabled vnetBackupRestoreEnabled',
              false,
            ),
          ),
        ),
      ],
    },
  ),
];

/** A site that names no plan stays in its own, or is put into its region's plan for functions. */
function consumptionPlan(site: Json, { address, previous }: Context): Json {
  if (valueAt(site, 'properties.managedEnvironmentId')) return {};
  const made = `${address.parent?.id}/providers/Microsoft.Web/serverfarms/${regionOf(site)}Plan`;
  return { properties: { serverFarmId: textAt(previous, 'properties.serverFarmId') ?? made } };
}

/** A basic plan does not scale by itself, so its limit is the size that it has. */
function noElasticWorkers(plan: Json): Json {
  return { properties: { maximumElasticWorkerCount: valueAt(plan, 'sku.capacity') } };
}

function placed(_properties: Json, { address }: Context): Json {
  const resourceGroup = address.id.split('/')[4];
  return { resourceGroup, webSpace: `${resourceGroup}-webspace` };
}

function named(site: Json, { address: { name, subscriptionId }, find }: Context): Json {
  const host = String(site['defaultHostName']);
  return {
    name,
    repositorySiteName: name,
    deploymentId: name,
    customDomainVerificationId: subscriptionId,
    ftpUsername: `${name}\\$${name}`,
    selfLink: `https://${STAMP}.api.azurewebsites.windows.net/sites/${name}`,
    sku: textAt(find(textAt(site, 'serverFarmId')), 'sku.tier') ?? 'Dynamic',
    hostNames: [host],
    enabledHostNames: ownHosts(site).map((each) => each.name),
  };
}

function ownHosts({ defaultHostName }: Json): { name: string; hostType: string }[] {
  const name = String(defaultHostName);
  return [
    { name, hostType: 'Standard' },
    { name: name.replace('.', '.scm.'), hostType: 'Repository' },
  ];
}

/** A request need list only the bindings that it changes. */
function withOwnHosts(site: Json): Json {
  const listed = listAt(site, 'hostNameSslStates');
  const lacking = ownHosts(site).filter(({ name }) => !listed.some((each) => sameText(textAt(each, 'name'), name)));
  return { hostNameSslStates: [...listed, ...lacking] };
}
