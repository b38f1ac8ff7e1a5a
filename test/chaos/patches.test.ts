import { expect, test } from '@jest/globals';
import { patchedBuild, SAFEGUARDS, SHORT_WAITS } from '../../bench/chaos/patches.ts';
import { createWorkspace } from '../../src/testing/control-plane/workspace.js';

async function build(patches: Parameters<typeof patchedBuild>[1]) {
  const { folder, remove } = await createWorkspace('chaos');
  return patchedBuild(folder, patches).finally(remove);
}

test('every safeguard that the chaos run can remove is still where it looks for it', async () => {
  const removals = Object.values(SAFEGUARDS).flatMap(({ removal }) => removal);
  await expect(build([...SHORT_WAITS, ...removals])).resolves.toMatch(/main\.js$/);
});

test('a patch that no longer fits stops the run, which would otherwise test a provider that it did not mean to', async () => {
  await expect(build([['kube/leader/leader.js', 'no such text', '']])).rejects.toThrow('update bench/chaos/patches.ts');
});
