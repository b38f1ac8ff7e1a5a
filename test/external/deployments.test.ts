import { expect, test } from '@jest/globals';
import { advance } from './support/clock.js';
import { GROUP, HERE, NETWORK, SERVER, startAzure, WIDGET, type Azure } from './support/azure.js';

const VIA = { arm: { via: 'Deployment' } } as const;
const PASSWORD = 'properties.administratorLoginPassword';
const QUOTA = {
  code: 'OperationFailed',
  message: 'See details.',
  details: [{ code: 'Quota', message: 'Out of cores.' }],
};

const deploys = (azure: Azure) => azure.sent('PUT').filter(({ path }) => path.includes('/deployments/'));
const shown = ({ passes }: { passes: { observation?: { atProvider?: object } }[] }) => [
  ...new Set(
    passes.flatMap(
      ({ observation }) =>
        (observation?.atProvider as { deployment?: { provisioningState: string } })?.deployment?.provisioningState ??
        [],
    ),
  ),
];

test('writes go through one Deployment, which shows in status and goes with the resource', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, HERE, VIA);
  for (const size of [1, 2, 3]) await widget.set('properties.size', size).settle();
  const [id, ...others] = azure.emulator.deployments();
  expect([deploys(azure).length, azure.writes().length, others]).toEqual([4, 4, []]);
  expect(azure.emulator.get(widget.id)?.properties.size).toBe(3);
  expect((await widget.settle()).atProvider?.deployment).toEqual({ id, provisioningState: 'Succeeded' });
  expect(shown(widget)).toEqual(['Accepted', 'Succeeded']);

  const before = azure.emulator.requests.length;
  await widget.pass();
  expect(azure.emulator.requests.length - before).toBe(1);
  await widget.delete();
  advance(60);
  expect([azure.contents(), azure.emulator.deployments()]).toEqual([[], []]);
});

test('groups, children, and extensions at every scope can be deployed', async () => {
  const azure = await startAzure();
  const hub = await azure.settled(
    NETWORK,
    { ...HERE, properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } } },
    VIA,
  );
  const grant = { properties: { principalId: crypto.randomUUID(), roleDefinitionName: 'Reader' } };
  const objects = [
    azure.object(GROUP, HERE, 'annex').with({ placement: {} }),
    azure
      .object(`${NETWORK}/subnets`, { properties: { addressPrefix: '10.0.1.0/24' } })
      .with({ placement: { parentId: hub.id } }),
    ...[hub.id, azure.group, azure.subscription].map((parentId) =>
      azure
        .object('Microsoft.Authorization/roleAssignments', grant)
        .with({ placement: { parentId }, externalName: undefined }),
    ),
  ];
  for (const each of objects) await each.with(VIA).settle();
  expect(azure.contents()).toEqual([hub, ...objects].map(({ pin }) => pin?.resourceId));
  expect([azure.emulator.deployments().length, azure.writes().length]).toEqual([6, 6]);
});

test("the history holds no secret, and users' text is not evaluated", async () => {
  const azure = await startAzure();
  const tags = { note: "[listKeys('x', '2024-01-01')]" };
  const server = await azure.settled(SERVER, { ...HERE, tags }, { ...VIA, secrets: { [PASSWORD]: '[marker-1]' } });
  expect(azure.emulator.stored(server.id)).toMatchObject({
    tags,
    properties: { administratorLoginPassword: '[marker-1]' },
  });

  const widget = await azure.settled(WIDGET, HERE, VIA);
  azure.emulator.change(widget.id, ({ properties }) => (properties.connectionString = 'marker-2'));
  await widget.set('tags.team', 'ash').settle();
  expect(azure.emulator.get(widget.id)?.properties.connectionString).toBe('marker-2');
  const templates = deploys(azure).map(
    ({ body }) => (body as { properties: { template: object } }).properties.template,
  );
  expect(JSON.stringify(templates)).not.toContain('marker');
});

test.each(['create', 'update'])(
  'the innermost error of a failed %s leads the message, until a retry works',
  async (verb) => {
    const azure = await startAzure();
    const server = azure.object(SERVER).with(VIA);
    if (verb === 'update') await server.settle();
    azure.emulator.inject({ method: 'PUT', path: server.id, failOperation: QUOTA });
    expect(await server.set('tags.team', 'ash').error()).toMatch(
      /^Quota: Out of cores\.; within DeploymentFailed.*correlation ID/,
    );
    expect(shown(server)).toContain('Failed');
    expect((await server.settle()).atProvider?.deployment).toMatchObject({ provisioningState: 'Succeeded' });
  },
);

test('a failed create takes its Deployment along when its object is deleted', async () => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET).with(VIA);
  azure.emulator.inject({ method: 'PUT', path: widget.id, reply: { status: 400, body: { error: QUOTA } } });
  await widget.error();
  await widget.delete();
  advance(60);
  expect(azure.emulator.deployments()).toEqual([]);
});

test('a Deployment that is still active is waited for, though all that was stored is lost', async () => {
  const azure = await startAzure();
  await azure.controlPlane('west')(SERVER).with(VIA).pass();
  const server = azure.controlPlane('west')(SERVER).with(VIA);
  expect((await server.settle()).atProvider?.deployment).toMatchObject({ id: azure.emulator.deployments()[0] });
  expect(server.passes.filter(({ error }) => error)).toEqual([]);
  expect(azure.writes()).toEqual(['PUT']);
});

test('DeploymentActive from a race is retried soon', async () => {
  const azure = await startAzure();
  const reply = { status: 409, body: { error: { code: 'DeploymentActive', message: 'It is running.' } } };
  azure.emulator.inject({ method: 'PUT', reply });
  const widget = azure.object(WIDGET).with(VIA);
  expect(await widget.pass()).toMatchObject({ error: expect.stringContaining('DeploymentActive'), seconds: 1 });
  await widget.settle();
});

test('an object deleted after an unanswered Deployment waits for it, and leaks nothing', async () => {
  const azure = await startAzure();
  azure.emulator.inject({ method: 'PUT', path: /deployments/, drop: 'after' });
  const server = azure.object(SERVER).with(VIA);
  await server.error();
  await server.delete();
  advance(3600);
  expect([azure.contents(), azure.emulator.deployments(), deploys(azure).length]).toEqual([[], [], 1]);
});

test('switching between the two ways sends nothing, and leaves no Deployment behind', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET);
  expect((await widget.with(VIA).settle()).atProvider).not.toHaveProperty('deployment');
  await widget.set('tags.team', 'ash').settle();
  expect((await widget.with({ arm: {} }).settle()).atProvider).not.toHaveProperty('deployment');
  expect(azure.writes()).toHaveLength(2);
  await widget.delete();
  advance(60);
  expect(azure.emulator.deployments()).toEqual([]);
});

test.each([
  ['once does not leave it behind', 1, 0],
  ['always does not keep the object', Infinity, 1],
])('a deletion of the Deployment that fails %s', async (_what, times, left) => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, HERE, VIA);
  const failOperation = { code: 'InternalServerError', message: 'Oops.' };
  azure.emulator.inject({ method: 'DELETE', path: /deployments/, failOperation, times });
  await widget.delete();
  advance(60);
  expect(azure.emulator.deployments()).toHaveLength(left);
});
