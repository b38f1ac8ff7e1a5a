import { defineModule } from '../modules/module.js';
import { serverZone, subnet, SUBNETS } from './network.js';
import {
  administratorOf,
  availabilityOf,
  EXISTING_INPUTS,
  passwordOf,
  SERVER_INPUTS,
  skuOf,
  sqlConnection,
} from './sql-server.js';

export const postgres = defineModule({
  type: 'db.postgres',
  description: "A PostgreSQL flexible server and one database, reachable only from the App's network",
  inputs: {
    type: 'object',
    properties: {
      ...SERVER_INPUTS,
      version: { type: 'string', pattern: '^[0-9]+$', default: '17', description: 'The major version, such as "17".' },
      storageGB: {
        type: 'integer',
        enum: [32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384],
        default: 32,
        description: 'The size of its disk, which can grow but not shrink.',
      },
    },
  },
  existing: {
    kind: 'dbforpostgresql/FlexibleServer',
    type: 'Microsoft.DBforPostgreSQL/flexibleServers',
    inputs: EXISTING_INPUTS,
  },

  create(context) {
    const { database, sku, version, storageGB, backupDays } = context.inputs;
    const zoneId = serverZone(context, 'postgres');
    const server = context.add('dbforpostgresql/FlexibleServer', 'server', {
      name: context.azureName({ prefix: 'psql' }),
      holdsData: true,
      forProvider: {
        ...context.placement,
        sku: skuOf(sku),
        properties: {
          version,
          administratorLogin: administratorOf(context, 'postgres'),
          administratorLoginPasswordSecretRef: passwordOf(context),
          storage: { storageSizeGB: storageGB },
          backup: { backupRetentionDays: backupDays },
          highAvailability: availabilityOf(context),
          network: {
            publicNetworkAccess: 'Disabled',
            delegatedSubnetResourceIdRef: subnet(context, SUBNETS.postgres),
            privateDnsZoneArmResourceId: zoneId,
          },
        },
      },
    });
    context.add('dbforpostgresql/Database', `database-${database}`, {
      name: database,
      holdsData: true,
      forProvider: { parentIdRef: server, properties: { charset: 'UTF8', collation: 'en_US.utf8' } },
    });
    return server;
  },

  connect: (server, context) =>
    sqlConnection(context, {
      prefix: 'POSTGRES',
      scheme: 'postgresql',
      host: server.field('properties.fullyQualifiedDomainName'),
      port: 5432,
      database: context.find('dbforpostgresql/Database')[0]?.field('name'),
      query: 'sslmode=require',
    }),
});
