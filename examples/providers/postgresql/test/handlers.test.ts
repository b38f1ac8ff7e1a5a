import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import type { JsonObject } from 'crossplane-armature';
import { createTestCluster, type TestObject } from 'crossplane-armature/testing';
import { Client } from 'pg';
import { provider } from '../src/provider.ts';
import { startPostgres } from './postgres.ts';

const postgres = await startPostgres();
const cluster = createTestCluster(provider);
const apiVersion = 'postgresql.example.org/v1alpha1';

const secret = (name: string, stringData = {}) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  stringData,
});
const config = (name: string, spec: JsonObject) => ({
  apiVersion,
  kind: 'ProviderConfig',
  metadata: { name },
  spec: { credentials: { source: 'ConnectionSecret', connectionSecretRef: { name: 'orders' } }, ...spec },
});
const managed = (kind: string, name: string, forProvider: JsonObject = {}, spec: JsonObject = {}) => ({
  apiVersion,
  kind,
  metadata: { name },
  spec: { providerConfigRef: { kind: 'ProviderConfig', name: 'orders' }, forProvider, ...spec },
});
const trouble = (object?: TestObject) =>
  object?.status?.conditions?.find(({ type, status }) => type === 'Synced' && status !== 'True')?.message ?? '';
const rows = async (query: string) => (await postgres.superuser.query(query)).rows;

await cluster.apply(secret('orders', postgres.details));
await cluster.apply(config('orders', { sslMode: 'disable' }));

await test('on a real server', async (t) => {
  t.after(() => postgres.stop());

  await t.test("a role's connection Secret opens its database, also after a new password", async () => {
    async function createTable(name: string) {
      const { endpoint, port, username, password } = cluster.get(secret('shop'))?.data ?? {};
      const login = { host: atob(endpoint), port: Number(atob(port)), user: atob(username), password: atob(password) };
      const client = new Client({ ...login, database: 'shop' });
      await client.connect();
      await client.query(`CREATE TABLE ${name} (id int)`).finally(() => client.end());
    }
    const passwordSecretRef = { name: 'shop-password', key: 'password', generate: true };
    const role = managed('Role', 'shop', { passwordSecretRef }, { writeConnectionSecretToRef: { name: 'shop' } });
    const database = managed('Database', 'shop', { ownerRef: { name: 'shop' } });
    await cluster.apply(database);
    await cluster.apply(role);
    await createTable('orders');

    await cluster.apply(secret('shop-password', { password: "it's rotated" }));
    await cluster.reconcile(role);
    await createTable('returns');
    assert.doesNotMatch(readFileSync(postgres.logFile, 'utf8'), /rotated/);

    assert.match(trouble(await cluster.delete(role)), /cannot be dropped/);
    assert.equal(await cluster.delete(database), undefined);
    assert.equal(await cluster.reconcile(role), undefined);
    assert.deepEqual(await rows("SELECT FROM pg_roles WHERE rolname = 'shop'"), []);
  });

  await t.test('drift in attributes and memberships is undone', async () => {
    await cluster.apply(managed('Role', 'readers', { login: false }));
    const ada = await cluster.apply(managed('Role', 'ada', { memberOfRefs: [{ name: 'readers' }] }));
    await rows('ALTER ROLE ada CREATEDB; REVOKE readers FROM ada; GRANT pg_monitor TO ada');
    assert.equal(trouble(await cluster.reconcile(ada)), '');
    const facts =
      "rolcreatedb, pg_has_role(oid, 'readers', 'MEMBER') reads, pg_has_role(oid, 'pg_monitor', 'MEMBER') monitors";
    assert.deepEqual(await rows(`SELECT ${facts} FROM pg_roles WHERE rolname = 'ada'`), [
      { rolcreatedb: false, reads: true, monitors: false },
    ]);
  });

  await t.test("the server's own role and database are not taken over", async () => {
    for (const object of [managed('Role', 'administrator'), managed('Database', 'postgres')]) {
      assert.match(trouble(await cluster.apply(object)), /already exists/);
      assert.equal(await cluster.delete(object), undefined);
    }
    assert.equal(trouble(await cluster.apply(managed('Role', 'afterwards'))), '');
  });

  await t.test('a name stays a name, and one that would be cut short is refused', async () => {
    const annotations = { 'crossplane.io/external-name': 'the "odd" one; really' };
    await cluster.apply({ ...managed('Role', 'odd'), metadata: { name: 'odd', annotations } });
    assert.equal((await rows(`SELECT FROM pg_roles WHERE rolname = 'the "odd" one; really'`)).length, 1);
    assert.match(trouble(await cluster.apply(managed('Role', 'a'.repeat(64)))), /longer than the 63 bytes/);
  });

  await t.test('by default, nothing is sent without TLS', async () => {
    await cluster.apply(config('strict', {}));
    const role = managed('Role', 'careful', {}, { providerConfigRef: { kind: 'ProviderConfig', name: 'strict' } });
    assert.match(trouble(await cluster.apply(role)), /does not support SSL/);
  });
});
