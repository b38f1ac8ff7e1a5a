import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Ready, Severity } from '@crossplane-org/function-sdk-typescript';
import { credentials, status } from '@grpc/grpc-js';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { compose } from '../../src/compose/engine/compose.js';
import { loadModules } from '../../src/compose/load.js';
import { ARMATURE, run } from '../runtime/library/support.js';
import { objectsIn, useFolders } from '../build/packaging/support.js';
import { eventually } from '../support/eventually.js';
import { byName, call, createCertificates, desiredIn, observing, startFunction } from './function-support.js';
import { appOf, EVERYTHING } from './support.js';

const folder = useFolders();
const tls = createCertificates();
const certificates = folder(tls.files);
const project = folder({
  'package.json': '{"armature": {"modules": ["./modules.ts"]}}',
  'modules.ts': `import { defineModule } from 'crossplane-armature/compose';
    export default [
      defineModule({ type: 'broken', description: '', create() { throw new Error('out of order'); } }),
      defineModule({
        type: 'either', description: '', inputs: { type: 'object', properties: { kind: { type: 'string' } } },
        create: ({ add, inputs, placement }) => add(inputs.kind, 'main', { name: 'main', forProvider: placement }),
      }),
    ];`,
});

let server: Awaited<ReturnType<typeof startFunction>>;
beforeAll(async () => {
  server = await startFunction([ARMATURE, 'function', '--debug'], project, { TLS_SERVER_CERTS_DIR: certificates });
});
afterAll(() => server?.stop());

const ask = (request: Parameters<typeof call>[2]) => call(server.port, tls.crossplane, request);
const shop = (resources: object) => appOf(resources, {}, { namespace: 'team' });
const SHOP = { api: { type: 'host.containerapp', uses: ['orders'] }, orders: { type: 'db.postgres' } };
const SWAPPED = { ...SHOP, orders: { type: 'db.mysql' } };
const SERVER = 'flexibleserver.dbforpostgresql.arm.m.crossplane.io/shop.orders.db-postgres.server';
const GROUP = 'resourcegroup.resources.arm.m.crossplane.io/shop.group';

const reporting = (object: object, ready: string, failure?: string) => ({
  ...object,
  status: {
    conditions: [
      { type: 'Ready', status: ready, reason: ready === 'True' ? 'Available' : 'Creating' },
      { type: 'Synced', status: failure ? 'False' : 'True', message: failure },
    ],
  },
});
const mapValues = (map: object, change: (value: object, key: string) => object) =>
  Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));

