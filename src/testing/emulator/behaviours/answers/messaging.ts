import { textAt, valueAt } from '../../json.js';
import { compactLocation } from '../../locations.js';
import { rowsFor, type Row } from '../behaviour.js';
import {
  at,
  dropsIf,
  fills,
  fillsEach,
  guids,
  inProperties,
  inTurn,
  mapsText,
  now,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';
import { DROPS_NO_IDENTITY } from './common.js';

const BUS = 'Microsoft.ServiceBus/namespaces';
const HUBS = 'Microsoft.EventHub/namespaces';
const FOREVER = 'P10675199DT2H48M5.4775807S';
const COUNTS = ['active', 'deadLetter', 'scheduled', 'transfer', 'transferDeadLetter'];

const ACTIVE = inTurn(
  stamps('createdAt'),
  sets(() => ({ updatedAt: now() })),
  fills({ status: 'Active' }),
);

const NAMESPACE = inTurn(
  DROPS_NO_IDENTITY,
  at(
    'sku',
    fills(({ name }) => ({ tier: name })),
  ),
  inProperties(
    ACTIVE,
    fills((_namespace, { address }) => ({
      zoneRedundant: false,
      metricId: `${address.subscriptionId}:${address.name}`,
    })),
    since('2022-01-01', fills({ minimumTlsVersion: '1.2', publicNetworkAccess: 'Enabled' })),
    at('encryption', fills({ requireInfrastructureEncryption: false })),
  ),
  since(
    '2024-01-01',
    mapsText('location', compactLocation),
    fills(({ location }) => ({
      properties: {
        geoDataReplication: {
          maxReplicationLagDurationInSeconds: 0,
          locations: [{ locationName: location, roleType: 'Primary', replicaState: 'Ready' }],
        },
      },
    })),
  ),
);

/** What queues and topics have in common. */
const ENTITY = inTurn(
  ACTIVE,
  stamps('accessedAt'),
  mapsText('defaultMessageTimeToLive autoDeleteOnIdle', (span) =>
    span.replace(/^P(\d+)Y$/, (_span, years) => `P${365 * Number(years)}D`),
  ),
  fills({
    maxMessageSizeInKilobytes: 256,
    maxSizeInMegabytes: 1024,
    sizeInBytes: 0,
    duplicateDetectionHistoryTimeWindow: 'PT10M',
    enableBatchedOperations: true,
  }),
  fillsEach('defaultMessageTimeToLive autoDeleteOnIdle', FOREVER),
  fillsEach('requiresDuplicateDetection enablePartitioning enableExpress', false),
  fillsEach(COUNTS.map((kind) => `countDetails.${kind}MessageCount`).join(' '), 0),
);

export const MESSAGING: readonly Row[] = [
  {
    type: BUS,
    rewrites: [
      NAMESPACE,
      at(
        'sku',
        when(({ name }) => name === 'Premium', fills({ capacity: 1 })),
      ),
      since('2022-10-01', inProperties(fills({ premiumMessagingPartitions: 0 }))),
    ],
  },
  {
    type: `${BUS}/queues`,
    rewrites: [
      inProperties(
        ENTITY,
        fills({
          lockDuration: 'PT1M',
          maxDeliveryCount: 10,
          messageCount: 0,
          requiresSession: false,
          deadLetteringOnMessageExpiration: false,
        }),
      ),
    ],
  },
  { type: `${BUS}/topics`, rewrites: [inProperties(ENTITY, fills({ supportOrdering: true, subscriptionCount: 0 }))] },
  {
    type: `${BUS}/topics/subscriptions`,
    rewrites: [inProperties(ACTIVE, fills({ lockDuration: 'PT1M', maxDeliveryCount: 10, requiresSession: false }))],
  },
  {
    type: `${BUS}/topics/subscriptions/rules`,
    rewrites: [
      inProperties(
        fills({ action: {}, filterType: 'SqlFilter' }),
        when(
          ({ filterType }) => filterType === 'SqlFilter',
          fills({ sqlFilter: { sqlExpression: '1=1', compatibilityLevel: 20, parameters: {} } }),
        ),
      ),
    ],
  },
  {
    type: HUBS,
    rewrites: [
      NAMESPACE,
      at('sku', fills({ capacity: 1 })),
      inProperties(
        mapsText('clusterArmId', (id) => id.replace('/resourcegroups/', '/resourceGroups/')),
        fills({ isAutoInflateEnabled: false, maximumThroughputUnits: 0, kafkaEnabled: true }),
      ),
    ],
  },
  ...rowsFor(
    { EventHub: 'namespaces/authorizationRules namespaces/eventhubs/authorizationRules' },
    { location: 'inherited' },
  ),
  {
    type: `${HUBS}/eventhubs`,
    rewrites: [
      inProperties(
        ACTIVE,
        fills({ partitionCount: 4, retentionDescription: { cleanupPolicy: 'Delete' } }),
        sets((hub) => ({
          partitionIds: Array.from({ length: Math.min(Number(valueAt(hub, 'partitionCount')), 1024) }, (_id, index) =>
            String(index),
          ),
        })),
      ),
    ],
  },
  { type: 'Microsoft.EventGrid/systemTopics', rewrites: [inProperties(guids('metricResourceId'))] },
  {
    type: 'Microsoft.EventGrid/topics',
    rewrites: [
      inProperties(
        guids('metricResourceId'),
        spells('publicNetworkAccess', 'Enabled Disabled'),
        fills({ inputSchema: 'EventGridSchema', publicNetworkAccess: 'Enabled' }),
      ),
    ],
  },
  ...rowsFor(
    { EventGrid: 'eventSubscriptions systemTopics/eventSubscriptions topics/eventSubscriptions' },
    {
      rewrites: [
        inProperties(
          dropsIf(false, 'filter.isSubjectCaseSensitive'),
          fills((_subscription, { address }) => ({
            topic: address.parent?.id,
            eventDeliverySchema: 'EventGridSchema',
            filter: { subjectBeginsWith: '', subjectEndsWith: '' },
          })),
          at(
            'destination',
            when(
              (destination) => textAt(destination, 'endpointType') === 'WebHook',
              fills({ properties: { maxEventsPerBatch: 1, preferredBatchSizeInKilobytes: 64 } }),
            ),
          ),
        ),
      ],
    },
  ),
];
