import { defineModule } from '../modules/module.js';
import { ACCOUNT_INPUTS, cosmosAccount, DATABASE_INPUT, EXISTING_ACCOUNT } from './cosmos-account.js';
import { privateEndpoint } from './network.js';

export const mongo = defineModule({
  type: 'db.mongo',
  description: "A serverless Cosmos DB for MongoDB account and one database, reachable only from the App's network",
  inputs: {
    type: 'object',
    properties: {
      database: DATABASE_INPUT,
      ...ACCOUNT_INPUTS,
      version: {
        type: 'string',
        pattern: '^[0-9]+\\.[0-9]+$',
        default: '7.0',
        description: 'The version of MongoDB, such as "7.0".',
      },
    },
  },
  existing: EXISTING_ACCOUNT,

  create(context) {
    const { database: id, version } = context.inputs;
    const account = cosmosAccount(context, 'mongo', ['EnableMongo']);
    account.patch({
      kind: 'MongoDB',
      properties: { apiProperties: { serverVersion: version }, publicNetworkAccess: 'Disabled' },
    });
    context.add('documentdb/MongodbDatabase', `database-${id}`, {
      name: id,
      holdsData: true,
      forProvider: { parentIdRef: account, properties: { resource: { id } } },
    });
    privateEndpoint(context, account, { group: 'MongoDB', zone: 'privatelink.mongo.cosmos.azure.com' });
    return account;
  },

  connect(account, { inputs }) {
    const url = account.detail('connectionString');
    return { url, prefix: 'MONGODB', variables: { URL: url, DATABASE: inputs.database } };
  },
});
