import { listAt, objectAt, textAt, type Json } from '../json.js';
import { regionOf } from '../locations.js';
import { hostOf, rowsFor, type Row } from './behaviour.js';
import { newKeys, SHOW_KEYS } from './keys.js';
import { at, sets, when } from './rewrites.js';

const ENTERPRISE = 'Microsoft.Cache/redisEnterprise';
const JOB_SECRETS = 'properties.configuration.secrets';

/** More hosts and keys that a client connects with. */
export const ENDPOINTS: readonly Row[] = [
  {
    // Its hosts cannot be told from its name.
    type: 'Microsoft.Storage/storageAccounts',
    rewrites: [
      at(
        'properties',
        when(({ dnsEndpointType }) => dnsEndpointType === 'AzureDnsZone', sets(zonalEndpoints)),
      ),
    ],
  },
  {
    type: ENTERPRISE,
    assigned: ({ address }, body) => ({ 'properties.hostName': hostOf(address, `${regionOf(body)}.redis.azure.net`) }),
  },
  {
    type: `${ENTERPRISE}/databases`,
    defaults: { properties: { port: 10_000 } },
    ...keyed('listKeys', 'primaryKey', 'secondaryKey'),
  },
  { type: 'Microsoft.ApiManagement/service/subscriptions', ...keyed('listSecrets', 'primaryKey', 'secondaryKey') },
  ...rowsFor({ EventGrid: 'topics domains' }, keyed('listKeys', 'key1', 'key2')),
  ...rowsFor(
    { EventGrid: 'topics domains' },
    {
      assigned: ({ address }, body) => ({
        'properties.endpoint': `https://${hostOf(address, `${regionOf(body)}-1.eventgrid.azure.net`)}/api/events`,
      }),
    },
  ),
  {
    type: 'Microsoft.App/jobs',
    withheldInLists: { [JOB_SECRETS]: 'value' },
    actions: { listSecrets: { run: (job) => ({ result: { value: listAt(job, JOB_SECRETS) } }) } },
  },
];

function keyed(action: string, ...names: string[]): Omit<Row, 'type'> {
  return { assigned: () => ({ keys: newKeys(...names) }), withheld: ['keys'], actions: { [action]: SHOW_KEYS } };
}

function zonalEndpoints(properties: Json): Json {
  const endpoints = objectAt(properties, 'primaryEndpoints');
  const zonal = (service: string): string | undefined =>
    textAt(endpoints, service)?.replace(`.${service}.core.windows.net`, `.z48.${service}.storage.azure.net`);
  return { primaryEndpoints: Object.fromEntries(Object.keys(endpoints).map((service) => [service, zonal(service)])) };
}