describe('the desired state', () => {
  test.each([
    ['every built-in type', EVERYTHING],
    ['no entries', {}],
    ['text of all kinds', { api: { type: 'host.containerapp', env: { A: '', B: 'é "😀"\n${x}', C: '007' } } }],
  ])("is the core's for %s", async (_name, entries) => {
    const { resources } = compose(shop(entries), await loadModules(project));
    const response = await ask(observing(shop(entries)));
    expect(response.results).toEqual([]);
    expect(byName(Object.values(desiredIn(response)))).toEqual(byName(resources.map(({ object }) => object)));
  });

  test('is what synth writes, before a swap and after it', async () => {
    const cwd = folder({ 'app.yaml': stringify(shop(EVERYTHING)) });
    const armature = async (...args: string[]) =>
      expect(await run(process.execPath, [ARMATURE, ...args], { cwd })).toMatchObject({ status: 0 });
    async function compare(observed: Record<string, object>) {
      await armature('synth');
      const files = readdirSync(join(cwd, 'manifests')).filter((name) => name.endsWith('.yaml'));
      const desired = desiredIn(await ask(observing(objectsIn(join(cwd, 'app.yaml'))[0], observed)));
      expect(byName(Object.values(desired))).toEqual(
        byName(files.flatMap((name) => objectsIn(join(cwd, 'manifests', name)))),
      );
      return desired;
    }
    const before = await compare({});
    await armature('swap', 'orders', 'db.mysql');
    const after = await compare(before);
    expect([SERVER in before, SERVER in after]).toEqual([true, false]);
  });

  test('loses only the old database to a swap, and that one has no Delete policy', async () => {
    const before = desiredIn(await ask(observing(shop(SHOP))));
    const after = desiredIn(await ask(observing(shop(SWAPPED), before)));
    expect(after).toEqual(desiredIn(await ask(observing(shop(SWAPPED)))));
    const dropped = Object.keys(before).filter((key) => !after[key]);
    expect(dropped).toContain(SERVER);
    expect(dropped.filter((key) => !key.includes('postgres'))).toEqual([]);
    expect(before[SERVER].spec.managementPolicies).toEqual(['Observe', 'Create', 'Update', 'LateInitialize']);
  });

  test('gives a part a new key when it changes its kind', async () => {
    const keys = async (kind: string) =>
      Object.keys(desiredIn(await ask(observing(shop({ one: { type: 'either', kind } })))));
    const [before, after] = [await keys('network/RouteTable'), await keys('network/NatGateway')];
    expect(before.filter((key) => !after.includes(key))).toEqual([
      'routetable.network.arm.m.crossplane.io/shop.one.either.main',
    ]);
  });

  test.each<[string, (object: object) => object, Ready]>([
    ['just made', (object) => object, Ready.READY_FALSE],
    ['waiting', (object) => reporting(object, 'False', 'cannot resolve references: not Ready'), Ready.READY_FALSE],
    ['unreadable', (object) => reporting(object, 'Unknown'), Ready.READY_FALSE],
    ['Ready', (object) => reporting(object, 'True'), Ready.READY_TRUE],
    [
      'being deleted by hand',
      (object) => reporting({ ...object, metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } }, 'True'),
      Ready.READY_FALSE,
    ],
  ])('is whole while the resources are %s', async (_name, change, ready) => {
    const first = desiredIn(await ask(observing(shop(SHOP))));
    const response = await ask(observing(shop(SHOP), mapValues(first, change)));
    expect(desiredIn(response)).toEqual(first);
    expect(new Set(Object.values(response.desired!.resources).map((each) => each.ready))).toEqual(new Set([ready]));
  });

  test('puts a failure in the status, ahead of all that wait for it', async () => {
    const first = desiredIn(await ask(observing(shop(EVERYTHING))));
    const observed = mapValues(first, (object, key) => {
      if (key === GROUP) return reporting(object, 'True');
      return reporting(object, 'False', key === SERVER ? 'create failed: no quota' : 'cannot resolve references: wait');
    });
    const { desired } = await ask(observing(shop(EVERYTHING), observed));
    const { status: shown, ...others } = desired!.composite!.resource!;
    expect(others).toEqual({});
    expect(shown.readyResources).toBe(`1/${Object.keys(first).length}`);
    expect(shown.pending).toHaveLength(20);
    expect(shown.pending[0]).toEqual({ resource: SERVER, message: 'create failed: no quota' });
  });

  test("takes a request of over gRPC's usual limit", async () => {
    const response = await ask(observing(shop({}), { other: { filler: 'x'.repeat(5 * 2 ** 20) } }));
    expect(Object.keys(desiredIn(response))).toEqual([GROUP]);
  });
});

