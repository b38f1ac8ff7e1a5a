import { defineKind, type Handlers } from 'crossplane-armature';
import { checked, quoted, type Server } from './server.ts';

export const Database = defineKind({
  kind: 'Database',
  version: 'v1alpha1',
  description: 'A PostgreSQL database.',
  creationGraceSeconds: 0,
  forProvider: {
    type: 'object',
    properties: {
      owner: { type: 'string', minLength: 1, ref: 'Role', description: "The default is the config's user." },
      connectionLimit: { type: 'integer', minimum: -1, default: -1, description: '-1 for none.' },
    },
  },
  atProvider: { type: 'object', properties: { id: { type: 'string' }, owner: { type: 'string' } } },
  printerColumns: [{ name: 'OWNER', type: 'string', jsonPath: '.status.atProvider.owner' }],
});

const READ = `
  SELECT pg_get_userbyid(datdba) AS owner, datconnlimit AS "connectionLimit" FROM pg_database WHERE datname = $1`;

export const databases: Handlers<Server, typeof Database> = {
  async observe({ client, externalName, forProvider }) {
    const row = await client.first<{ owner: string; connectionLimit: number }>(READ, checked(externalName));
    if (!row) return undefined;
    const fields = ['owner', 'connectionLimit'] as const;
    const drift = fields.filter((field) => row[field] !== (forProvider[field] ?? row[field]));
    const connectionDetails = { ...client.address, database: externalName };
    return {
      upToDate: drift.length === 0,
      drift,
      atProvider: { id: externalName, owner: row.owner },
      connectionDetails,
    };
  },
  async create({ client, externalName, forProvider: { owner, connectionLimit } }) {
    const owned = owner === undefined ? '' : `OWNER ${await join(client, owner)}`;
    await client.run(`CREATE DATABASE ${quoted(externalName)} ${owned} CONNECTION LIMIT ${connectionLimit}`);
  },
  async update({ client, externalName, forProvider: { owner, connectionLimit } }) {
    const alter = `ALTER DATABASE ${quoted(externalName)}`;
    const owned = owner === undefined ? [] : [`${alter} OWNER TO ${await join(client, owner)}`];
    await client.run(`${alter} CONNECTION LIMIT ${connectionLimit}`, ...owned);
  },
  // It fails while anyone is connected, and is tried again.
  delete: ({ client, externalName }) => client.run(`DROP DATABASE IF EXISTS ${quoted(externalName)}`),
};

/** Unless it is a superuser, only a member of a role can give it a database, or drop one. Gives the quoted name. */
async function join(server: Server, role: string): Promise<string> {
  const row = await server.first<{ joined: boolean }>("SELECT pg_has_role($1::name, 'USAGE') AS joined", checked(role));
  if (!row?.joined) await server.run(`GRANT ${quoted(role)} TO CURRENT_USER`);
  return quoted(role);
}
