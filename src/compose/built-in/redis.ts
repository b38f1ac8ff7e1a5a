import { defineModule, type Connection } from '../modules/module.js';
import { text, urlEncoded, type Value } from '../modules/values.js';
import { privateEndpoint } from './network.js';

const PORT = 6380;

export const redis = defineModule({
  type: 'db.redis',
  description:
    'An Azure Cache for Redis that you have already. Azure is retiring it, so for a new one use db.managedredis',
  inputs: {
    type: 'object',
    properties: {
      sku: {
        type: 'string',
        enum: ['Basic', 'Standard', 'Premium'],
        default: 'Basic',
        description: 'Its tier. Basic has no replica.',
      },
      capacity: {
        type: 'integer',
        minimum: 0,
        maximum: 6,
        default: 0,
        description: 'Its size: 0 to 6, or on Premium 1 to 5.',
      },
    },
  },
  existing: { kind: 'cache/Redis', type: 'Microsoft.Cache/redis' },

  create(context) {
    const { sku, capacity } = context.inputs;
    const family = sku === 'Premium' ? 'P' : 'C';
    if (family === 'P' && (capacity < 1 || capacity > 5))
      context.refuse('capacity', `Premium has no size ${capacity}`, 'set it to 1 to 5');
    const cache = context.add('cache/Redis', 'cache', {
      name: context.azureName({ prefix: 'redis' }),
      holdsData: true,
      successor: 'db.managedredis',
      forProvider: {
        ...context.placement,
        properties: {
          sku: { name: sku, family, capacity },
          enableNonSslPort: false,
          minimumTlsVersion: '1.2',
          publicNetworkAccess: 'Disabled',
        },
      },
    });
    privateEndpoint(context, cache, { group: 'redisCache', zone: 'privatelink.redis.cache.windows.net' });
    return cache;
  },

  connect: (cache) => redisConnection(cache.field('properties.hostName'), PORT, cache.detail('password')),
});

export function redisConnection(host: Value, port: number, password: Value): Connection {
  const url = text`rediss://:${urlEncoded(password)}@${host}:${port}`;
  return {
    url,
    prefix: 'REDIS',
    variables: { HOST: host, PORT: String(port), ENDPOINT: text`${host}:${port}`, PASSWORD: password, URL: url },
  };
}
