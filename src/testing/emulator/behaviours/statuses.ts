import { rowsFor, type Row } from './behaviour.js';

/** Types whose create is never a 201, which Microsoft's Go SDK would take for a failure. */
export const STATUSES: readonly Row[] = rowsFor(
  {
    Compute: 'disks',
    DataFactory: 'factories factories/managedVirtualNetworks',
    EventHub: 'namespaces/eventhubs/consumerGroups',
    Insights: 'diagnosticSettings metricAlerts',
    ServiceBus: 'namespaces/topics/subscriptions',
    Web: 'serverfarms',
  },
  { create: { status: 200 } },
);
