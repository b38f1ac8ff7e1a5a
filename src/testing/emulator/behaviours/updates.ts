import { refusal } from '../http.js';
import { listAt, textAt, valueAt, without, type Json } from '../json.js';
import { BY_STATUS, PROXY, type Row, type Write } from './behaviour.js';
import { at, ignores, inProperties, keeps, sets, when } from './rewrites.js';
import { fixed, refuses } from './rules.js';

const CLUSTER = 'Microsoft.ContainerService/managedClusters';
const ENVIRONMENT = 'Microsoft.App/managedEnvironments';
const LINKED = 'properties.associatedWorkspaces';

/** What an update cannot change, cannot clear by leaving it out, or cannot send back as it was read. */
export const UPDATES: readonly Row[] = [
  {
    type: 'Microsoft.Storage/storageAccounts',
    ...fixed('isHnsEnabled isNfsV3Enabled', 'AccountPropertyCannotBeUpdated'),
  },
  {
    type: 'Microsoft.ServiceBus/namespaces/queues',
    ...fixed('requiresSession requiresDuplicateDetection enablePartitioning', 'MessagingGatewayBadRequest'),
  },
  { type: CLUSTER, ...fixed('networkProfile.serviceCidr', 'PropertyChangeNotAllowed') },
  { type: CLUSTER, ...refuses('NotAllowedKubernetesVersionDowngrade', 'A cluster cannot be downgraded.', isDowngrade) },
  {
    type: `${CLUSTER}/agentPools`,
    rewrites: [
      inProperties(
        keeps('nodeLabels nodeTaints'),
        when(({ enableAutoScaling }) => enableAutoScaling === true, sets(scaledCount)),
      ),
    ],
  },
  {
    type: ENVIRONMENT,
    ...fixed('zoneRedundant vnetConfiguration.infrastructureSubnetId', 'ManagedEnvironmentInvalidUpdate'),
  },
  {
    type: ENVIRONMENT,
    update: { ...BY_STATUS, state: 'Updating', failed: 'UpgradeFailed' },
    ...refuses(
      'ManagedEnvironmentInvalidSchema',
      'Invalid request body for environment: it has no properties.',
      ({ request }) => request.method === 'PUT' && !request.body['properties'],
    ),
  },
  {
    type: 'Microsoft.App/containerApps',
    ...refuses('ContainerAppInvalidRevisionSuffix', 'A revision with this suffix already exists.', reusesSuffix),
  },
  {
    type: 'Microsoft.OperationalInsights/clusters',
    ...refuses(
      'InvalidParameter',
      `'${LINKED}' is read-only.`,
      ({ request }) => listAt(request.body, LINKED).length > 0,
    ),
    rewrites: [ignores(LINKED)],
  },
  { type: 'Microsoft.OperationalInsights/workspaces/savedSearches', ...PROXY, etag: 'weak', check: requireEtagInBody },
  {
    type: 'Microsoft.Insights/components',
    rewrites: [
      when(
        (_component, { request }) => request.method === 'PUT',
        at('properties', ignores('CustomMetricsOptedInType')),
      ),
    ],
  },
];

/** The autoscaler keeps the count within its bounds, whatever was asked for. */
function scaledCount({ count, minCount = 0, maxCount = Infinity }: Json): Json {
  return { count: Math.min(Math.max(Number(count ?? minCount), Number(minCount)), Number(maxCount)) };
}

/** A version with no patch number stands for whichever patch the cluster has. */
function isDowngrade({ sent, previous }: Write): boolean {
  const [wanted, had] = [sent, previous].map((cluster) => textAt(cluster, 'properties.kubernetesVersion') ?? '');
  if (!wanted || !had || had.startsWith(`${wanted}.`) || !/^\d/.test(wanted)) return false;
  return wanted.localeCompare(had, 'en', { numeric: true }) < 0;
}

function reusesSuffix({ sent, previous }: Write): boolean {
  const [suffix, had] = [sent, previous].map((app) => textAt(app, 'properties.template.revisionSuffix'));
  const containers = (app: Json | undefined): string =>
    JSON.stringify(
      listAt(app, 'properties.template.containers').map((each) =>
        Object.entries(without(each, ['resources'])).toSorted(([a], [b]) => a.localeCompare(b)),
      ),
    );
  return Boolean(suffix) && suffix === had && containers(sent) !== containers(previous);
}

function requireEtagInBody({ request, etag }: Write): void {
  if (etag === undefined || ['*', etag].includes(String(valueAt(request.body, 'etag')))) return;
  throw refusal(409, 'Conflict', "An update needs the current 'etag' in its body.");
}