describe('in a pipeline', () => {
  const theirs = { resource: { kind: 'Secret' }, connectionDetails: { a: Buffer.from('b') }, ready: Ready.READY_TRUE };
  const earlier = {
    meta: { tag: 'a tag' },
    context: { region: { zones: [1, 2], none: null } },
    desired: { composite: { ...theirs, resource: { status: { owner: 'ops' } } }, resources: { theirs } },
  };

  test('it echoes the tag, and hands on what earlier steps made', async () => {
    expect(await ask({ ...earlier, ...observing(shop({})) })).toMatchObject({
      ...earlier,
      meta: { tag: 'a tag', ttl: { seconds: 60 } },
      results: [],
    });
  });

  test.each<[string, object | undefined, RegExp]>([
    ['one unknown type', shop({ ...SHOP, cache: { type: 'db.redsi' } }), /^spec.resources.cache.type: .*db.redis/],
    ['a misspelt input', shop({ ...SHOP, orders: { type: 'db.postgres', skew: 'x' } }), /^spec.resources.orders.skew/],
    ['a use of nothing', shop({ api: SHOP.api }), /^spec.resources.api.uses/],
    ['an empty entry', shop({ ...SHOP, cache: null }), /^spec.resources.cache/],
    ['a module that throws', shop({ ...SHOP, last: { type: 'broken' } }), /out of order/],
    ['another kind', { ...shop(SHOP), kind: 'Database' }, /^kind: /],
    ['no App', undefined, /no observed composite resource/],
  ])('%s is fatal, and adds nothing to the desired state', async (_name, app, message) => {
    const response = await ask({ ...earlier, ...(app && observing(app)) });
    expect(response.results).toMatchObject([
      { severity: Severity.SEVERITY_FATAL, message: expect.stringMatching(message) },
    ]);
    expect(response.desired).toEqual(earlier.desired);
    expect(response.meta?.tag).toBe('a tag');
  });

  test('its log has no secret that a request held', async () => {
    const secret = { password: Buffer.from('hunter2') };
    const composite = { resource: appOf({}, {}, { name: 'logged' }), connectionDetails: secret };
    await ask({ observed: { composite }, credentials: { azure: { credentialData: { data: secret } } } });
    const line = await eventually(() => JSON.parse(server.log.find((each) => each.includes('"logged"'))!));
    expect(line).toEqual({ level: 'debug', time: expect.any(String), name: 'logged', resources: 1, msg: 'composed' });
  });
});

describe('the server', () => {
  test.each([
    ["has its CA's subject, as Crossplane's does", tls.crossplane],
    ['OpenSSL accepts by itself', tls.authority],
  ])('answers a client whose certificate %s', async (_name, as) => {
    expect((await call(server.port, as, observing(shop({})))).results).toEqual([]);
  });

  test.each([
    ['no certificate', () => tls.anonymous],
    ['a certificate that ca.crt did not sign', tls.stranger],
    ['a certificate that signed itself', tls.selfSigned],
    ['a certificate that has expired', tls.expired],
    ["a server's certificate", tls.forServers],
    ['no TLS', () => credentials.createInsecure()],
  ])('refuses a client with %s, and goes on serving', async (_name, as) => {
    await expect(call(server.port, as(), observing(shop({})))).rejects.toMatchObject({ code: status.UNAVAILABLE });
    expect((await ask(observing(shop({})))).results).toEqual([]);
  });

  test('lets --insecure win over certificates, and ends well on SIGTERM', async () => {
    const open = await startFunction([ARMATURE, 'function', '--insecure', `--tls-certs-dir=${certificates}`], folder());
    const answer = call(open.port, credentials.createInsecure(), observing(shop({})));
    await Promise.allSettled([answer]);
    expect(await open.stop()).toBe(0);
    expect(Object.keys(desiredIn(await answer))).toEqual([GROUP]);
  });

  const withFiles = (changes: object) => [`--tls-certs-dir=${folder({ ...tls.files, ...changes })}`];
  test.concurrent.each<[string, () => string[], RegExp]>([
    ['no certificates', () => [], /set --tls-certs-dir or TLS_SERVER_CERTS_DIR, or else give --insecure/],
    ['an empty ca.crt', () => withFiles({ 'ca.crt': '' }), /cannot use .*ca.crt/],
    ["another certificate's key", () => withFiles({ 'tls.key': tls.otherKey }), /tls.key is not the key of/],
    ['a port in use', () => ['--insecure', `--address=127.0.0.1:${server.port}`], /it is in use/],
    ['a bare port', () => ['--insecure', '--address=9443'], /write --address as host:port/],
  ])('does not start with %s', async (_name, args, message) => {
    const command = [ARMATURE, 'function', '--address=127.0.0.1:0', ...args()];
    const outcome = await run(process.execPath, command, { cwd: certificates, env: { TLS_SERVER_CERTS_DIR: '' } });
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(outcome.stderr.trimEnd().split('\n')).toHaveLength(1);
  });
});
