import { sameText, textAt, valueAt } from '../../json.js';
import { compactLocation } from '../../locations.js';
import { rowsFor, type Context, type Row } from '../behaviour.js';
import {
  at,
  drops,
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

/** What queues, topics and subscriptions have in common. */
const HOLDS_MESSAGES = inTurn(
  ACTIVE,
  stamps('accessedAt'),
  mapsText('defaultMessageTimeToLive autoDeleteOnIdle', inDays),
  fills({ enableBatchedOperations: true }),
  fillsEach('defaultMessageTimeToLive autoDeleteOnIdle', FOREVER),
  fillsEach(COUNTS.map((kind) => `countDetails.${kind}MessageCount`).join(' '), 0),
);

/** What a receiver reads from. */
const RECEIVABLE = fills({
  lockDuration: 'PT1M',
  maxDeliveryCount: 10,
  messageCount: 0,
  requiresSession: false,
  deadLetteringOnMessageExpiration: false,
});

/** What a sender writes to. */
const ENTITY = inTurn(
  HOLDS_MESSAGES,
  fills({
    maxMessageSizeInKilobytes: 256,
    maxSizeInMegabytes: 1024,
    sizeInBytes: 0,
    duplicateDetectionHistoryTimeWindow: 'PT10M',
  }),
  fillsEach('requiresDuplicateDetection enablePartitioning enableExpress', false),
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
  { type: `${BUS}/queues`, rewrites: [inProperties(ENTITY, RECEIVABLE)] },
  { type: `${BUS}/topics`, rewrites: [inProperties(ENTITY, fills({ supportOrdering: true, subscriptionCount: 0 }))] },
  {
    type: `${BUS}/topics/subscriptions`,
    rewrites: [
      inProperties(
        HOLDS_MESSAGES,
        RECEIVABLE,
        fills({ isClientAffine: false, deadLetteringOnFilterEvaluationExceptions: true }),
      ),
    ],
  },
  {
    type: `${BUS}/topics/subscriptions/rules`,
    rewrites: [
      inProperties(
        fills({ action: {}, filterType: 'SqlFilter' }),
        at(
          'action',
          dropsIf(false, 'requiresPreprocessing'),
          when(({ sqlExpression }) => sqlExpression, fills({ parameters: {} })),
        ),
        when(
          ({ filterType }) => filterType === 'SqlFilter',
          drops('correlationFilter'),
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
          fills((_subscription, context) => ({
            topic: context.address.parent?.id,
            eventDeliverySchema: 'EventGridSchema',
            filter: { subjectBeginsWith: '', subjectEndsWith: '', includedEventTypes: usualEvents(context) },
            retryPolicy: { maxDeliveryAttempts: 30, eventTimeToLiveInMinutes: 1440 },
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

/** A year is 365 days, and a month 30. */
function inDays(span: string): string {
  return span.replace(
    /^P(?=\d+[YM])(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?/,
    (_span, years = 0, months = 0, days = 0) => `P${365 * Number(years) + 30 * Number(months) + Number(days)}D`,
  );
}

/** What a subscription gets from one of Azure's own sources if it names no events. */
function usualEvents({ address: { parent }, find }: Context): string[] | undefined {
  const isSystemTopic = sameText(parent?.type, 'Microsoft.EventGrid/systemTopics');
  const source = isSystemTopic
    ? (textAt(find(parent?.id), 'properties.topicType') ?? 'Microsoft.Storage')
    : parent?.type;
  if (/^Microsoft\.Storage\b/i.test(source ?? ''))
    return ['Created', 'Deleted'].map((what) => `Microsoft.Storage.Blob${what}`);
  if (!/^Microsoft\.Resources\b/i.test(source ?? '')) return undefined;
  return ['Write', 'Delete', 'Action'].flatMap((verb) =>
    ['Success', 'Failure', 'Cancel'].map((outcome) => `Microsoft.Resources.Resource${verb}${outcome}`),
  );
}
