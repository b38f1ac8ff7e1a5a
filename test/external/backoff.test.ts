import { expect, test } from '@jest/globals';
import { HERE, NETWORK, refusal, startAzure, WIDGET } from './support/azure.js';

test.each([
  ['wrong as it stands', refusal(400, 'InvalidParameter'), [5, 10, 20, 40, 80, 160, 320, 600, 600]],
  ['met by a passing fault', refusal(503, 'ServiceUnavailable'), [1, 2, 4, 8, 16, 32, 60, 60, 60]],
  ['waiting for something else', refusal(400, 'PrincipalNotFound'), [1, 2, 4, 8, 16, 32, 60, 60, 60]],
  ['told when to return', { reply: { status: 429, headers: { 'retry-after': '30' } } }, [30, 30, 30, 30, 30, 32, 60]],
])('a write that is %s is retried ever more slowly', async (_what, fault, delays) => {
  const azure = await startAzure();
  azure.emulator.inject({ method: 'PUT', times: delays.length, ...fault });
  await azure.settled(WIDGET);
  const times = azure.sent('PUT').map(({ time }) => time / 1000);
  expect(times.slice(1).map((time, at) => Math.round(time - times[at]!))).toEqual(delays);
});

async function rejected() {
  const azure = await startAzure();
  const widget = azure.object(WIDGET);
  azure.emulator.inject({ method: 'PUT', ...refusal(400, 'InvalidParameter') });
  return { azure, widget, error: await widget.error() };
}

test('an early pass, even after a restart, repeats the error and sends and stores nothing', async () => {
  const { azure, widget, error } = await rejected();
  const saves = widget.saved.length;
  azure.restart();
  expect(await widget.pass()).toMatchObject({ error, seconds: 5 });
  expect(azure.writes()).toEqual(['PUT']);
  expect(widget.saved).toHaveLength(saves);
});

test.each([
  ['an edit', { body: { ...HERE, tags: { env: 'dev' } } }],
  ['a reconcile request', { requestToken: 'now' }],
  ['a new secret', { secrets: { 'properties.token': 'fresh-token' } }],
])('%s cuts the wait short', async (_what, change) => {
  const { widget } = await rejected();
  expect(await widget.with(change).pass()).toMatchObject({ step: 'create' });
});

test('undoing a refused edit settles without a write', async () => {
  const azure = await startAzure();
  const network = await azure.settled(NETWORK);
  expect(await network.set('tags.count', 1).error()).toContain('InvalidRequestContent');
  expect(await network.with({ body: HERE }).pass()).toMatchObject({ step: 'rest' });
});
