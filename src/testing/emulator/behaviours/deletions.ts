import { refusal } from '../http.js';
import { sameText, textAt } from '../json.js';
import { PROXY, type Row } from './behaviour.js';
import { assigns, inProperties } from './rewrites.js';

const SERVICE = 'Microsoft.ApiManagement/service';
const SUBSCRIPTION = 'Microsoft.ServiceBus/namespaces/topics/subscriptions';

/** What is there before any create, what takes more than a plain DELETE, and what still answers after one. */
export const DELETIONS: readonly Row[] = [
  {
    type: 'Microsoft.Storage/storageAccounts/blobServices/containers/immutabilityPolicies',
    ...PROXY,
    etag: 'strong',
    defaults: { properties: { state: 'Unlocked' } },
    checkDelete({ call }) {
      if (!call.headers['if-match']) throw refusal(412, 'PreconditionFailed', 'The header If-Match is required.');
    },
    onceDeleted: {
      name: 'default',
      etag: '""',
      properties: { immutabilityPeriodSinceCreationInDays: 0, state: 'Deleted' },
    },
  },
  { type: 'Microsoft.OperationalInsights/workspaces/linkedServices', onceDeleted: {} },
  {
    type: `${SERVICE}/products`,
    checkDelete({ address, call, under }) {
      const subscribed = under(address.parent ?? address, `${SERVICE}/subscriptions`).some((subscription) =>
        textAt(subscription, 'properties.scope')?.toLowerCase().endsWith(`/products/${address.name.toLowerCase()}`),
      );
      if (!subscribed || sameText(call.query.get('deleteSubscriptions') ?? '', 'true')) return;
      throw refusal(400, 'ValidationError', 'A product with subscriptions cannot be deleted.');
    },
  },
  { type: `${SERVICE}/products/apis`, ...PROXY, headOnly: true },
  {
    type: 'Microsoft.Cache/Redis',
    checkDelete({ address, under }) {
      if (under(address, `${address.type}/linkedServers`).length === 0) return;
      throw refusal(400, 'BadRequest', 'A cache cannot be deleted while it has linked servers.');
    },
  },
  {
    type: 'Microsoft.Authorization/roleEligibilityScheduleRequests',
    ...PROXY,
    undeletable: true,
    check({ previous }) {
      if (previous) throw refusal(409, 'Conflict', 'A request of this name exists.');
    },
    overruled: (request) => ({
      'properties.status': textAt(request, 'properties.requestType') === 'AdminRemove' ? 'Revoked' : 'Provisioned',
    }),
  },
  { type: SUBSCRIPTION, comesWith: [['rules', '$Default']] },
  { type: `${SUBSCRIPTION}/rules`, update: { status: 200, lags: true } },
  {
    // A parameter is created with its server, at the value that writing it back resets it to.
    type: 'Microsoft.DBforPostgreSQL/flexibleServers/configurations',
    rewrites: [inProperties(assigns('defaultValue', ({ request }) => textAt(request.body, 'properties.value')))],
  },
  {
    type: 'Microsoft.OperationalInsights/workspaces',
    softDelete: {
      records: 'deletedWorkspaces',
      perGroup: true,
      shape: 'resource',
      // The list is one of workspaces, under their own IDs.
      formerId: 'id',
      days: () => 14,
      recoveredBy: 'any create',
      purgedBy: { parameter: 'force' },
      nameHeld: 'Conflict',
      notFound: 'NotFound',
    },
  },
];
