import { describe, expect, test } from '@jest/globals';
import type { LoggedRequest } from '../../../src/testing/emulator/api.js';
import { ACCOUNT, HERE, refusal, WIDGET } from '../support/azure.js';
import { behaving } from '../support/overrides.js';
import { FEED, INTERVAL, startFleet, writesIn } from './fleet.js';

const LIST = /\/widgets$/;
const isList = ({ path }: LoggedRequest) => LIST.test(path);

async function withoutFeed(options = {}) {
  const fleet = await startFleet(options);
  fleet.emulator.inject({ path: FEED, times: Infinity, ...refusal(403, 'AuthorizationFailed') });
  return fleet;
}

async function settled(count = 20) {
  const fleet = await withoutFeed();
  const widgets = fleet.addMany(count);
  await fleet.run(1.5);
  const { id } = widgets[0]!;
  const spoil = () => fleet.emulator.change(id, (widget) => void (widget.tags = { team: 'b' }));
  return { ...fleet, widgets, id, spoil, team: () => fleet.emulator.get(id)?.tags?.team };
}

describe('where the change feed is refused, polls share lists', () => {
  test('a mix with families of five costs under 0.2 requests an object, and each gets a GET in 24 polls', async () => {
    const fleet = await withoutFeed();
    const widgets = fleet.addMany(20);
    await fleet.run(0.5);
    const children = widgets
      .slice(0, 4)
      .flatMap(({ id }) =>
        fleet
          .addMany(5, `${WIDGET}/parts`, { properties: { size: 1 } })
          .map((part) => part.with({ placement: { parentId: id } })),
      );
    await fleet.run(0.5);
    const all = [...widgets, ...children];
    const requests = await fleet.run(24);
    expect(writesIn(requests)).toEqual([]);
    expect(requests.length / all.length / 24).toBeLessThan(0.2);
    expect(requests.filter(isList).length).toBeLessThanOrEqual(26);
    for (const { pin } of all) expect(requests.map(({ path }) => path)).toContain(pin?.resourceId);
  });

  test('a change is repaired within one interval, and only after a GET', async () => {
    const { run, spoil, team, id } = await settled();
    spoil();
    const requests = (await run(1)).filter(({ path }) => path.startsWith(`${id}/`) || path === id);
    expect(requests.map(({ method }) => method).slice(0, 3)).toEqual(['GET', 'GET', 'PATCH']);
    expect(team()).toBe('a');
  });

  test('a resource that has gone is created again within one interval', async () => {
    const { run, emulator, id } = await settled();
    emulator.remove(id);
    expect(writesIn(await run(1))).toMatchObject([{ method: 'PUT', path: id }]);
  });

  test('lists that omit a field cost one more GET each, and a change there is repaired within 24 polls', async () => {
    const { run, emulator, spoil, team } = await settled();
    emulator.inject({ path: LIST, omit: ['tags'], rate: 1 });
    expect(writesIn(await run(1))).toEqual([]);
    expect((await run(5)).filter((request) => !isList(request)).length).toBeLessThanOrEqual(20);
    spoil();
    await run(24);
    expect(team()).toBe('a');
  });

  test('what a lagging list does not show yet is read by GET, and never created twice', async () => {
    const fleet = await withoutFeed();
    fleet.emulator.lagLists(3 * INTERVAL * 1000);
    fleet.addMany(20);
    expect(writesIn(await fleet.run(5))).toHaveLength(20);
    expect((await fleet.run(5)).filter((request) => !isList(request)).length).toBeLessThanOrEqual(20);
  });

  test('what a lagging list still shows is created again within one interval and the lag', async () => {
    const { run, emulator, id } = await settled();
    emulator.lagLists(2 * INTERVAL * 1000);
    emulator.remove(id);
    expect(writesIn(await run(3))).toMatchObject([{ method: 'PUT', path: id }]);
  });

  test('a change that a lagging list hides is repaired within one interval and the lag, and only once', async () => {
    const { run, emulator, spoil, team } = await settled();
    emulator.lagLists(2 * INTERVAL * 1000);
    spoil();
    const requests = await run(3);
    expect(team()).toBe('a');
    // The list now goes on showing the change that has been repaired.
    expect(writesIn([...requests, ...(await run(4))])).toHaveLength(1);
  });

  test.each([
    ['is forbidden', refusal(403, 'AuthorizationFailed'), 1],
    ['fails', refusal(503, 'ServiceUnavailable'), 2],
    ['is empty', { reply: { status: 200, body: { value: [] } } }, 2],
  ])('where the list %s, each is read by GET', async (_what, fault, lists) => {
    const { run, emulator, spoil, team, widgets } = await settled();
    emulator.inject({ path: LIST, rate: 1, ...fault });
    spoil();
    const first = await run(1);
    expect([team(), writesIn(first).length]).toEqual(['a', 1]);
    expect([...first, ...(await run(1))].filter(isList)).toHaveLength(lists);
    expect(widgets.flatMap(({ passes }) => passes).filter(({ error }) => error)).toEqual([]);
  });

  test("a list that is mostly others' resources is given up", async () => {
    const fleet = await withoutFeed({ pageSize: 2 });
    for (let index = 0; index < 30; index++) fleet.emulator.put(fleet.idOf(WIDGET, `another${index}`), HERE);
    fleet.addMany(20);
    expect((await fleet.run(3.5)).filter(isList)).toHaveLength(10);
  });

  test('a part that no list shows is read at each poll, also if writes carry it', async () => {
    const fleet = await withoutFeed();
    const type = behaving({
      parts: [{ path: 'properties.mode', read: { at: 'mode' }, within: 'value', carried: true }],
    });
    fleet.emulator.inject({ path: /\/mode$/, times: Infinity, reply: { status: 200, body: { value: 'strict' } } });
    fleet.addMany(20, type, { ...HERE, properties: { mode: 'strict' } });
    await fleet.run(1.5);
    expect((await fleet.run(1)).filter(({ path }) => path.endsWith('/mode'))).toHaveLength(20);
  });

  test('a few objects are not worth a list that may lag', async () => {
    const { run } = await settled(5);
    expect((await run(3)).filter(isList)).toEqual([]);
  });
});

test.each([1, 20])('with %d accounts, keys are listed once or twice in 24 polls', async (count) => {
  const fleet = await startFleet();
  const body = { ...HERE, kind: 'StorageV2', sku: { name: 'Standard_LRS' } };
  const accounts = fleet.addMany(count, ACCOUNT, body).map((account) => account.with({ wantsConnectionDetails: true }));
  await fleet.run(0.5);
  const listings = writesIn(await fleet.run(24));
  for (const { id } of accounts) {
    expect([1, 2]).toContain(listings.filter(({ path }) => path === `${id}/listKeys`).length);
  }
});
