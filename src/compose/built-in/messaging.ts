/** What Service Bus and Event Hubs have in common. */
import type { Connection } from '../modules/module.js';
import { text, type Value } from '../modules/values.js';

export const MESSAGING_ACCESS = ['both', 'send', 'receive'] as const;

const ENTITY_NAME = {
  type: 'string',
  pattern: '^[a-z0-9]([a-z0-9._-]{0,48}[a-z0-9])?$',
  description: 'Up to 50 of a-z and 0-9, with . _ or - inside.',
} as const;

export const ENTITY_NAMES = { type: 'array', items: ENTITY_NAME, default: [] } as const;

/** `service` is as in the names of its roles. */
export function messagingConnection(
  name: Value,
  service: 'Service Bus' | 'Event Hubs',
  access: (typeof MESSAGING_ACCESS)[number],
): Connection {
  // Clients take the bare host, which Azure shows only inside a URL.
  const host = text`${name}.servicebus.windows.net`;
  const sides = { both: ['Sender', 'Receiver'], send: ['Sender'], receive: ['Receiver'] }[access];
  return {
    url: text`sb://${host}/`,
    prefix: `AZURE_${service.toUpperCase().replace(' ', '_')}`,
    variables: { NAME: name, HOST: host },
    roles: sides.map((side) => `Azure ${service} Data ${side}`),
  };
}
