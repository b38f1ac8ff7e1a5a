import { expect, test } from '@jest/globals';
import type { Json, JsonObject } from '../../src/json/value.js';
import { ACCOUNT, HERE, refusal, SERVER, startAzure, VAULT, WIDGET } from './support/azure.js';

const SIZED = { ...HERE, tags: { env: 'dev' }, properties: { size: 1 } };
const OVERRULED = { ...HERE, properties: { enableSoftDelete: false } };

test('changes behind our back are repaired by one write that names them', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, SIZED);
  azure.emulator.put(widget.id, { ...HERE, tags: { env: 'DEV' }, properties: { size: 2 } });
  await widget.settle();
  expect(widget.reasons).toEqual([['tags.env', 'properties.size']]);
  expect(azure.emulator.get(widget.id)).toMatchObject(SIZED);
});

test('a value that Azure overrules is accepted and listed', async () => {
  const azure = await startAzure();
  const vault = await azure.settled(VAULT, OVERRULED);
  expect(await vault.settle()).toMatchObject({ acceptedDifferences: ['properties.enableSoftDelete'] });
  expect(azure.writes()).toEqual(['PUT']);
});

test('an overruled value is accepted when the spec is edited during the create', async () => {
  const azure = await startAzure();
  const vault = azure.object(VAULT, OVERRULED);
  await vault.pass();
  await vault.edit().settle();
  expect(azure.writes()).toEqual(['PUT', 'PUT']);
});

test('a switch that an update leaves as it was is named, also when that write has to be repeated', async () => {
  const azure = await startAzure();
  const vault = await azure.settled(VAULT);
  azure.emulator.inject({ method: 'PUT', drop: 'after' });
  const passes = await vault.with({ body: OVERRULED }).runFor(120);
  expect(passes.at(-1)?.error).toContain('did not change properties.enableSoftDelete (wanted false, still true)');
});

test('an accepted difference is no excuse once Azure has come to agree', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, SIZED);
  const setPublic = (value: boolean) => azure.emulator.change(widget.id, (it) => (it.properties.public = value));
  setPublic(true);
  azure.emulator.inject({ ignore: ['properties.public'] });
  await widget.set('properties.public', false).settle();
  setPublic(false);
  await widget.settle();

  setPublic(true);
  await widget.settle();
  expect(azure.emulator.get(widget.id)?.properties.public).toBe(false);
});

test('an edit to a field that Azure never shows is sent', async () => {
  const azure = await startAzure();
  const server = await azure.settled(SERVER, { ...HERE, properties: { administratorLoginPassword: 'first' } });
  await server.set('properties.administratorLoginPassword', 'second').settle();
  expect(azure.emulator.stored(server.id)?.properties.administratorLoginPassword).toBe('second');
});

test("fields and tags taken out of the spec leave Azure, and other people's stay", async () => {
  const azure = await startAzure();
  const networkAcls = { ipRules: [{ value: '192.0.2.0/24' }] };
  const account = await azure.settled(ACCOUNT, { ...HERE, tags: { id: '7', team: 'a' }, properties: { networkAcls } });
  const live = () => azure.emulator.get(account.id)!;
  azure.emulator.change(account.id, ({ tags, properties }) => {
    Object.assign(tags!, { cost: '', provisioningState: 'theirs' });
    properties.accessTier = 'Cool';
  });

  azure.restart();
  await account.with({ body: { ...HERE, tags: { id: '7' } } }).settle();
  expect(live().properties).toMatchObject({ accessTier: 'Cool', networkAcls: { ipRules: [] } });
  await account.with({ body: HERE }).settle();
  expect(live().tags).toEqual({ cost: '', provisioningState: 'theirs' });
  expect(account.reasons).toEqual([['tags.team', 'properties.networkAcls.ipRules'], ['tags.id']]);
});

test('the first edit after a create can be a removal, of part of a list too', async () => {
  const azure = await startAzure();
  const allowing = (...ranges: string[]) => ({ networkAcls: { ipRules: ranges.map((value) => ({ value })) } });
  const account = azure.object(ACCOUNT, { ...SIZED, properties: allowing('192.0.2.0/24', '198.51.100.0/24') });
  await account.until('create');
  azure.restart();
  await account.with({ body: { ...HERE, properties: allowing('192.0.2.0/24') } }).settle();
  expect(azure.emulator.get(account.id)).toMatchObject({ properties: allowing('192.0.2.0/24') });
  expect(azure.emulator.get(account.id)?.tags).toEqual({});
  expect(account.reasons).toEqual([['properties.networkAcls.ipRules', 'tags.env']]);
});

test.each<[string, JsonObject, string]>([
  ['an added field', { ...SIZED.properties, colour: 'red' }, 'properties.colour'],
  ['a removed field', {}, 'properties.size'],
  ['an added element', { ...SIZED.properties, pools: [{ name: 'a' }] }, 'properties.pools[name=a]'],
])('the update for %s names its path', async (_what, properties, path) => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, SIZED);
  await widget.set('properties', properties).settle();
  expect(widget.reasons).toEqual([[path]]);
});

