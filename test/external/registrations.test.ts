import { expect, test } from '@jest/globals';
import { refusal, startAzure, WIDGET, type Azure } from './support/azure.js';

const missing = (target: string) => {
  const code = 'MissingSubscriptionRegistration';
  return { error: { code, details: [{ code, target }] } };
};
const registered = (azure: Azure) =>
  azure.sent('POST').flatMap(({ path }) => /([^/]+)\/register$/.exec(path)?.[1] ?? []);

test('an unregistered namespace is registered once, on the way, and that is recorded', async () => {
  const azure = await startAzure({ unregistered: ['Microsoft.Example'] });
  const widget = await azure.settled(WIDGET);
  expect([registered(azure), azure.contents()]).toEqual([['Microsoft.Example'], [widget.id]]);
  expect(widget.records.filter(({ verb }) => verb === 'register')).toMatchObject([
    { request: `POST ${azure.subscription}/providers/Microsoft.Example/register`, outcome: 'done' },
  ]);
});

test("it is for the namespaces that ARM names, which need not be the resource's own", async () => {
  const azure = await startAzure();
  azure.emulator.inject({ method: 'PUT', reply: { status: 409, body: missing('Example.B,Example.C, ../other') } });
  await azure.object(WIDGET).error();
  expect(registered(azure)).toEqual(['Example.B', 'Example.C']);
});

test.each([
  [false, ['Example.B']],
  [true, []],
])('it follows an operation that fails for lack of it, unless the config is frozen: %s', async (frozen, names) => {
  const azure = await startAzure();
  const operation = `${azure.emulator.url}${azure.subscription}/operations/1?api-version=2024-01-01`;
  azure.emulator.inject({ method: 'PUT', reply: { status: 202, headers: { 'azure-asyncoperation': operation } } });
  const body = { status: 'Failed', ...missing('Example.B') };
  azure.emulator.inject({ path: /operations\/1/, reply: { status: 200, body } });
  const widget = azure.object(WIDGET);
  await widget.until('create');
  await widget.with({ frozen }).error();
  expect(registered(azure)).toEqual(names);
});

test('the error names the right that it lacks', async () => {
  const azure = await startAzure({ unregistered: ['Microsoft.Example'] });
  azure.emulator.inject({ method: 'POST', ...refusal(403, 'AuthorizationFailed') });
  expect(await azure.object(WIDGET).error()).toContain('grant Microsoft.Example/register/action');
});
