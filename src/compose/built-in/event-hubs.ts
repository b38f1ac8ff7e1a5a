import { defineModule } from '../modules/module.js';
import { ENTITY_NAMES, MESSAGING_ACCESS, messagingConnection } from './messaging.js';
import { PRIVATE_INPUT, withPrivacy } from './network.js';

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
      private: PRIVATE_INPUT,
    },
  },
  access: MESSAGING_ACCESS,
  existing: { kind: 'eventhub/Namespace', type: 'Microsoft.EventHub/namespaces' },

  create(context) {
    const { add, azureName, placement, inputs, refuse } = context;
    const { hubs, partitions, sku } = inputs;
    if (inputs.private && sku === 'Basic') refuse('private', 'Basic has no private endpoints', 'set sku to Standard');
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
    return withPrivacy(context, namespace, 'namespace', 'privatelink.servicebus.windows.net');
  },

  connect: (namespace, { access }) => messagingConnection(namespace.field('name'), 'Event Hubs', access),
});
