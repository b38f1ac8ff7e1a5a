import { PROXY, type Row } from '../behaviour.js';
import {
  at,
  drops,
  dropsEmpty,
  dropsZeroMilliseconds,
  fills,
  fillsEach,
  guids,
  inPreview,
  inProperties,
  keeps,
  mapsText,
  now,
  sets,
  since,
  spells,
  stamps,
  when,
} from '../rewrites.js';
import { AUDITED, EMPTY_TAGS, IDENTITY_WITH_TENANT, LOCATION_AS_SENT } from './common.js';

const RECEIVERS = 'email sms webhook eventHub itsm azureAppPush automationRunbook voice logicApp azureFunction armRole';
const OPEN = fillsEach('publicNetworkAccessForIngestion publicNetworkAccessForQuery', 'Enabled');

export const MONITORING: readonly Row[] = [
  {
    type: 'Microsoft.OperationalInsights/workspaces',
    rewrites: [
      since('2023-09-01', guids('etag')),
      inProperties(
        OPEN,
        drops('portalUrl sku.tier'),
        since('2022-10-01', drops('source')),
        mapsText('sku.name', (name) => (name === 'Standalone' ? 'PerGB2018' : name)),
        mapsText('retentionInDays features.legacy features.searchVersion', Number),
        stamps('createdDate sku.lastSkuUpdate workspaceCapping.quotaNextResetTime'),
        sets(() => ({ modifiedDate: now() })),
        fills({
          features: { legacy: 0, searchVersion: 1, enableLogAccessUsingOnlyResourcePermissions: true },
          workspaceCapping: { dailyQuotaGb: -1, dataIngestionStatus: 'RespectQuota' },
        }),
      ),
    ],
  },
  {
    type: 'Microsoft.Insights/components',
    state: { path: 'properties.provisioningState', settled: 'Succeeded' },
    etag: 'strong',
    rewrites: [
      inProperties(
        OPEN,
        stamps('CreationDate'),
        fills((_component, { address: { name, subscriptionId } }) => ({
          ApplicationId: name,
          Name: name,
          TenantId: subscriptionId,
          Ver: 'v2',
        })),
        // It reads this name in any case, and answers in one.
        fills(({ workspaceResourceId }) => ({ WorkspaceResourceId: workspaceResourceId })),
        drops('workspaceResourceId'),
        keeps('WorkspaceResourceId'),
        inPreview(when(({ WorkspaceResourceId }) => WorkspaceResourceId, stamps('LaMigrationDate'))),
        when(
          ({ RetentionInDays }) => RetentionInDays !== 90,
          sets(({ RetentionInDays }) => ({ Retention: `P${Number(RetentionInDays)}D` })),
        ),
        fills(({ WorkspaceResourceId }) => ({
          IngestionMode: WorkspaceResourceId ? 'LogAnalytics' : 'ApplicationInsights',
        })),
      ),
    ],
  },
  {
    type: 'Microsoft.Insights/actionGroups',
    rewrites: [
      spells('location', 'Global'),
      inProperties(
        fillsEach(RECEIVERS.replaceAll(/\w+/g, '$&Receivers'), []),
        at('emailReceivers', fills({ status: 'Enabled' })),
      ),
    ],
  },
  { type: 'Microsoft.Insights/metricAlerts', rewrites: [at('properties.criteria.allOf', dropsEmpty('dimensions'))] },
  { type: 'Microsoft.Insights/activityLogAlerts', rewrites: [LOCATION_AS_SENT] },
  {
    type: 'Microsoft.Insights/autoscaleSettings',
    rewrites: [
      EMPTY_TAGS,
      inProperties(
        fills({ enabled: false, predictiveAutoscalePolicy: { scaleMode: 'Disabled' } }),
        at(
          'notifications',
          spells('operation', 'Scale'),
          at('email', fillsEach('sendToSubscriptionAdministrator sendToSubscriptionCoAdministrators', false)),
        ),
        at(
          'profiles',
          dropsZeroMilliseconds('fixedDate.start fixedDate.end'),
          at('rules', at('metricTrigger', fills({ metricNamespace: '', dividePerInstance: false }))),
        ),
      ),
    ],
  },
  {
    type: 'Microsoft.Insights/diagnosticSettings',
    ...PROXY,
    rewrites: [since('2021-05-01', fills({ properties: { metrics: [] } }))],
  },
  {
    type: 'Microsoft.Insights/scheduledQueryRules',
    rewrites: [
      AUDITED,
      IDENTITY_WITH_TENANT,
      inProperties(
        dropsEmpty('actions.actionGroups actions.customProperties actions'),
        fills((_rule, { request }) => ({ enabled: true, createdWithApiVersion: request.apiVersion })),
      ),
    ],
  },
];
