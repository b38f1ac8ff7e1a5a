import { refusal } from '../http.js';
import { objectAt, sameText, textAt, valueAt, type Json } from '../json.js';
import type { Context, Row, Write } from './behaviour.js';
import { at, fills, inProperties, spells, when } from './rewrites.js';
import { refuses } from './rules.js';

const STORAGE = 'properties.storage';
/** The least performance tier that goes with each size of PostgreSQL disk, and its IOPS. */
const DISKS = [
  [32, 'P4', 120],
  [64, 'P6', 240],
  [128, 'P10', 500],
  [256, 'P15', 1100],
  [512, 'P20', 2300],
  [1024, 'P30', 5000],
  [2048, 'P40', 7500],
  [4096, 'P50', 7500],
] as const;

/** The tier of an App Service plan, by the family in its sku's name. */
const PLAN_TIERS: Readonly<Record<string, string>> = {
  F: 'Free',
  D: 'Shared',
  B: 'Basic',
  S: 'Standard',
  P: 'Premium',
  Pv2: 'PremiumV2',
  Pv3: 'PremiumV3',
  Pmv3: 'PremiumMV3',
  Iv2: 'IsolatedV2',
  Y: 'Dynamic',
  EP: 'ElasticPremium',
  FC: 'FlexConsumption',
  WS: 'WorkflowStandard',
};
const MAX_PLAN_INSTANCES = 30;

/** Fields that Azure works out from others, or that exclude others. Sent back beside a change, they contradict it. */
export const DERIVED: readonly Row[] = [
  { type: 'Microsoft.DBforPostgreSQL/flexibleServers', check: checkDisk, merged: [STORAGE], overruled: resolveDisk },
  {
    type: 'Microsoft.Web/serverfarms',
    check: checkPlan,
    overruled: resolvePlan,
    rewrites: [spells('sku.tier', Object.values(PLAN_TIERS).join(' '))],
  },
  { type: 'Microsoft.EventHub/namespaces/eventhubs', overruled: resolveRetention },
  {
    type: 'Microsoft.Search/searchServices',
    ...refuses(
      'BadRequest',
      'AuthOptions must be null if DisableLocalAuth is true.',
      ({ sent }) => valueAt(sent, 'properties.disableLocalAuth') === true && valueAt(sent, 'properties.authOptions'),
    ),
    rewrites: [
      inProperties(
        when(
          ({ disableLocalAuth, authOptions }) => !disableLocalAuth && !authOptions,
          fills({ authOptions: { apiKeyOnly: {} } }),
        ),
      ),
    ],
  },
  {
    type: 'Microsoft.ContainerService/managedClusters',
    ...refuses(
      'InvalidLoadBalancerProfile',
      'A load balancer profile takes one kind of outbound address.',
      ({ sent }) => outboundKinds(objectAt(sent, 'properties.networkProfile.loadBalancerProfile')) > 1,
    ),
    rewrites: [
      at(
        'properties.networkProfile',
        when(
          ({ outboundType }) => outboundType === 'loadBalancer',
          fills({ loadBalancerProfile: {} }),
          at(
            'loadBalancerProfile',
            when((profile) => outboundKinds(profile) === 0, fills({ managedOutboundIPs: { count: 1 } })),
          ),
        ),
      ),
    ],
  },
];

function outboundKinds(profile: Json): number {
  return ['managedOutboundIPs', 'outboundIPs', 'outboundIPPrefixes'].filter((name) => profile[name]).length;
}

/** Indexes into `DISKS`, which are -1 for what it lacks. A tier that the request leaves out follows a new size. */
function diskOf(
  server: Json,
  { request, previous }: Pick<Write, 'request' | 'previous'>,
): { least: number; tier: number } {
  const size = valueAt(server, `${STORAGE}.storageSizeGB`);
  const least = DISKS.findIndex(([gigabytes]) => gigabytes === size);
  const kept = size === valueAt(previous, `${STORAGE}.storageSizeGB`) ? textAt(previous, `${STORAGE}.tier`) : undefined;
  const wanted = textAt(request.body, `${STORAGE}.tier`) ?? kept;
  return { least, tier: wanted ? DISKS.findIndex(([, name]) => sameText(name, wanted)) : least };
}

function checkDisk(write: Write): void {
  const [size, had] = [write.sent, write.previous].map((server) => valueAt(server, `${STORAGE}.storageSizeGB`));
  if (Number(size) < Number(had)) {
    throw refusal(400, 'UpsertServerManagementOperationDowngradeDiskSizeUnsupported', 'A disk cannot shrink.');
  }
  const { least, tier } = diskOf(write.sent, write);
  if (tier >= 0 && tier < least)
    throw refusal(400, 'InvalidPerformanceTier', 'The tier is too low for the size of the disk.');
}

function resolveDisk(server: Json, context: Context): Json {
  const [, tier, iops] = DISKS[diskOf(server, context).tier] ?? [];
  const ownsItsIops = textAt(server, `${STORAGE}.type`) === 'PremiumV2_LRS';
  return tier === undefined || ownsItsIops ? {} : { [`${STORAGE}.tier`]: tier, [`${STORAGE}.iops`]: iops };
}

/** `P1v3` is size 1 of the family `Pv3`. */
function planSku(plan: Json): { name: string; tier: string; size: string; family: string } | undefined {
  const [, letters = '', size, suffix = ''] = /^([a-z]+)(\d+)(m?v\d)?$/i.exec(textAt(plan, 'sku.name') ?? '') ?? [];
  const name = `${letters.toUpperCase()}${size}${suffix.toLowerCase()}`;
  const family = letters.toUpperCase() + suffix.toLowerCase();
  const tier = name === 'P0v3' ? 'Premium0V3' : PLAN_TIERS[family];
  return tier === undefined ? undefined : { name, tier, size: name, family };
}

function checkPlan({ sent, request }: Write): void {
  const [sku, tier] = [planSku(sent), textAt(request.body, 'sku.tier')];
  // Premium tiers are spelled in too many ways to hold against each other.
  const kindOf = (text: string): string => text.replace(/^premium.*/i, 'Premium');
  if (sku && tier && !sameText(kindOf(tier), kindOf(sku.tier))) {
    throw refusal(400, 'BadRequest', `The parameter sku has an invalid value: ${sku.name} is not in the tier ${tier}.`);
  }
  if (Number(valueAt(sent, 'sku.capacity')) > MAX_PLAN_INSTANCES) {
    // Not a matter of credentials, whatever the status says.
    throw refusal(401, 'Unauthorized', 'Operation cannot be completed without additional quota.');
  }
}

function resolvePlan(plan: Json): Json {
  const sku = planSku(plan);
  if (!sku) return {};
  const shared = ['F', 'D', 'Y', 'FC'].includes(sku.family);
  return { sku: { ...sku, capacity: shared ? 0 : (valueAt(plan, 'sku.capacity') ?? 1) } };
}

/** The hours win, so days that are sent beside them have no effect. */
function resolveRetention(hub: Json): Json {
  const [days, hours] = ['properties.messageRetentionInDays', 'properties.retentionDescription.retentionTimeInHours'];
  const kept = Number(valueAt(hub, hours) ?? Number(valueAt(hub, days) ?? 7) * 24);
  return { [hours]: kept, [days]: Math.ceil(kept / 24) };
}
