import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { runConformance } from 'crossplane-armature/testing';
import { startPostgres } from './postgres.ts';

const apiVersion = 'postgresql.example.org/v1alpha1';
const apply = (object: object) => execFileSync('kubectl', ['apply', '--filename=-'], { input: JSON.stringify(object) });

await test('conformance', async (t) => {
  assert.ok(process.env.ARMATURE_PROVIDER_LOG, 'this test needs a sandbox: run npm test');
  const { details, superuser, stop } = await startPostgres();
  t.after(stop);
  const connectionSecretRef = { namespace: 'crossplane-system', name: 'server' };
  const spec = { credentials: { source: 'ConnectionSecret', connectionSecretRef }, sslMode: 'disable' };
  apply({ apiVersion: 'v1', kind: 'Secret', metadata: connectionSecretRef, stringData: details });
  apply({ apiVersion, kind: 'ClusterProviderConfig', metadata: { name: 'default' }, spec });
  execFileSync('kubectl', ['apply', '--dry-run=server', '--filename=examples']);

  // The cases run at once, and a connection takes one query at a time.
  let last: Promise<unknown> = Promise.resolve();
  const query = (text: string) => {
    const result = last.then(() => superuser.query(text));
    last = result.catch(() => {});
    return result;
  };
  const results = await runConformance({
    kubeconfig: process.env.KUBECONFIG ?? '',
    manifests: (name) => [
      { apiVersion, kind: 'Database', metadata: { name }, spec: { forProvider: { connectionLimit: 5 } } },
    ],
    update: { connectionLimit: 9 },
    probe: {
      async list(name) {
        const { rows } = await query(`SELECT datname, datconnlimit FROM pg_database WHERE datname LIKE '${name}%'`);
        return rows.map((row) => ({ externalName: row.datname, fields: { connectionLimit: row.datconnlimit } }));
      },
      create: (name) => query(`CREATE DATABASE ${name} OWNER ${details.username} CONNECTION LIMIT 5`),
      update: ({ externalName }, { connectionLimit }) =>
        query(`ALTER DATABASE "${externalName}" CONNECTION LIMIT ${Number(connectionLimit)}`),
      remove: ({ externalName }) => query(`DROP DATABASE IF EXISTS "${externalName}"`),
    },
  });
  for (const { name, status, message } of results) {
    await t.test(name, { skip: status === 'skipped' && message }, () => assert.equal(status, 'passed', message));
  }
});
