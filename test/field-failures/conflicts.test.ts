import { expect, test } from '@jest/globals';
import { HERE, startAzure, VAULT, WIDGET } from '../external/support/azure.js';
import type { Driver } from '../external/support/driver.js';

/** The next save is refused, as it is when someone has just edited the object. */
function conflictOnce(object: Driver): void {
  object.onSave = () => {
    object.onSave = undefined;
    throw new Error('the object has been modified');
  };
}

test('an edit that races the first read after a write costs no second write', async () => {
  const azure = await startAzure();
  const vault = azure.object(VAULT, { ...HERE, properties: { enableSoftDelete: false } });
  await vault.until('create');
  conflictOnce(vault);
  expect(await vault.settle()).toMatchObject({ acceptedDifferences: ['properties.enableSoftDelete'] });
  expect(azure.writes()).toEqual(['PUT']);
});

test.each(['an edit of the object', 'a restart'])(
  '%s does not start the count of ignored writes again',
  async (what) => {
    const azure = await startAzure();
    const widget = await azure.settled(WIDGET, { ...HERE, properties: { size: 1 } });
    const ignored = azure.emulator.inject({ ignore: ['properties.size'], times: Infinity });
    // Three PUTs, and the PATCH that is tried once.
    await widget.set('properties.size', 2).until(() => ignored.hits === 4);
    if (what === 'a restart') azure.restart();
    else conflictOnce(widget);
    expect((await widget.runFor(1800)).at(-1)?.error).toContain('did not change properties.size');
    expect(ignored.hits).toBe(4);
  },
);

test("a change made in Azure while the first read after a write cannot be stored is not taken for Azure's own", async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, { ...HERE, tags: { env: 'prod' }, properties: { size: 1 } });
  await widget.set('properties.size', 2).until('update');
  conflictOnce(widget);
  await widget.error();
  azure.emulator.change(widget.id, (resource) => void (resource.tags = { env: 'test' }));
  expect(await widget.settle()).toMatchObject({ acceptedDifferences: [] });
  expect(azure.emulator.get(widget.id)?.tags).toEqual({ env: 'prod' });
});
