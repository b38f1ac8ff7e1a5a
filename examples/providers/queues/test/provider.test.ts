import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { startQueueServer } from '../src/server.ts';

const kubectl = async (...args: string[]) => (await promisify(execFile)('kubectl', args)).stdout;

await test('the example queues are created, linked and deleted', async (t) => {
  assert.ok(process.env.ARMATURE_PROVIDER_LOG, 'this test needs a sandbox: run npm test');
  const server = await startQueueServer();
  t.after(() => server.close());
  const credentials = `--from-literal=credentials=${JSON.stringify(server.credentials)}`;
  await kubectl('create', 'secret', 'generic', 'queues', '--namespace=crossplane-system', credentials);

  await kubectl('apply', '--filename=examples');
  await kubectl('wait', 'queues', '--all', '--for=condition=Ready', '--timeout=90s');
  const [failed, orders] = server.queues.values();
  assert.equal(orders.deadLetterQueueId, failed.id);
  const key = await kubectl('get', 'secret', 'orders', '--output=jsonpath={.data.accessKey}');
  assert.equal(atob(key), orders.accessKey);

  await kubectl('delete', 'queues', '--all', '--timeout=90s');
  assert.equal(server.queues.size, 0);
});
