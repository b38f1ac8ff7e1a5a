import { expect, test } from '@jest/globals';
import { HERE, startAzure, WIDGET } from '../external/support/azure.js';

async function withoutIgnored(properties: Record<string, never> | object, rest: object, ignore: string) {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, { ...HERE, properties: { ...properties } });
  const fault = azure.emulator.inject({ times: Infinity, ignore: [ignore] });
  return { azure, fault, widget: widget.with({ body: { ...HERE, properties: { ...rest } } }) };
}

test.each([
  ['a text', { note: 'old' }, {}, 'properties.note (wanted none, still "old")'],
  ['a list', { note: ['10.0.0.0/8'] }, {}, 'properties.note (wanted none, still ["10.0.0.0/8"])'],
  ['an element', { note: [{ name: 'a' }, { name: 'b' }] }, { note: [{ name: 'a' }] }, 'properties.note[name=b]'],
  ['the last element', { note: [{ name: 'a' }] }, { note: [] }, 'properties.note[name=a]'],
])('says so when Azure will not clear %s, and stops writing', async (_what, before, after, named) => {
  const { azure, widget, fault } = await withoutIgnored(before, after, 'properties.note');
  expect(await widget.error()).toContain(`did not change ${named}`);
  expect((await widget.runFor(1800)).at(-1)?.error).toContain(named);
  expect(azure.writes().length).toBeLessThanOrEqual(1 + 4);

  fault.clear();
  await widget.with({ requestToken: 'again' }).settle();
  expect(azure.emulator.get(widget.id)?.properties.note ?? []).toEqual('note' in after ? after.note : []);
});

test('a removal that was ignored across a restart is still noticed', async () => {
  const { azure, widget } = await withoutIgnored({ note: 'old' }, {}, 'properties.note');
  await widget.until('update');
  azure.restart();
  expect(await widget.error()).toContain('properties.note');
});

test('a switch that stays may be the default, so it is listed and is no error', async () => {
  const { azure, widget } = await withoutIgnored({ https: true, note: 'old' }, {}, 'properties.https');
  expect(await widget.settle()).toMatchObject({ acceptedDifferences: ['properties.https'] });
  azure.emulator.change(widget.id, ({ properties }) => (properties.note = "someone else's"));
  await widget.runFor(600);
  expect(azure.writes()).toHaveLength(2);
});
