import { createHash, createHmac, pbkdf2Sync, randomBytes } from 'node:crypto';
import { defineKind, type Handlers, type Infer } from 'crossplane-armature';
import { checked, quoted, type Server } from './server.ts';

export const Role = defineKind({
  kind: 'Role',
  version: 'v1alpha1',
  description: 'A PostgreSQL role: a user, or a group of them.',
  creationGraceSeconds: 0,
  forProvider: {
    type: 'object',
    properties: {
      login: { type: 'boolean', default: true },
      createDb: { type: 'boolean', default: false },
      connectionLimit: { type: 'integer', minimum: -1, default: -1, description: '-1 for none.' },
      password: { type: 'string', secret: true, description: 'Without it, the password stays as it is.' },
      memberOf: {
        type: 'array',
        items: { type: 'string' },
        ref: 'Role',
        description: 'All the roles that it belongs to. Without it, they stay as they are.',
      },
    },
  },
  atProvider: { type: 'object', properties: { id: { type: 'string' } } },
});

type Spec = Infer<typeof Role.forProvider>;
type Row = Pick<Spec, 'login' | 'createDb' | 'connectionLimit'> & { memberOf: string[] };

const READ = `
  SELECT rolcanlogin AS login, rolcreatedb AS "createDb", rolconnlimit AS "connectionLimit",
    ARRAY(SELECT DISTINCT pg_get_userbyid(roleid)::text FROM pg_auth_members WHERE member = r.oid) AS "memberOf"
  FROM pg_roles r WHERE rolname = $1`;

export const roles: Handlers<Server, typeof Role> = {
  async observe({ client, externalName, forProvider }) {
    const row = await client.first<Row>(READ, checked(externalName));
    if (!row) return undefined;
    const { password, memberOf } = forProvider;
    const drift = [
      ...(['login', 'createDb', 'connectionLimit'] as const).filter((field) => row[field] !== forProvider[field]),
      ...(memberships(externalName, row.memberOf, memberOf).length > 0 ? ['memberOf'] : []),
    ];
    const connectionDetails = { ...client.address, username: externalName, ...(password && { password }) };
    return { upToDate: drift.length === 0, drift, atProvider: { id: externalName }, connectionDetails };
  },
  create: ({ client, externalName, forProvider }) =>
    client.run(
      `CREATE ROLE ${quoted(externalName)} ${attributes(forProvider)}`,
      ...memberships(externalName, [], forProvider.memberOf),
    ),
  async update({ client, externalName, forProvider }) {
    const row = await client.first<Row>(READ, externalName);
    await client.run(
      `ALTER ROLE ${quoted(externalName)} ${attributes(forProvider)}`,
      ...memberships(externalName, row?.memberOf ?? [], forProvider.memberOf),
    );
  },
  // It fails while the role owns anything, and is tried again.
  delete: ({ client, externalName }) => client.run(`DROP ROLE IF EXISTS ${quoted(externalName)}`),
};

function attributes({ login, createDb, connectionLimit, password }: Spec): string {
  const flags = `${login ? '' : 'NO'}LOGIN ${createDb ? '' : 'NO'}CREATEDB CONNECTION LIMIT ${connectionLimit}`;
  return password === undefined ? flags : `${flags} PASSWORD '${verifierOf(password)}'`;
}

/** The statements that lead from `held` to `wanted`. */
function memberships(role: string, held: readonly string[], wanted: readonly string[] = held): string[] {
  return [
    ...wanted.filter((each) => !held.includes(each)).map((each) => `GRANT ${quoted(each)} TO ${quoted(role)}`),
    ...held.filter((each) => !wanted.includes(each)).map((each) => `REVOKE ${quoted(each)} FROM ${quoted(role)}`),
  ];
}

/** What the server stores for SCRAM. It may log a statement, so the password itself is never in one. */
function verifierOf(password: string): string {
  const [salt, rounds] = [randomBytes(16), 4096];
  const salted = pbkdf2Sync(password.normalize('NFKC'), salt, rounds, 32, 'sha256');
  const key = (purpose: string) => createHmac('sha256', salted).update(purpose).digest();
  const stored = createHash('sha256').update(key('Client Key')).digest('base64');
  return `SCRAM-SHA-256$${rounds}:${salt.toString('base64')}$${stored}:${key('Server Key').toString('base64')}`;
}
