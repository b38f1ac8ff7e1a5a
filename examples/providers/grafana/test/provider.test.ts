import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';

const kubectl = async (...args: string[]) => (await promisify(execFile)('kubectl', args)).stdout;

await test('a workspace is created in its group, with the tag of its team, and deleted', async () => {
  assert.ok(process.env.ARMATURE_PROVIDER_LOG, 'this test needs a sandbox: run npm test');
  await kubectl('apply', '--filename=examples');
  await kubectl('wait', '--filename=examples', '--for=condition=Ready', '--timeout=90s');

  const { id, tags } = JSON.parse(await kubectl('get', 'grafana', 'shop', '--output=jsonpath={.status.atProvider}'));
  assert.match(id, /\/resourceGroups\/dashboards\/providers\/Microsoft\.Dashboard\/grafana\/shop$/);
  assert.deepEqual(tags, { app: 'shop', team: 'default' });

  await kubectl('delete', '--filename=examples', '--timeout=90s');
});
