import { expect, test } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { startRig, verdict } from './rig.js';

const ASSIGNMENTS = '/providers/Microsoft.Authorization/roleAssignments';
const ROLE = `/providers/Microsoft.Authorization/roleDefinitions/${randomUUID()}`;
const [ALICE, BOB] = [randomUUID(), randomUUID()];

const newIn = (scope: string) => `${scope}${ASSIGNMENTS}/${randomUUID()}`;
const grantTo = (principalId: string, roleDefinitionId = ROLE) => ({ properties: { principalId, roleDefinitionId } });

test("every PUT answers 201, with the role's ID rewritten to the subscription", async () => {
  const { send, subscription, group } = await startRig();
  const id = newIn(group);
  expect(verdict(await send('GET', id))).toBe('404 RoleAssignmentNotFound');

  for (const role of [ROLE, group + ROLE]) {
    expect(await send('PUT', id, grantTo(ALICE, role))).toMatchObject({
      status: 201,
      body: { properties: { scope: group, roleDefinitionId: subscription + ROLE } },
    });
  }
});

test('a grant has one name in a scope, and a name one grant', async () => {
  const { send, subscription, group } = await startRig();
  const id = newIn(group);
  await send('PUT', id, grantTo(ALICE));

  expect(verdict(await send('PUT', newIn(group), grantTo(ALICE.toUpperCase())))).toBe('409 RoleAssignmentExists');
  expect(verdict(await send('PUT', id, grantTo(BOB)))).toBe('400 RoleAssignmentUpdateNotPermitted');
  expect(verdict(await send('PUT', newIn(subscription), grantTo(ALICE)))).toBe('201');
});

test('the name, the principal and the role must be GUIDs', async () => {
  const { send, group } = await startRig();

  expect(verdict(await send('PUT', `${group}${ASSIGNMENTS}/mine`, grantTo(ALICE)))).toBe('400 InvalidRoleAssignmentId');
  expect(verdict(await send('PUT', newIn(group), grantTo('alice')))).toBe('400 InvalidPrincipalId');
  expect(verdict(await send('PUT', newIn(group), grantTo(ALICE, 'Reader')))).toBe('400 InvalidRoleDefinitionId');
});

test('a list holds those above and below the scope too, unless it is filtered', async () => {
  const { emulator, send, subscription, group, id } = await startRig();
  const widget = id('Example/widgets/w');
  emulator.put(widget, {});
  emulator.put(newIn(subscription), grantTo(ALICE));
  emulator.put(newIn(group), grantTo(BOB));
  emulator.put(newIn(widget), grantTo(BOB));
  const scopesFor = async (filter: string) => {
    const { body } = await send('GET', `${group}${ASSIGNMENTS}?api-version=2022-04-01&$filter=${encodeURI(filter)}`);
    return new Set(body.value.map(({ properties }) => properties['scope']));
  };

  expect(await scopesFor('')).toEqual(new Set([subscription, group, widget]));
  expect(await scopesFor('atScope()')).toEqual(new Set([subscription, group]));
  expect(await scopesFor(`principalId eq '${BOB}'`)).toEqual(new Set([group, widget]));
});

test('built-in roles are found by name and by GUID, beside custom ones', async () => {
  const { send, emulator, subscription, group } = await startRig();
  emulator.put(subscription + ROLE, { properties: { roleName: 'Mine', type: 'CustomRole' } });
  const list = (filter: string) =>
    send(
      'GET',
      `${group}/providers/Microsoft.Authorization/roleDefinitions?api-version=2022-04-01&$filter=${encodeURI(filter)}`,
    );

  const [reader] = (await list("roleName eq 'reader'")).body.value;
  expect((await send('GET', reader!.id)).body).toMatchObject({ name: 'acdd72a7-3385-48ef-bd42-f606fba81ae7' });
  expect((await list("type eq 'CustomRole'")).body.value).toMatchObject([{ properties: { roleName: 'Mine' } }]);
  expect(verdict(await list('other()'))).toBe('400 InvalidFilterInQueryString');
});
