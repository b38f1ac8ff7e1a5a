import { defineModule } from '../modules/module.js';
import { after, text } from '../modules/values.js';
import { ACCOUNT_INPUTS, COSMOS_NAME, cosmosAccount, DATABASE_INPUT, EXISTING_ACCOUNT } from './cosmos-account.js';
import { PRIVATE_INPUT, withPrivacy } from './network.js';

/** Every account has these two. They are Cosmos DB's own, and not of Azure RBAC. */
const DATA_ROLES = { read: '00000000-0000-0000-0000-000000000001', write: '00000000-0000-0000-0000-000000000002' };

export const cosmos = defineModule({
  type: 'db.cosmos',
  description: 'A serverless Cosmos DB for NoSQL account and one database, which take Entra sign-in only',
  inputs: {
    type: 'object',
    properties: {
      database: DATABASE_INPUT,
      ...ACCOUNT_INPUTS,
      containers: {
        type: 'array',
        default: [],
        description: "Its containers, each with a name and a partitionKey. A host's role cannot make any.",
        items: {
          type: 'object',
          required: ['name'],
          properties: {
            name: COSMOS_NAME,
            partitionKey: {
              type: 'string',
              pattern: '^(/[^/]+)+$',
              default: '/id',
              description: 'A path, such as /customerId.',
            },
          },
        },
      },
      private: PRIVATE_INPUT,
    },
  },
  access: ['write', 'read'],
  existing: EXISTING_ACCOUNT,

  create(context) {
    const { database: id, containers } = context.inputs;
    const account = cosmosAccount(context, 'cosmos');
    account.patch({ kind: 'GlobalDocumentDB', properties: { disableLocalAuth: true } });
    const database = context.add('documentdb/SqlDatabase', `database-${id}`, {
      name: id,
      holdsData: true,
      forProvider: { parentIdRef: account, properties: { resource: { id } } },
    });
    for (const [at, { name, partitionKey }] of containers.entries()) {
      if (containers.findIndex((other) => other.name === name) < at) {
        context.refuse(`containers[${at}].name`, 'an earlier container has this name', 'change or remove one of them');
      }
      context.add('documentdb/Container', `container-${id}/${name}`, {
        name,
        holdsData: true,
        forProvider: {
          parentIdRef: database,
          properties: { resource: { id: name, partitionKey: { kind: 'Hash', paths: [partitionKey] } } },
        },
      });
    }
    return withPrivacy(context, account, 'Sql', 'privatelink.documents.azure.com');
  },

  connect(account, { inputs, access, host, find }) {
    const [database] = find('documentdb/SqlDatabase');
    const scope = text`${account.id}/dbs/${inputs.database}`;
    host.add('documentdb/SqlRoleAssignment', `${inputs.database} ${access}`, {
      forProvider: {
        parentIdRef: account,
        properties: {
          principalId: host.principalId,
          roleDefinitionId: text`${account.id}/sqlRoleDefinitions/${DATA_ROLES[access]}`,
          scope: database ? after(database, scope) : scope,
        },
      },
    });
    const url = account.field('properties.documentEndpoint');
    return { url, prefix: 'AZURE_COSMOS', variables: { ENDPOINT: url, DATABASE: inputs.database } };
  },
});
