import { randomUUID } from 'node:crypto';
import { regionOf } from '../locations.js';
import type { Row } from './behaviour.js';
import { newKeys, SHOW_KEYS } from './keys.js';

export const MONITORING: readonly Row[] = [
  {
    type: 'Microsoft.OperationalInsights/workspaces',
    create: { status: 201, poll: [], state: 'Creating' },
    location: 'compact',
    defaults: { properties: { retentionInDays: 30, sku: { name: 'PerGB2018' } } },
    assigned: () => ({
      keys: newKeys('primarySharedKey', 'secondarySharedKey'),
      'properties.customerId': randomUUID(),
    }),
    withheld: ['keys'],
    actions: { sharedKeys: SHOW_KEYS },
  },
  {
    // Its key is in every GET.
    type: 'microsoft.insights/components',
    create: { status: 200 },
    location: 'compact',
    spellId: (id) => id.replace(/\/Microsoft\.Insights\//i, '/microsoft.insights/'),
    defaults: { tags: {}, properties: { RetentionInDays: 90 } },
    assigned(_context, body) {
      const key = randomUUID();
      return {
        'properties.AppId': randomUUID(),
        'properties.InstrumentationKey': key,
        'properties.ConnectionString': `InstrumentationKey=${key};IngestionEndpoint=https://${regionOf(body)}-0.in.applicationinsights.azure.com/`,
      };
    },
  },
];
