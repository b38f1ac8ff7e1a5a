import { expect, test } from '@jest/globals';
import { HERE, startRig, verdict, type Rig } from './rig.js';

const VERSION = '?api-version=2024-01-01';

/** Two groups, with networks `a` (and its subnet `s`) and `b`, and widget `w`. */
async function startWithResources() {
  const rig = await startRig({ pageSize: 2 });
  const { emulator, subscription, id } = rig;
  emulator.put(id('Network/virtualNetworks/a'), { ...HERE, properties: { subnets: [{ name: 's' }] } });
  emulator.put(id('Example/widgets/w'), { ...HERE, tags: { team: 'shop' }, properties: { size: 3 } });
  emulator.put(`${subscription}/resourceGroups/yard`, HERE);
  emulator.put(`${subscription}/resourceGroups/yard/providers/Microsoft.Network/virtualNetworks/b`, HERE);
  return rig;
}

async function pagesOf(rig: Rig, url: string): Promise<string[][]> {
  const { value, nextLink } = (await rig.send('GET', url)).body;
  return [value.map(({ name }) => name), ...(nextLink ? await pagesOf(rig, nextLink) : [])];
}

test('a type is listed by subscription, group or parent', async () => {
  const rig = await startWithResources();
  const { subscription, id } = rig;

  expect(await pagesOf(rig, `${subscription}/resourcegroups`)).toEqual([['shop', 'yard']]);
  expect(await pagesOf(rig, `${subscription}/providers/microsoft.network/virtualnetworks`)).toEqual([['a', 'b']]);
  expect(await pagesOf(rig, id('Network/virtualNetworks'))).toEqual([['a']]);
  expect(await pagesOf(rig, id('Network/virtualNetworks/a/subnets'))).toEqual([['s']]);
  expect(await pagesOf(rig, id('Storage/storageAccounts'))).toEqual([[]]);
});

test('a list under something that is missing is a 404', async () => {
  const { send, subscription, id } = await startRig();

  expect(verdict(await send('GET', `${subscription}/resourceGroups/none/resources`))).toBe('404 ResourceGroupNotFound');
  expect(verdict(await send('GET', id('Network/virtualNetworks/none/subnets')))).toBe('404 ParentResourceNotFound');
});

test('the list across types has no children and no properties', async () => {
  const { send, group, id } = await startWithResources();

  const { value } = (await send('GET', `${group}/resources${VERSION}&$expand=provisioningState`)).body;

  const common = { ...HERE, provisioningState: 'Succeeded' };
  expect(value).toEqual([
    { ...common, id: id('Example/widgets/w'), name: 'w', type: 'Microsoft.Example/widgets', tags: { team: 'shop' } },
    { ...common, id: id('Network/virtualNetworks/a'), name: 'a', type: 'Microsoft.Network/virtualNetworks' },
  ]);
});

test('the second of several pages is empty, yet has a nextLink', async () => {
  const rig = await startWithResources();

  expect(await pagesOf(rig, `${rig.subscription}/resources`)).toEqual([['w', 'a'], [], ['b']]);
});

test('$filter and $top hold on every page', async () => {
  const rig = await startWithResources();
  const query = encodeURI(`${VERSION}&$top=1&$filter=resourceType eq 'Microsoft.Network/virtualNetworks'`);

  expect(await pagesOf(rig, `${rig.subscription}/resources${query}`)).toEqual([['a'], [], ['b']]);
});

test('deleting what was already listed skips nothing', async () => {
  const rig = await startWithResources();
  const { value, nextLink } = (await rig.send('GET', `${rig.subscription}/resources`)).body;

  for (const { id } of value) rig.emulator.remove(id);

  expect((await pagesOf(rig, String(nextLink))).flat()).toEqual(['b']);
});

test.each(['$filter=nonsense', '$skipToken=nonsense'])('%s is refused rather than ignored', async (parameter) => {
  const { send, group } = await startRig();

  expect((await send('GET', `${group}/resources${VERSION}&${parameter}`)).status).toBe(400);
});
