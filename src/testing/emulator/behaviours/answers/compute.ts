import { randomUUID } from 'node:crypto';
import { listAt, sameText, textAt, valueAt, without, withValue, type Json } from '../../json.js';
import type { Context, Row } from '../behaviour.js';
import {
  at,
  before,
  drops,
  dropsEmpty,
  dropsIf,
  fills,
  fillsEach,
  guids,
  ignores,
  inProperties,
  inTurn,
  keeps,
  maps,
  mapsText,
  onCreate,
  onUpdate,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';
import { notesRotation } from './common.js';

const MACHINE = 'Microsoft.Compute/virtualMachines';
const EXTENSIONS = 'properties.virtualMachineProfile.extensionProfile.extensions';
const IMAGE = { publisher: 'Canonical', offer: 'ubuntu-24_04-lts', sku: 'server', version: 'latest' };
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
  // A disk that was made from an image always names one.
  at(
    'storageProfile',
    when(
      ({ osDisk, imageReference }) => textAt(osDisk, 'createOption') === 'FromImage' && !imageReference,
      fills({ imageReference: IMAGE }),
    ),
    at(
      'imageReference',
      when(({ sku }) => sku, fills(IMAGE)),
    ),
  ),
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
      since(
        '2024-07-01',
        sets(() => ({ etag: `"${randomUUID()}"` })),
      ),
      fills(applicationExtension),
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
          at(
            'dataDisks',
            fills({ caching: 'None', deleteOption: 'Detach', toBeDetached: false }),
            when(({ createOption, vhd }) => sameText(String(createOption), 'Empty') && !vhd, fills(dataDisk)),
          ),
        ),
      ),
    ],
  },
  {
    type: `${MACHINE}/extensions`,
    withheld: ['properties.protectedSettings'],
    defaults: { properties: { autoUpgradeMinorVersion: false } },
    rewrites: [inProperties(keeps('type'))],
  },
  {
    type: 'Microsoft.Compute/diskEncryptionSets',
    defaults: { properties: { encryptionType: 'EncryptionAtRestWithCustomerKey' } },
    rewrites: [inProperties(dropsIf('None', 'federatedClientId'), notesRotation('activeKey.keyUrl'))],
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
        when(
          ({ orchestrationMode }) => orchestrationMode === 'Uniform',
          fills({ overprovision: true, doNotRunExtensionsOnOverprovisionedVMs: false }),
        ),
        at(
          'virtualMachineProfile',
          PROFILE,
          since('2023-09-01', onCreate(stamps('timeCreated')), onUpdate(ignores('timeCreated'))),
          at('storageProfile.osDisk', fills({ caching: 'None' })),
          at('extensionProfile.extensions', at('properties', fills({ autoUpgradeMinorVersion: false }))),
          at(
            'networkProfile.networkInterfaceConfigurations',
            at(
              'properties',
              before('2023-01-01', fills({ enableAcceleratedNetworking: false })),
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
        mapsText('diskAccessId', (id) => id.replace(/(?<=\/resourceGroups\/)[^/]+/i, (group) => group.toUpperCase())),
        when(
          ({ creationData }) => textAt(creationData, 'createOption') === 'FromImage',
          fills({ osType: 'Linux', hyperVGeneration: 'V2', supportedCapabilities: { architecture: 'x64' } }),
        ),
        when(({ burstingEnabled }) => burstingEnabled, stamps('burstingEnabledTime')),
      ),
      when(
        ({ sku }) => textAt(sku, 'name') === 'UltraSSD_LRS',
        inProperties(
          fills({ readOnly: false, maxShares: 1, diskIOPSReadOnly: 100, diskMBpsReadOnly: 1 }),
          fills({ creationData: { logicalSectorSize: 4096 } }),
        ),
      ),
      sets(performance),
    ],
  },
];

/** A machine with gallery applications gets the extension that installs them. */
function applicationExtension(machine: Json, { address }: Context): Json {
  if (listAt(machine, 'properties.applicationProfile.galleryApplications').length === 0) return {};
  return { resources: [{ name: 'VMAppExtension', id: `${address.id}/extensions/VMAppExtension` }] };
}

function osDisk(_disk: Json, { address }: Context): Json {
  const name = `${address.name}_OsDisk_1`;
  const id = `${address.parent?.id}/providers/Microsoft.Compute/disks/${name}`;
  return { name, caching: 'ReadWrite', deleteOption: 'Detach', managedDisk: { id } };
}

function dataDisk(disk: Json, { address }: Context): Json {
  const name = textAt(disk, 'name') ?? `${address.name}_disk${Number(disk['lun'])}`;
  const id = `${address.parent?.id}/providers/Microsoft.Compute/disks/${name}`;
  return { managedDisk: { id, storageAccountType: 'Premium_LRS' } };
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
