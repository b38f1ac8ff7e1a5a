import { refusal } from '../http.js';
import { isObject, sameText, valueAt, type Json } from '../json.js';
import { PROXY, type Context, type Row, type Write } from './behaviour.js';
import { ignores, inProperties, when } from './rewrites.js';
import { fixed } from './rules.js';

const SERVER = 'Microsoft.Sql/servers';
const DATABASE = `${SERVER}/databases`;

interface Sku extends Json {
  readonly name: string;
  readonly tier: string;
  readonly family?: string;
  readonly capacity: number;
}

const DTUS = {
  Basic: { Basic: 5 },
  Standard: { S0: 10, S1: 20, S2: 50, S3: 100, S4: 200, S6: 400, S7: 800, S9: 1600, S12: 3000 },
  Premium: { P1: 125, P2: 250, P4: 500, P6: 1000, P11: 1750, P15: 4000 },
};
const VCORE_TIERS = { GP: 'GeneralPurpose', GP_S: 'GeneralPurpose', BC: 'BusinessCritical', HS: 'Hyperscale' };

/** Each service objective, and the `sku` that it reads back as. */
const OBJECTIVES: readonly (readonly [objective: string, sku: Sku])[] = [
  ...Object.entries(DTUS).flatMap(([tier, sizes]) =>
    Object.entries(sizes).map(([objective, capacity]) => [objective, { name: tier, tier, capacity }] as const),
  ),
  ...Object.entries(VCORE_TIERS).flatMap(([prefix, tier]) =>
    [2, 1, 4, 6, 8, 10, 12, 14, 16, 18, 20, 24, 32, 40, 80].map(
      (capacity) => [`${prefix}_Gen5_${capacity}`, { name: `${prefix}_Gen5`, tier, family: 'Gen5', capacity }] as const,
    ),
  ),
  ...[100, 200, 300, 400, 500, 1000, 1500, 2000].map(
    (units) => [`DW${units}c`, { name: 'DataWarehouse', tier: 'DataWarehouse', capacity: 9 * units }] as const,
  ),
];

/** Settings that are there from the start and have no DELETE, so that only writing their defaults undoes them. */
const SETTINGS = [
  [SERVER, 'auditingSettings', { state: 'Disabled' }],
  [SERVER, 'securityAlertPolicies', { state: 'Disabled' }],
  [SERVER, 'connectionPolicies', { connectionType: 'Default' }],
  [DATABASE, 'backupShortTermRetentionPolicies', { retentionDays: 7 }],
] as const;

export const SQL: readonly Row[] = [
  {
    type: SERVER,
    // After the create, the administrator is a child resource.
    rewrites: [when((_server, { previous }) => previous, inProperties(ignores('administrators')))],
    withheld: ['automaticTuning'],
    parts: {
      'automatictuning/current': {
        verbs: ['GET', 'PATCH'],
        read: ({ automaticTuning = 'Auto' }) => ({ desiredState: automaticTuning, actualState: automaticTuning }),
        write: (server, { desiredState }) => ({
          ...server,
          automaticTuning: desiredState ?? server['automaticTuning'],
        }),
      },
    },
  },
  { type: DATABASE, check: checkSku, overruled: resolveSku },
  { type: DATABASE, ...fixed('collation', 'InvalidCollation') },
  // At every API version it reads as turned off, before its create and after its DELETE.
  {
    type: `${SERVER}/sqlVulnerabilityAssessments`,
    onceDeleted: { name: 'default', properties: { state: 'Disabled' } },
    neverMissingBefore: '9999',
  },
  ...SETTINGS.flatMap(([parent, segment, properties]): Row[] => [
    { type: parent, comesWith: [[segment, 'default', { properties }]] },
    { type: `${parent}/${segment}`, ...PROXY, builtIn: true },
  ]),
];

/** The `sku` of the request alone: a PATCH replaces it whole, but for a name that it leaves out. */
function wantedSku(requested: Json, previous: Json | undefined): Json | undefined {
  const [sent, had] = [requested['sku'], previous?.['sku']];
  if (!isObject(sent)) return isObject(had) ? had : { name: 'GP_Gen5_2' };
  return { name: valueAt(had, 'name'), ...sent };
}

/** `sku.name` is a service objective, or an edition beside a capacity. */
function objectiveOf({ name, capacity }: Json = {}): (typeof OBJECTIVES)[number] | undefined {
  return (
    OBJECTIVES.find(([objective]) => sameText(objective, String(name))) ??
    OBJECTIVES.find(([, sku]) => sameText(sku.name, String(name)) && (capacity ?? sku.capacity) === sku.capacity)
  );
}

function checkSku({ request, previous }: Write): void {
  const wanted = wantedSku(request.body, previous);
  const [, sku] = objectiveOf(wanted) ?? [];
  for (const part of sku ? ['Tier', 'Family', 'Capacity'] : []) {
    const [sent, implied] = [wanted, sku].map((each) => JSON.stringify(each?.[part.toLowerCase()] ?? undefined));
    if (sent === undefined || sameText(sent, implied)) continue;
    throw refusal(
      400,
      `MismatchedSkuNameAnd${part}`,
      `The ${part.toLowerCase()} ${sent} does not go with the sku's name.`,
    );
  }
}

function resolveSku(_database: Json, { request, previous }: Context): Json {
  const [objective, sku] = objectiveOf(wantedSku(request.body, previous)) ?? [];
  if (!sku) return {};
  return {
    sku,
    'properties.currentSku': sku,
    'properties.currentServiceObjectiveName': objective,
    'properties.requestedServiceObjectiveName': objective,
  };
}
