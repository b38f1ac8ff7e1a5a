import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createProvider, defineKind } from '../../src/index.js';
import { ChangeLogService } from '../../src/runtime/change-log/change-log.js';
import { toShown } from '../../src/runtime/managed/write-records.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { createTestCluster } from '../../src/testing/in-memory/cluster.js';
import { captureLog } from '../kube/support/log.js';
import { temporaryFolder } from './library/support.js';
import { serveChangeLog } from './support/change-log.js';

const atProvider = {
  size: -1.5,
  on: false,
  none: null,
  empty: {},
  list: [[], 'é\u{1F9A6}'],
  long: 'x'.repeat(200_000),
};
const QUEUE: ManagedResource = {
  apiVersion: 'queues.example.org/v1',
  kind: 'Queue',
  metadata: {
    namespace: 'shop',
    name: 'orders',
    uid: 'uid',
    annotations: { 'crossplane.io/external-name': 'orders-1', 'last-applied': 'hunter2' },
  },
  spec: {
    forProvider: { password: 'hunter2' },
    managementPolicies: ['*'],
    providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
  },
  status: { atProvider, record: { state: 'hunter2' } },
};

function setUp(timeoutMs = 60_000) {
  const { log, lines } = captureLog();
  const socketPath = join(temporaryFolder(), 'log.sock');
  return {
    socketPath,
    lines,
    changeLog: new ChangeLogService({ socketPath, provider: 'provider-queues', log, timeoutMs }),
  };
}

test('an entry waits for the service to start, and has the record and a snapshot without the spec', async () => {
  const { socketPath, lines, changeLog } = setUp();
  const changes = [{ path: 'size', from: 1, to: 2 }];
  const before = Math.floor(Date.now() / 1000);
  changeLog.send(QUEUE, { verb: 'update', reason: 'drift', changes, outcome: 'failed', error: 'no room' });
  const service = await serveChangeLog(socketPath);
  await changeLog.flush();
  service.stop();

  expect(lines).toEqual([]);
  expect(service.entries).toEqual([
    {
      timestamp: { seconds: expect.any(Number), nanos: expect.any(Number) },
      provider: 'provider-queues',
      apiVersion: 'queues.example.org/v1',
      kind: 'Queue',
      name: 'orders',
      externalName: 'orders-1',
      operation: 'UPDATE',
      snapshot: expect.objectContaining({
        metadata: { namespace: 'shop', name: 'orders', uid: 'uid' },
        status: { atProvider },
      }),
      errorMessage: 'no room',
      additionalDetails: {
        namespace: 'shop',
        verb: 'update',
        reason: 'drift',
        changes: JSON.stringify(changes),
        outcome: 'failed',
      },
    },
  ]);
  expect((service.entries[0]!.timestamp as { seconds: number }).seconds).toBeGreaterThanOrEqual(before);
  expect(JSON.stringify(service.entries)).not.toContain('hunter2');
});

test('an entry that the service refuses is logged, and not sent again', async () => {
  const { socketPath, lines, changeLog } = setUp();
  const service = await serveChangeLog(socketPath, { code: 8, details: 'full' });
  changeLog.send(QUEUE, { verb: 'purge', outcome: 'done' });
  await changeLog.flush();
  service.stop();
  expect(service.entries).toMatchObject([{ operation: 'UNSPECIFIED' }]);
  expect(lines).toMatchObject([{ level: 'warn', key: 'shop/orders', error: expect.stringContaining('status 8 full') }]);
});

test.each(['is not there', 'never answers', 'hangs up', 'speaks no HTTP/2'])(
  'a service that %s costs a warning',
  async (fault) => {
    const { socketPath, lines, changeLog } = setUp(50);
    const server = createServer((socket) => {
      socket.on('error', () => {}).resume();
      if (fault === 'hangs up') socket.destroy();
      if (fault === 'speaks no HTTP/2') socket.end('HTTP/1.1 400 Bad Request\r\n\r\n');
    });
    if (fault !== 'is not there') await once(server.listen(socketPath), 'listening');
    changeLog.send(QUEUE, { verb: 'create', outcome: 'done' });
    await changeLog.flush();
    server.close();
    expect(lines).toMatchObject([{ level: 'warn', msg: expect.stringContaining('Cannot send a change log entry') }]);
  },
);

test('a record has a thousand changes at most, and no value of megabytes', () => {
  const changes = Array.from({ length: 1002 }, (_, at) => ({ path: `p${at}`, to: at === 0 ? [atProvider.long] : at }));
  const shown = toShown({ verb: 'create', outcome: 'done', changes }, String);
  expect([shown.changes?.length, shown.moreChanges, shown.changes?.[1]]).toEqual([1000, 2, { path: 'p1', to: 1 }]);
  expect(shown.changes?.[0]?.to).toMatch(/^\["x{1021}…$/);
});

test("any provider's calls are recorded without their secrets, and held back by a freeze", async () => {
  const provider = createProvider({ group: 'queues.example.org', connect: () => ({}) }).manage(
    defineKind({ kind: 'Queue', version: 'v1', forProvider: { type: 'object', properties: {} } }),
    {
      observe: () => undefined,
      create: () => Promise.reject(new Error('hunter2 may not')),
      update() {},
      delete() {},
    },
  );
  const queue = {
    apiVersion: QUEUE.apiVersion,
    kind: 'Queue',
    metadata: { name: 'orders' },
    spec: { forProvider: {} },
  };
  const recordsUnder = async (config: { freeze?: boolean }) => {
    const cluster = createTestCluster(provider, { credentials: 'hunter2', config });
    await cluster.apply(queue);
    return cluster.log.filter(({ msg }) => msg === 'Sent a write');
  };
  expect(await recordsUnder({ freeze: true })).toEqual([]);
  expect(await recordsUnder({})).toMatchObject([{ verb: 'create', outcome: 'failed', error: '<secret> may not' }]);
});
