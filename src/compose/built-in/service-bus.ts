import { defineModule } from '../modules/module.js';
import { ENTITY_NAMES, MESSAGING_ACCESS, messagingConnection } from './messaging.js';
import { PRIVATE_INPUT, withPrivacy } from './network.js';

export const serviceBus = defineModule({
  type: 'messaging.servicebus',
  description: 'A Service Bus namespace, which takes Entra sign-in only',
  inputs: {
    type: 'object',
    properties: {
      queues: { ...ENTITY_NAMES, description: 'The names of its queues.' },
      topics: { ...ENTITY_NAMES, description: 'The names of its topics.' },
      subscriptions: {
        type: 'object',
        additionalProperties: { type: 'array', items: ENTITY_NAMES.items },
        default: {},
        description: 'The names of subscriptions, by topic.',
      },
      sku: {
        type: 'string',
        enum: ['Basic', 'Standard', 'Premium'],
        default: 'Standard',
        description: 'Its tier. Basic has no topics.',
      },
      private: PRIVATE_INPUT,
    },
  },
  access: MESSAGING_ACCESS,
  existing: { kind: 'servicebus/Namespace', type: 'Microsoft.ServiceBus/namespaces' },

  create(context) {
    const { add, azureName, placement, inputs, refuse } = context;
    const { queues, topics, subscriptions, sku } = inputs;
    if (inputs.private && sku !== 'Premium')
      refuse('private', `${sku} has no private endpoints`, 'set sku to Premium, or private to false');
    const [stray, both] = [
      Object.keys(subscriptions).find((name) => !topics.includes(name)),
      topics.find((name) => queues.includes(name)),
    ];
    if (stray !== undefined) refuse('subscriptions', `there is no topic ${JSON.stringify(stray)}`, 'add it to topics');
    if (both) refuse('topics', `${both} is a queue as well`, 'rename one of them');
    if (sku === 'Basic' && topics.length > 0) refuse('sku', 'Basic has no topics', 'use Standard, or remove them');

    const namespace = add('servicebus/Namespace', 'namespace', {
      name: azureName({ prefix: 'sb', maxLength: 50 }),
      holdsData: true,
      forProvider: { ...placement, sku: { name: sku, tier: sku }, properties: { disableLocalAuth: true } },
    });
    for (const name of new Set(queues)) {
      add('servicebus/Queue', `queue-${name}`, {
        name,
        holdsData: true,
        forProvider: { parentIdRef: namespace, properties: {} },
      });
    }
    const byTopic = new Map(Object.entries(subscriptions));
    for (const name of new Set(topics)) {
      const topic = add('servicebus/Topic', `topic-${name}`, {
        name,
        holdsData: true,
        forProvider: { parentIdRef: namespace, properties: {} },
      });
      for (const each of new Set(byTopic.get(name))) {
        add('servicebus/Subscription', `subscription-${name}/${each}`, {
          name: each,
          holdsData: true,
          forProvider: { parentIdRef: topic, properties: {} },
        });
      }
    }
    return withPrivacy(context, namespace, 'namespace', 'privatelink.servicebus.windows.net');
  },

  connect: (namespace, { access }) => messagingConnection(namespace.field('name'), 'Service Bus', access),
});
