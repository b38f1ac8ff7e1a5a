import { expect, test } from '@jest/globals';
import { HERE, startAzure, WIDGET } from './support/azure.js';

const YEAR_3000 = 32_503_680_000_000;

test.each<[string, unknown]>([
  ['missing', undefined],
  ['not an object', 'text'],
  ['a list', [1]],
  ['an unknown phase', { write: { verb: 'create', phase: 'dreaming', since: 0 } }],
  ['a running write with no operation', { write: { verb: 'update', phase: 'running', since: 0 } }],
  ['a write in the far future', { write: { verb: 'delete', phase: 'done', since: YEAR_3000 } }],
  ['a create in the far future', { openCreateSince: 1e300 }],
  ['a malformed secret path', { applied: { spec: 'x', secrets: { 'a[': 'x' } } }],
  ['a baseline of the wrong shape', { baseline: { paths: { tags: 'x', properties: [null, 7] }, differences: {} } }],
])('state that is %s costs at most one write, and hinders no deletion', async (_what, state) => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, { ...HERE, tags: { env: 'dev' } });
  await widget.with({ state }).settle();
  await widget.runFor(180);
  expect(azure.sent('PUT').length).toBeLessThanOrEqual(2);

  await widget.with({ state }).delete();
  expect(azure.contents()).toEqual([]);
});

test('state without a pin gives no right to a resource', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET).with({ state: { watched: true } });
  azure.emulator.put(widget.id, HERE);
  expect(await widget.error()).toContain('already exists');
});

test('with the baseline lost, a difference is written once in each way and then accepted', async () => {
  const azure = await startAzure();
  azure.emulator.inject({ ignore: ['properties.writeOnly'], times: Infinity });
  const widget = await azure.settled(WIDGET, { ...HERE, properties: { writeOnly: 'x' } });
  expect(await widget.with({ state: undefined }).settle()).toMatchObject({
    acceptedDifferences: ['properties.writeOnly'],
  });
  expect(azure.writes()).toEqual(['PUT', 'PUT', 'PATCH']);
});

test('a field that has become create-only since the state was stored is no edit', async () => {
  const azure = await startAzure();
  const body = { ...HERE, properties: { osProfile: { computerName: 'worker' } } };
  const secrets = { 'properties.osProfile.adminPassword': 'marker' };
  // A type with no create-only field has the digest that a machine had before its password was known to be one.
  const { state } = await azure.settled(WIDGET, body, { secrets });
  const machine = azure.object('Microsoft.Compute/virtualMachines', body);
  azure.emulator.put(machine.id, body);
  await machine.with({ secrets, state, pin: { resourceId: machine.id, owned: true } }).settle();
  expect(machine.reasons).toEqual([]);
});

test('state in a newer format is refused, and left as it is', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET);
  expect(await widget.with({ state: { v: 3 }, deleting: true }).error()).toContain('is in format 3');
  expect([widget.state, azure.writes()]).toEqual([{ v: 3 }, ['PUT']]);
});
