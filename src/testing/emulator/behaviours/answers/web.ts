import { textAt, valueAt, type Json } from '../../json.js';
import { rowsFor, type Context, type Row } from '../behaviour.js';
import { at, before, fills, fillsEach, inProperties, mapsText, now, sets, since, stamps, when } from '../rewrites.js';
import { RESPELLS_IDENTITIES } from './common.js';

const STAMP = 'waws-emulated-001';
const ADDRESS = '203.0.113.10';

export const WEB: readonly Row[] = [
  {
    type: 'Microsoft.Web/serverfarms',
    rewrites: [
      fills({ kind: 'app' }),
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
        fills((site) => ({
          kind: textAt(site, 'properties.siteConfig.linuxFxVersion') ? 'app,linux' : 'app',
        })),
        when((site) => textAt(site, 'kind')?.includes('linux'), sets({ properties: { reserved: true } })),
        sets(({ kind }) => ({ properties: { kind } })),
        inProperties(
          mapsText('resourceConfig.memory', (size) => size.replace('.0Gi', 'Gi')),
          sets(() => ({ lastModifiedTimeUtc: now() })),
          fills(placed),
          fills(named),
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
  const hosts = { Standard: host, Repository: host.replace('.', '.scm.') };
  return {
    name,
    repositorySiteName: name,
    deploymentId: name,
    customDomainVerificationId: subscriptionId,
    ftpUsername: `${name}\\$${name}`,
    selfLink: `https://${STAMP}.api.azurewebsites.windows.net/sites/${name}`,
    sku: textAt(find(textAt(site, 'serverFarmId')), 'sku.tier') ?? 'Dynamic',
    hostNames: [host],
    enabledHostNames: Object.values(hosts),
    hostNameSslStates: Object.entries(hosts).map(([hostType, each]) => ({ name: each, hostType })),
  };
}
