import { listAt, textAt, valueAt, without, withValue, type Json } from '../../json.js';
import type { Context, Row } from '../behaviour.js';
import {
  at,
  drops,
  dropsEmpty,
  dropsIf,
  fills,
  fillsEach,
  guids,
  inProperties,
  inTurn,
  keeps,
  maps,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';

const MACHINE = 'Microsoft.Compute/virtualMachines';
const EXTENSIONS = 'properties.virtualMachineProfile.extensionProfile.extensions';
const secretsOf = (profile: string): string[] => [
  `${profile}.osProfile.adminPassword`,
  `${profile}.osProfile.customData`,
];

/** The largest size of each premium tier in GiB, with its IOPS and MB/s. */
const PREMIUM = [
  [4, 'P1', 120, 25],
  [8, 'P2', 120, 25],
  [16, 'P3', 120, 25],
  [32, 'P4', 120, 25],
  [64, 'P6', 240, 50],
  [128, 'P10', 500, 100],
  [256, 'P15', 1100, 125],
  [512, 'P20', 2300, 150],
  [1024, 'P30', 5000, 200],
] as const;

/** What a machine has in common with a scale set's profile of its machines. */
const PROFILE = inTurn(
  keeps('storageProfile.imageReference'),
  at('scheduledEventsProfile', dropsIf(false, 'osImageNotificationProfile.enable terminateNotificationProfile.enable')),
  maps('osProfile.allowExtensionOperations', (allowed) => allowed === true || allowed === 'true'),
  spells('storageProfile.diskControllerType', 'SCSI NVMe'),
  dropsEmpty('applicationProfile.galleryApplications'),
  at(
    'applicationProfile.galleryApplications',
    fillsEach('manuallyManaged treatFailureAsDeploymentFailure enableAutomaticUpgrade', false),
  ),
  at(
    'osProfile',
    fills({ secrets: [], allowExtensionOperations: true, requireGuestProvisionSignal: true }),
    when(
      ({ windowsConfiguration }) => !windowsConfiguration,
      fills({ linuxConfiguration: { disablePasswordAuthentication: false, provisionVMAgent: true } }),
    ),
  ),
  when(
    ({ storageProfile }) => storageProfile,
    fills((profile) => ({
      storageProfile: {
        osDisk: {
          osType: valueAt(profile, 'osProfile.windowsConfiguration') ? 'Windows' : 'Linux',
          createOption: 'FromImage',
          diskSizeGB: 30,
          managedDisk: { storageAccountType: 'Standard_LRS' },
        },
      },
    })),
  ),
);

export const COMPUTE: readonly Row[] = [
  {
    type: MACHINE,
    withheld: secretsOf('properties'),
    rewrites: [
      inProperties(
        PROFILE,
        guids('vmId'),
        stamps('timeCreated'),
        drops('instanceView'),
        at(
          'osProfile.linuxConfiguration',
          fills({ patchSettings: { patchMode: 'ImageDefault', assessmentMode: 'ImageDefault' } }),
        ),
        at(
          'storageProfile',
          fills({ dataDisks: [] }),
          at(
            'imageReference',
            when(({ version }) => version, fills({ exactVersion: '1.0.0' })),
          ),
          at('osDisk', keeps('name managedDisk.id'), fills(osDisk)),
          at('dataDisks', fills({ caching: 'None', deleteOption: 'Detach', toBeDetached: false })),
        ),
      ),
    ],
  },
  {
    type: `${MACHINE}/extensions`,
    withheld: ['properties.protectedSettings'],
    defaults: { properties: { autoUpgradeMinorVersion: false } },
  },
  {
    type: 'Microsoft.Compute/virtualMachineScaleSets',
    withheld: secretsOf('properties.virtualMachineProfile'),
    shown(set) {
      const extensions = listAt(set, EXTENSIONS).map((each) => without(each, ['properties.protectedSettings']));
      return extensions.length > 0 ? withValue(set, EXTENSIONS, extensions) : set;
    },
    rewrites: [
      at('sku', fills({ tier: 'Standard' })),
      inProperties(
        guids('uniqueId'),
        since('2021-11-01', stamps('timeCreated')),
        fills({ singlePlacementGroup: true, orchestrationMode: 'Uniform' }),
        at(
          'virtualMachineProfile',
          PROFILE,
          since('2023-09-01', stamps('timeCreated')),
          at('storageProfile.osDisk', fills({ caching: 'None' })),
          at('extensionProfile.extensions', at('properties', fills({ autoUpgradeMinorVersion: false }))),
          at(
            'networkProfile.networkInterfaceConfigurations',
            at(
              'properties',
              fills({ disableTcpStateTracking: false, enableIPForwarding: false, dnsSettings: { dnsServers: [] } }),
              at('ipConfigurations', at('properties', fills({ privateIPAddressVersion: 'IPv4' }))),
            ),
          ),
        ),
      ),
    ],
  },
  {
    type: 'Microsoft.Compute/disks',
    defaults: {
      sku: { name: 'Standard_LRS' },
      properties: {
        encryption: { type: 'EncryptionAtRestWithPlatformKey' },
        networkAccessPolicy: 'AllowAll',
        publicNetworkAccess: 'Enabled',
        diskState: 'Unattached',
      },
    },
    rewrites: [
      inProperties(
        guids('uniqueId'),
        stamps('timeCreated'),
        fills({ diskSizeGB: 30 }),
        when(({ burstingEnabled }) => burstingEnabled, stamps('burstingEnabledTime')),
      ),
      sets(performance),
    ],
  },
];

function osDisk(_disk: Json, { address }: Context): Json {
  const name = `${address.name}_OsDisk_1`;
  const id = `${address.parent?.id}/providers/Microsoft.Compute/disks/${name}`;
  return { name, caching: 'ReadWrite', deleteOption: 'Detach', managedDisk: { id } };
}

/** Only the ultra and second-generation premium disks take their performance from the request. */
function performance(disk: Json): Json {
  const [sku = '', size] = [textAt(disk, 'sku.name'), Number(valueAt(disk, 'properties.diskSizeGB'))];
  const asked = textAt(disk, 'properties.tier');
  const [, tier, iops, speed] = PREMIUM.find(([most, name]) => (asked ? name === asked : size <= most)) ?? [];
  const own = (name: string, fallback: number): unknown => valueAt(disk, `properties.${name}`) ?? fallback;
  const properties = sku.startsWith('Premium_')
    ? { tier: asked ?? tier, diskIOPSReadWrite: iops ?? 7500, diskMBpsReadWrite: speed ?? 250 }
    : sku.startsWith('Standard')
      ? { tier: null, diskIOPSReadWrite: 500, diskMBpsReadWrite: 60 }
      : { diskIOPSReadWrite: own('diskIOPSReadWrite', 3000), diskMBpsReadWrite: own('diskMBpsReadWrite', 125) };
  return {
    sku: { tier: /^(Premium|Ultra)/.exec(sku)?.[0] ?? 'Standard' },
    properties: { ...properties, diskSizeBytes: size * 2 ** 30 },
  };
}
