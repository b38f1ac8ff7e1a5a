import { randomUUID } from 'node:crypto';
import { listAt, objectAt, textAt, valueAt, type Json } from '../../json.js';
import { PROXY, type Context, type Row } from '../behaviour.js';
import {
  at,
  dropsEmpty,
  dropsIf,
  dropsZeroMilliseconds,
  fills,
  fillsEach,
  fillsIfNew,
  guids,
  ignores,
  inPreview,
  inProperties,
  inTurn,
  keeps,
  maps,
  mapsText,
  now,
  onCreate,
  onUpdate,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';
import { DROPS_NO_IDENTITY, EMPTY_TAGS, notesRotation } from './common.js';

const CLUSTER = 'Microsoft.ContainerService/managedClusters';
const REGISTRY = 'Microsoft.ContainerRegistry/registries';
const VERSION = '1.33';
const RUNNING = { powerState: { code: 'Running' } };
const ETAG = inTurn(onCreate(guids('eTag')), onUpdate(ignores('eTag')));
const PLUGINS = ['azure-monitor-metrics-ccp', 'karpenter', 'live-patching-controller', 'static-egress-controller'];
const OFF = { status: 'disabled' };

/** A version such as 1.33 stands for its latest patch. */
function patched(version: unknown): string {
  return /^\d+\.\d+$/.test(String(version)) ? `${String(version)}.7` : String(version);
}

export const CONTAINERS: readonly Row[] = [
  {
    type: CLUSTER,
    rewrites: [
      dropsEmpty('tags'),
      inPreview(ETAG),
      since('2025-07-01', fills({ kind: 'Base' })),
      inProperties(
        sets(addonIdentities),
        onUpdate(ignores('resourceUID'), keeps('controlPlanePluginProfiles networkProfile.podLinkLocalAccess')),
        at('ingressProfile.webAppRouting', fills({ identity: {} })),
        at('safeguardsProfile', fills({ systemExcludedNamespaces: ['kube-system', 'gatekeeper-system'] })),
        at('windowsProfile.gmsaProfile', fillsEach('dnsServer rootDomainName', '')),
        // Azure's own network plugin, when it is asked for, prepares the cluster for Windows pools.
        when(
          ({ networkProfile }, { previous }) => !previous && textAt(networkProfile, 'networkPlugin') === 'azure',
          fills({ windowsProfile: { adminUsername: 'azureuser', enableCSIProxy: true } }),
        ),
        inPreview(
          onCreate(fillsEach(PLUGINS.map((name) => `controlPlanePluginProfiles.${name}.enableV2`).join(' '), true)),
          since('2025-10-02', fills({ enableFIPS: false, hostedSystemProfile: { enabled: false } })),
          at('networkProfile.advancedNetworking.observability', fills({ tlsManagement: 'Managed' })),
        ),
        at('httpProxyConfig', sets(exemptFromProxy)),
        inPreview(fills({ storageProfile: { diskCSIDriver: { version: 'v1' } } })),
        since(
          '2025-07-01',
          fills({
            nodeProvisioningProfile: { mode: 'Manual', defaultNodePools: 'Auto' },
            bootstrapProfile: { artifactSource: 'Direct' },
          }),
        ),
        dropsEmpty('addonProfiles kubernetesVersion'),
        dropsIf(0, 'networkProfile.loadBalancerProfile.managedOutboundIPs.countIPv6'),
        fills({ ...RUNNING, kubernetesVersion: VERSION, supportPlan: 'KubernetesOfficial', maxAgentPools: 100 }),
        sets(({ kubernetesVersion, fqdn }) => ({
          currentKubernetesVersion: patched(kubernetesVersion),
          azurePortalFQDN: String(fqdn).replace('.hcp.', '.portal.hcp.'),
        })),
        fills({ servicePrincipalProfile: { clientId: 'msi' }, securityProfile: {}, workloadAutoScalerProfile: {} }),
        fillsEach('storageProfile.diskCSIDriver storageProfile.fileCSIDriver storageProfile.snapshotController', {
          enabled: true,
        }),
        since(
          '2024-01-01',
          fillsIfNew({
            autoUpgradeProfile: { nodeOSUpgradeChannel: 'NodeImage' },
            metricsProfile: { costAnalysis: { enabled: false } },
          }),
        ),
        at(
          'networkProfile',
          when(
            ({ networkPlugin }) => !networkPlugin,
            fills({ networkPluginMode: 'overlay', podCidr: '10.244.0.0/16' }),
          ),
          since('2024-09-01', fills({ networkDataplane: 'azure' })),
          at(
            'loadBalancerProfile',
            when(
              ({ managedOutboundIPs }) => managedOutboundIPs,
              keeps('effectiveOutboundIPs'),
              fills(outboundAddresses),
            ),
          ),
          fills(({ serviceCidr }) => ({
            networkPlugin: 'azure',
            dnsServiceIP: '10.0.0.10',
            serviceCidrs: [serviceCidr],
            ipFamilies: ['IPv4'],
          })),
          at('loadBalancerProfile', fills({ backendPoolType: 'nodeIPConfiguration' })),
          fillsIfNew({ networkPolicy: 'none' }),
          when(
            ({ podCidr }) => podCidr,
            fills(({ podCidr }) => ({ podCidrs: [podCidr] })),
          ),
        ),
      ),
    ],
  },
  {
    type: `${CLUSTER}/agentPools`,
    rewrites: [
      inProperties(
        dropsEmpty('nodeLabels nodeTaints nodeInitializationTaints tags orchestratorVersion'),
        maps('osDiskSizeGB', (size) => (size === 0 ? 128 : size)),
        when(
          ({ scaleSetPriority }) => scaleSetPriority === 'Regular',
          maps('scaleSetPriority scaleSetEvictionPolicy spotMaxPrice', () => undefined),
        ),
        inPreview(ETAG, since('2025-10-02', fills({ upgradeStrategy: 'Rolling' }))),
        when(({ virtualMachinesProfile }) => virtualMachinesProfile, sets(machinesBySize)),
        spells('securityProfile.sshAccess', 'LocalUser Disabled'),
        fills({
          ...RUNNING,
          osDiskType: 'Managed',
          kubeletDiskType: 'OS',
          type: 'VirtualMachineScaleSets',
          osSKU: 'Ubuntu',
        }),
        fills((_pool, { address, find }) => ({
          orchestratorVersion: textAt(find(address.parent?.id), 'properties.kubernetesVersion') ?? VERSION,
        })),
        sets(({ orchestratorVersion }) => ({ currentOrchestratorVersion: patched(orchestratorVersion) })),
        fillsEach('enableAutoScaling enableNodePublicIP enableFIPS', false),
        fillsIfNew({ securityProfile: { enableVTPM: false, enableSecureBoot: false } }),
        since('2024-09-01', fills({ scaleDownMode: 'Delete', upgradeSettings: { maxSurge: '10%' } })),
        since(
          '2025-07-01',
          fills({ upgradeSettings: { maxUnavailable: '0' }, securityProfile: { sshAccess: 'LocalUser' } }),
        ),
      ),
    ],
  },
  {
    type: `${CLUSTER}/maintenanceConfigurations`,
    ...PROXY,
    shown: (configuration) => ({ ...configuration, type: undefined }),
    rewrites: [
      at('properties.notAllowedTime', dropsZeroMilliseconds('start end')),
      at(
        'properties.maintenanceWindow',
        fills(() => ({ startDate: now().slice(0, 10) })),
      ),
    ],
  },
  {
    type: REGISTRY,
    rewrites: [
      DROPS_NO_IDENTITY,
      mapsText('identity.type', (type) => type.replaceAll(/\b[SU]/g, (initial) => initial.toLowerCase())),
      inProperties(
        stamps('creationDate policies.retentionPolicy.lastUpdatedTime'),
        fills({
          policies: {
            quarantinePolicy: OFF,
            trustPolicy: { type: 'Notary', ...OFF },
            retentionPolicy: { days: 7, ...OFF },
            exportPolicy: { status: 'enabled' },
          },
          encryption: OFF,
          networkRuleBypassOptions: 'AzureServices',
          zoneRedundancy: 'Disabled',
        }),
        fillsEach('dataEndpointHostNames privateEndpointConnections', []),
        fills({ dataEndpointEnabled: false }),
        at(
          'encryption.keyVaultProperties',
          fills(({ keyIdentifier }) => ({ keyRotationEnabled: false, versionedKeyIdentifier: keyIdentifier })),
          notesRotation('keyIdentifier'),
        ),
        since(
          '2022-02-01',
          fills({
            anonymousPullEnabled: false,
            policies: {
              azureADAuthenticationAsArmPolicy: { status: 'enabled' },
              softDeletePolicy: { retentionDays: 7, ...OFF },
            },
          }),
          stamps('policies.softDeletePolicy.lastUpdatedTime'),
        ),
        since('2023-11-01', fills({ metadataSearch: 'Disabled' })),
      ),
      when(
        ({ sku }) => textAt(sku, 'name') === 'Premium',
        inProperties(fills({ networkRuleSet: { defaultAction: 'Allow', ipRules: [] } })),
      ),
    ],
  },
  {
    type: `${REGISTRY}/replications`,
    rewrites: [
      EMPTY_TAGS,
      inProperties(
        stamps('status.timestamp'),
        fills({ status: { displayStatus: 'Ready' }, regionEndpointEnabled: true, zoneRedundancy: 'Disabled' }),
      ),
    ],
  },
];

function outboundAddresses(_profile: Json, { address }: Context): Json {
  const id = `${address.parent?.id}/providers/Microsoft.Network/publicIPAddresses/${randomUUID()}`;
  return { effectiveOutboundIPs: [{ id }] };
}

/** The add-ons that call Azure each get an identity. */
function addonIdentities(cluster: Json, { address }: Context): Json {
  const lacking = ['azurepolicy', 'azureKeyvaultSecretsProvider'].filter((name) => {
    const addon = objectAt(cluster, `addonProfiles.${name}`);
    return addon['enabled'] === true && !addon['identity'];
  });
  const identities = `${address.parent?.id}/providers/Microsoft.ManagedIdentity/userAssignedIdentities`;
  const addons = lacking.map((name) => [
    name,
    {
      identity: { resourceId: `${identities}/${name}-${address.name}`, clientId: randomUUID(), objectId: randomUUID() },
    },
  ]);
  return addons.length > 0 ? { addonProfiles: Object.fromEntries(addons) } : {};
}

/** Azure adds its own hosts to the user's list. */
function exemptFromProxy({ noProxy = [] }: Json): Json {
  const hosts = [...new Set([noProxy, 'localhost', '127.0.0.1', 'konnectivity'].flat())];
  return { noProxy: hosts, effectiveNoProxy: hosts };
}

function machinesBySize(pool: Json): Json {
  const virtualMachineNodesStatus = listAt(pool, 'virtualMachinesProfile.scale.manual').map((each) => ({
    size: [valueAt(each, 'sizes') ?? each['size']].flat()[0],
    count: each['count'],
  }));
  return { virtualMachineNodesStatus };
}