const GALLERY = 'Microsoft.Compute/galleries';

test.each<[string, string, string, Json, Json]>([
  ['the case of free text', GALLERY, 'description', 'shop', 'Shop'],
  ['the order of a list', WIDGET, 'servers', ['a', 'b'], ['b', 'a']],
])('%s is repaired, and can be edited, by one write that names it', async (_what, type, name, first, second) => {
  const azure = await startAzure();
  const object = await azure.settled(type, { ...HERE, properties: { [name]: first } });
  azure.emulator.change(object.id, ({ properties }) => (properties[name] = second));
  await object.settle();
  expect(azure.emulator.get(object.id)?.properties[name]).toEqual(first);

  // A service that insists on its own way of putting it has not ignored anything.
  azure.emulator.inject({ ignore: [`properties.${name}`], times: Infinity });
  const path = `properties.${name}`;
  expect(await object.set(path, second!).settle()).toMatchObject({ acceptedDifferences: [path] });
  expect(object.reasons).toEqual([[path], [path]]);
});

test("Azure's own spelling, order and defaults cause no write once they are proven", async () => {
  const azure = await startAzure();
  const farm = azure.idOf('Microsoft.Web/serverFarms', 'plan');
  const properties = { farm, set: ['a', 'b'], none: [], password: 'x' };
  const widget = azure.object(WIDGET, { location: 'North Europe', properties });
  const answer = (...set: string[]) =>
    azure.emulator.put(widget.id, { location: 'northeurope', properties: { farm: farm.toLowerCase(), set, size: 1 } });
  for (const step of ['create', 'update'] as const) {
    await widget.until(step);
    answer('b', 'a');
  }
  for (const set of ['ba', 'ba', 'ab']) {
    answer(...set.split(''));
    await widget.settle();
  }
  expect(azure.writes()).toEqual(['PUT', 'PUT']);
  expect(widget.reasons).toEqual([['properties.set']]);
});

test.each<[string, JsonObject, boolean, string[][]]>([
  ['nothing for a respelling', { size: '1', createMode: 'Default' }, false, []],
  ['nothing for what no read can confirm', { size: 1, password: 'x' }, false, []],
  ['a password that may be published', { size: 1, password: 'x' }, true, [['properties.password']]],
])('adopting sends %s', async (_what, properties, wantsConnectionDetails, reasons) => {
  const azure = await startAzure();
  const widget = azure.object(WIDGET, { ...HERE, properties }).with({ arm: { adopt: true }, wantsConnectionDetails });
  azure.emulator.put(widget.id, SIZED);
  azure.emulator.inject({ ignore: ['properties.password'], times: Infinity });
  expect((await widget.settle()).unverifiedFields).toEqual(properties.password ? ['properties.password'] : []);
  expect(widget.reasons).toEqual(reasons);
});

async function stubborn() {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, SIZED);
  azure.emulator.inject({ ignore: ['properties.size'], times: Infinity });
  return { azure, widget: widget.set('properties.size', 2) };
}

test('a change that Azure accepts and ignores is tried three times, then named and left for an hour', async () => {
  const { azure, widget } = await stubborn();
  const passes = await widget.runFor(3500);
  expect(passes.at(-1)?.error).toContain('did not change properties.size (wanted 2, still 1)');
  expect(azure.sent('PUT')).toHaveLength(1 + 3);
  expect(await widget.set('properties.size', 1).settle()).toMatchObject({ upToDate: true });
});

test('a restart does not make an ignored change pass for accepted', async () => {
  const { azure, widget } = await stubborn();
  await widget.until('update');
  azure.restart();
  expect((await widget.runFor(120)).at(-1)?.error).toContain('did not change properties.size');
});

test('an ignored change holds up neither the repair of other drift nor a new create', async () => {
  const { azure, widget } = await stubborn();
  await widget.runFor(120);
  azure.emulator.change(widget.id, (resource) => (resource.tags = {}));
  await widget.runFor(120);
  expect(azure.emulator.get(widget.id)?.tags).toEqual({ env: 'dev' });

  azure.emulator.remove(widget.id);
  expect(await widget.pass()).toMatchObject({ step: 'create' });
});

test('a 400 names what was carried over from Azure, and omit keeps it out', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, SIZED);
  azure.emulator.change(widget.id, ({ properties }) => (properties.legacy = 1));
  azure.emulator.inject({ method: 'PUT', ...refusal(400, 'InvalidParameter') });
  expect(await widget.edit().error()).toMatch(/carried over properties\.legacy .*spec\.arm\.omit/);

  await widget.with({ arm: { omit: ['properties.legacy', 'properties.size'] } }).settle();
  expect(azure.lastPut().properties).toEqual({ edited: 'yes' });
});
