import { textAt } from '../../json.js';
import { type Row } from '../behaviour.js';
import { at, before, drops, fills, inPreview, inProperties, mapsText, sets, since, spells, when } from '../rewrites.js';
import { EMPTY_TAGS, namedWithParent, NO_IDENTITY } from './common.js';

const REDIS = 'Microsoft.Cache/Redis';

export const CACHES: readonly Row[] = [
  {
    type: REDIS,
    rewrites: [
      EMPTY_TAGS,
      inProperties(
        spells('sku.family', 'C P'),
        mapsText('redisVersion', (version) => (/^\d+$/.test(version) ? `${version}.0` : version)),
        fills({
          redisVersion: '6.0',
          publicNetworkAccess: 'Enabled',
          linkedServers: [],
          instances: [{ sslPort: 15_000, isPrimary: true }],
        }),
        fills({
          redisConfiguration: {
            maxclients: '256',
            'maxmemory-reserved': '30',
            'maxfragmentationmemory-reserved': '30',
            'maxmemory-delta': '30',
          },
        }),
        before('2024-03-01', drops('disableAccessKeyAuthentication')),
        since('2024-03-01', fills({ updateChannel: 'Stable' })),
        when(
          ({ sku }) => textAt(sku, 'name') === 'Premium',
          since(
            '2024-11-01',
            fills({ replicasPerMaster: 1, replicasPerPrimary: 1, zonalAllocationPolicy: 'Automatic' }),
          ),
        ),
      ),
    ],
  },
  { type: `${REDIS}/firewallRules`, state: undefined, shown: namedWithParent },
  {
    type: 'Microsoft.Cache/redisEnterprise',
    rewrites: [
      EMPTY_TAGS,
      NO_IDENTITY,
      at(
        'sku',
        when(
          isEnterprise,
          fills((sku) => ({ capacity: String(sku['name']).includes('Flash') ? 3 : 2 })),
        ),
      ),
      since(
        '2025-04-01',
        sets(({ sku }) => ({ kind: isEnterprise(sku) ? 'v1' : 'v2' })),
      ),
    ],
    defaults: {
      properties: {
        resourceState: 'Running',
        privateEndpointConnections: [],
        redundancyMode: 'ZR',
        minimumTlsVersion: '1.2',
        highAvailability: 'Enabled',
      },
    },
  },
  {
    type: 'Microsoft.Cache/redisEnterprise/databases',
    rewrites: [inPreview(fills({ properties: { keySpaceNotification: '' } }))],
    defaults: {
      properties: {
        resourceState: 'Running',
        deferUpgrade: 'NotDeferred',
        redisVersion: '7.4',
        accessKeysAuthentication: 'Enabled',
      },
    },
  },
];

/** The others are Managed Redis. */
function isEnterprise(sku: unknown): boolean {
  return textAt(sku, 'name')?.startsWith('Enterprise') === true;
}
