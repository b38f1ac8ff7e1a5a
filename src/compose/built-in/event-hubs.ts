import { defineModule } from '../modules/module.js';
import { ENTITY_NAMES, MESSAGING_ACCESS, messagingConnection } from './messaging.js';

export const eventHubs = defineModule({
  type: 'messaging.eventhubs',
  description: 'An Event Hubs namespace, which takes Entra sign-in only',
  inputs: {
    type: 'object',
    properties: {
      hubs: { ...ENTITY_NAMES, description: 'The names of its event hubs.' },
      partitions: {
        type: 'integer',
        minimum: 1,
        maximum: 32,
        default: 2,
        description: 'The partitions of each hub. Below Premium it cannot change.',
      },
      sku: { type: 'string', enum: ['Basic', 'Standard', 'Premium'], default: 'Standard', description: 'Its tier.' },
    },
  },
  access: MESSAGING_ACCESS,
  existing: { kind: 'eventhub/Namespace', type: 'Microsoft.EventHub/namespaces' },

  create({ add, azureName, placement, inputs: { hubs, partitions, sku } }) {
    const namespace = add('eventhub/Namespace', 'namespace', {
      name: azureName({ prefix: 'evh', maxLength: 50 }),
      holdsData: true,
      forProvider: {
        ...placement,
        sku: { name: sku, tier: sku },
        properties: { disableLocalAuth: true, minimumTlsVersion: '1.2' },
      },
    });
    for (const name of new Set(hubs)) {
      add('eventhub/EventHub', `hub-${name}`, {
        name,
        holdsData: true,
        // Basic refuses Azure's own default of 7 days.
        forProvider: {
          parentIdRef: namespace,
          properties: { partitionCount: partitions, messageRetentionInDays: sku === 'Basic' ? 1 : 7 },
        },
      });
    }
    return namespace;
  },

  connect: (namespace, { access }) => messagingConnection(namespace.field('name'), 'Event Hubs', access),
});
