import { defineModule } from '../modules/module.js';
import { privateEndpoint } from './network.js';
import { redisConnection } from './redis.js';

const TYPE = 'Microsoft.Cache/redisEnterprise';
/** The typed kind's default version knows only the Enterprise tiers, which Azure no longer makes. */
const API_VERSION = '2025-07-01';
const PORT = 10_000;

export const managedRedis = defineModule({
  type: 'db.managedredis',
  description: "An Azure Managed Redis, reachable only from the App's network",
  inputs: {
    type: 'object',
    properties: {
      sku: {
        type: 'string',
        pattern: '^(Balanced_B|MemoryOptimized_M|ComputeOptimized_X|FlashOptimized_A)[0-9]+$',
        default: 'Balanced_B0',
        description: 'Its tier and size, such as Balanced_B5 or MemoryOptimized_M10.',
      },
    },
  },

  create(context) {
    const { resourceGroupNameRef, ...placement } = context.placement;
    const cache = context.add('ArmResource', 'cache', {
      name: context.azureName({ prefix: 'amr', maxLength: 40 }),
      holdsData: true,
      forProvider: {
        type: `${TYPE}@${API_VERSION}`,
        resourceGroupNameRef,
        body: {
          ...placement,
          sku: { name: context.inputs.sku },
          properties: { minimumTlsVersion: '1.2', publicNetworkAccess: 'Disabled' },
        },
      },
    });
    privateEndpoint(context, cache, { group: 'redisEnterprise', zone: 'privatelink.redis.azure.net' });
    return context.add('ArmResource', 'database', {
      name: 'default',
      holdsData: true,
      forProvider: {
        type: `${TYPE}/databases@${API_VERSION}`,
        parentIdRef: cache,
        body: {
          properties: {
            port: PORT,
            clientProtocol: 'Encrypted',
            // One address, so that a client needs to know nothing of clusters.
            clusteringPolicy: 'EnterpriseCluster',
            accessKeysAuthentication: 'Enabled',
          },
        },
      },
    });
  },

  connect(database, { find }) {
    const [cache = database] = find('ArmResource');
    return redisConnection(cache.field('properties.hostName'), PORT, database.detail('password'));
  },
});
