import { expect, test } from '@jest/globals';
import { ArmExternalClient } from '../../src/external/arm/client.js';
import { startFleet } from '../external/polling/fleet.js';
import { ACCOUNT, HERE, startAzure, WIDGET } from '../external/support/azure.js';
import { advance } from '../external/support/clock.js';
import { Driver } from '../external/support/driver.js';

test.each([false, true])(
  'a locked-down account and its container live through ARM alone, with no keys listed (details wanted: %s)',
  async (wantsConnectionDetails) => {
    const azure = await startAzure();
    const denials = ['*/listKeys/action', '*/register/action'].map((action) => azure.emulator.deny({ action }));
    const properties = { allowSharedKeyAccess: false, allowBlobPublicAccess: false, publicNetworkAccess: 'Disabled' };
    const account = await azure.settled(ACCOUNT, { ...HERE, properties }, { wantsConnectionDetails });
    const placement = { parentId: account.id };
    const container = await azure.settled(`${ACCOUNT}/blobServices/containers`, {}, { placement });
    await container.delete();
    await account.delete();

    // The account's own endpoints cannot be reached from here, so a call to one would have been an error.
    expect([...account.passes, ...container.passes].filter(({ error }) => error)).toEqual([]);
    expect([denials.map(({ hits }) => hits), azure.sent('POST'), azure.contents()]).toEqual([[0, 0], [], []]);
  },
);

test('a throttled subscription gets no request for the whole Retry-After, while another carries on', async () => {
  const other = '99999999-0000-4000-8000-000000000000';
  const azure = await startFleet({ subscriptions: [other] });
  const client = new ArmExternalClient(azure.arm, azure.emulator.credentials);
  const widget = (name: string) => new Driver(name, WIDGET, HERE, () => client);
  const parentId = `/subscriptions/${other}/resourceGroups/far`;
  azure.emulator.put(parentId, HERE);
  const near = widget('near');
  const far = ['a', 'b', 'c'].map((name) => widget(name).with({ placement: { parentId } }));
  for (const each of [near, ...far]) await each.settle();
  const sentFar = () => azure.emulator.requests.filter(({ path }) => path.includes(other)).length;

  const body = { error: { code: 'SubscriptionRequestsThrottled', message: 'Too many reads.' } };
  azure.emulator.inject({ path: new RegExp(other), reply: { status: 429, headers: { 'retry-after': '30' }, body } });
  expect(await far[0]!.set('tags.env', 'dev').pass()).toMatchObject({ step: 'error', seconds: 30 });
  const before = sentFar();
  for (let second = 0; second < 30; second++, advance(1)) {
    for (const each of far) await each.pass();
    expect(await near.set('tags.second', `${second}`).pass()).toMatchObject({ step: 'update' });
  }
  expect(sentFar()).toBe(before);
  for (const each of far) expect((await each.pass()).error).toBeUndefined();
});
