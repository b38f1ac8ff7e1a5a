import { expect, test } from '@jest/globals';
import { eventually } from '../../support/eventually.js';
import { FOREVER, HERE, startRig, verdict } from './rig.js';

test('a lagging list misses what is new and keeps what is gone', async () => {
  const { send, emulator, group, id } = await startRig();
  const names = async (path: string) => (await send('GET', path)).body.value.map(({ name }) => name);
  emulator.put(id('Example/widgets/old'), HERE);
  emulator.lagLists(FOREVER);
  await send('DELETE', id('Example/widgets/old'));
  await send('PUT', id('Example/widgets/new'), HERE);
  await send('PUT', id('Example/widgets/new/parts/p'), {});

  expect([await names(`${group}/resources`), await names(id('Example/widgets'))]).toEqual([['old'], ['old']]);
  expect(await names(id('Example/widgets/new/parts'))).toEqual(['p']);

  emulator.lagLists(20);
  emulator.put(id('Example/widgets/soon'), HERE);
  await eventually(async () => expect(await names(`${group}/resources`)).toEqual(['old', 'soon']));
});

test('a list can omit fields', async () => {
  const { send, emulator, id } = await startRig();
  emulator.put(id('Example/widgets/w'), { properties: { a: 1, b: 2 } });
  emulator.inject({ omit: ['properties.a'] });

  const [item] = (await send('GET', id('Example/widgets'))).body.value;

  expect(item?.properties).toEqual({ b: 2, provisioningState: 'Succeeded' });
});

test('a resource can stay 404 after its create has succeeded', async () => {
  const { send, finish, emulator, id } = await startRig();
  const [slow, quick] = [id('Sql/servers/slow'), id('Sql/servers/quick')];
  emulator.inject({ path: slow, hiddenMs: FOREVER });
  emulator.inject({ path: quick, hiddenMs: 20 });

  expect((await finish(await send('PUT', slow, HERE))).body.status).toBe('Succeeded');
  expect(verdict(await send('GET', slow))).toBe('404 ResourceNotFound');
  await send('PUT', quick, HERE);
  await eventually(async () => expect((await send('GET', quick)).status).toBe(200));
});

test('an error can quote the request', async () => {
  const { send, emulator, id } = await startRig();
  emulator.inject({ echo: true });

  const { body } = await send('PUT', id('Example/widgets/w'), { properties: { password: 's3cret' } });

  expect(body.error).toMatchObject({ message: expect.stringContaining('s3cret') });
});

test('chaos repeats with its seed, and ends when it is cleared', async () => {
  const { send, emulator, group } = await startRig();
  const outcomes = async (seed: number) => {
    const chaos = emulator.chaos({ seed, rates: { throttled: 0.2, html: 0.4, dropped: 0.1 } });
    const seen = [];
    for (let at = 0; at < 40; at++)
      seen.push(
        await send('GET', group).then(
          ({ status }) => status,
          () => 0,
        ),
      );
    chaos.clear();
    expect(chaos.hits).toBe(seen.filter((status) => status !== 200).length);
    return seen;
  };

  const first = await outcomes(1);

  expect(new Set(first)).toEqual(new Set([0, 200, 429, 502, 503]));
  expect(await outcomes(1)).toEqual(first);
  expect(await outcomes(2)).not.toEqual(first);
});

test('an operation that chaos has expired stays so, and its work completes', async () => {
  const { send, finish, emulator, id } = await startRig();
  const chaos = emulator.chaos({ seed: 1, rates: { expiredOperation: 1 } });
  const accepted = await send('PUT', id('Sql/servers/orders'), HERE);

  expect((await finish(accepted)).status).toBe(404);
  chaos.clear();
  expect((await finish(accepted)).status).toBe(404);
  expect(emulator.get(id('Sql/servers/orders'))?.properties.state).toBe('Ready');
});
