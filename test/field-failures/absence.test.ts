import { expect, test } from '@jest/globals';
import { HERE, NETWORK, refusal, SERVER, startAzure, WIDGET } from '../external/support/azure.js';
import { eventually } from '../support/eventually.js';

test.each([
  ['read', 'Microsoft.Example/*'],
  ['write', 'Microsoft.Example/widgets/write'],
])('an object that may not %s its scope names the permission, and goes with no DELETE', async (verb, action) => {
  const azure = await startAzure();
  azure.emulator.deny({ action });
  const widget = azure.object(WIDGET);
  expect(await widget.error()).toContain(`${WIDGET}/${verb}`);
  expect(await widget.with({ deleting: true }).pass()).toMatchObject({ step: 'release' });
  expect(azure.sent('DELETE')).toEqual([]);
});

async function unansweredCreate() {
  const azure = await startAzure();
  const widget = azure.object(WIDGET);
  azure.emulator.inject({ method: 'PUT', drop: 'after' });
  await widget.error();
  return { azure, widget };
}

test.each([
  ['a 403', refusal(403, 'AuthorizationFailed')],
  ['a 503', refusal(503, 'ServiceUnavailable')],
  ['a cut connection', { drop: 'before' } as const],
])('once a create may have landed, %s on a read causes no second create and no release', async (_what, fault) => {
  const { azure, widget } = await unansweredCreate();
  const unreadable = azure.emulator.inject({ method: 'GET', times: Infinity, ...fault });
  const passes = [...(await widget.runFor(1200)), ...(await widget.with({ deleting: true }).runFor(1200))];
  expect(new Set(passes.map(({ step }) => step))).toEqual(new Set(['error']));

  unreadable.clear();
  await widget.delete();
  expect([azure.writes(), azure.contents()]).toEqual([['PUT', 'DELETE'], []]);
});

test.each([false, true])('a read that times out is not taken for absence (deleting: %s)', async (deleting) => {
  const { azure, widget } = await unansweredCreate();
  const hang = azure.emulator.inject({ method: 'GET', hang: 'before' });
  const timeout = new AbortController();
  const observing = azure.client().observe({ ...widget.with({ deleting }).call(), signal: timeout.signal });
  await eventually(() => expect(hang.hits).toBe(1));
  timeout.abort(new Error('out of time'));
  await expect(observing).rejects.toThrow('out of time');
});

test('a database whose server has gone is released with no DELETE', async () => {
  const azure = await startAzure();
  const server = await azure.settled(SERVER);
  const database = await azure.settled(`${SERVER}/databases`, {}, { placement: { parentId: server.id } });
  azure.emulator.remove(server.id);
  expect(await database.with({ deleting: true }).pass()).toMatchObject({ step: 'release' });
  expect(azure.sent('DELETE')).toEqual([]);
});

test("a resource in use keeps its object, shows Azure's reason, and goes when its user has", async () => {
  const azure = await startAzure();
  const guard = await azure.settled('Microsoft.Network/networkSecurityGroups');
  const network = await azure.settled(NETWORK, HERE);
  const body = { properties: { networkSecurityGroup: { id: guard.id } } };
  const subnet = await azure.settled(`${NETWORK}/subnets`, body, { placement: { parentId: network.id } });
  const blocked = await guard.with({ deleting: true }).runFor(600);
  expect(blocked.filter(({ error }) => !error?.includes('InUseNetworkSecurityGroupCannotBeDeleted'))).toEqual([]);

  await subnet.delete();
  await guard.delete();
  expect(azure.contents()).toEqual([network.id]);
});
