import { describe, expect, test } from '@jest/globals';
import { HERE, startRig, verdict } from './rig.js';

const configured = (siteConfig: object) => ({ ...HERE, properties: { siteConfig } });

describe.each(['Web/sites/shop', 'Web/sites/shop/slots/next'])('%s', (path) => {
  async function start(siteConfig: object) {
    const rig = await startRig();
    rig.emulator.put(rig.id('Web/sites/shop'), HERE);
    const app = rig.id(path);
    await rig.send('PUT', app, configured(siteConfig));
    const list = async (name: string) => (await rig.send('POST', `${app}/config/${name}/list`)).body.properties;
    const config = async () => (await rig.send('GET', `${app}/config/web`)).body.properties;
    return { ...rig, app, list, config };
  }

  test('shows most of its configuration only at config/web, and its settings only to a POST', async () => {
    const appSettings = [{ name: 'A', value: 'hush' }];
    const { send, app, list, config } = await start({ minTlsVersion: '1.3', alwaysOn: true, appSettings });
    const { siteConfig } = (await send('GET', app)).body.properties;
    expect(siteConfig).toMatchObject({ minTlsVersion: null, alwaysOn: true, appSettings: null });
    expect(await config()).toMatchObject({ minTlsVersion: '1.3', appSettings: null });
    expect(await list('appsettings')).toEqual({ A: 'hush' });
    expect(verdict(await send('GET', `${app}/config/appsettings`))).toBe('405 MethodNotAllowed');
    expect(verdict(await send('DELETE', `${app}/config/web`))).toBe('405 MethodNotAllowed');
  });

  test('keeps the configuration that a write leaves out, and replaces the settings that it has', async () => {
    const { send, app, list, config } = await start({ minTlsVersion: '1.3', appSettings: [{ name: 'A', value: '1' }] });
    await send('PATCH', `${app}/config/web`, { properties: { ftpsState: 'Disabled' } });
    await send('PUT', app, (await send('GET', app)).body);
    await send('PUT', app, HERE);
    expect(await config()).toMatchObject({ minTlsVersion: '1.3', ftpsState: 'Disabled' });
    expect(await list('appsettings')).toEqual({ A: '1' });

    await send('PUT', app, configured({ appSettings: [{ name: 'B', value: '2' }] }));
    expect(await list('appsettings')).toEqual({ B: '2' });
    await send('PUT', `${app}/config/appsettings`, { properties: { C: '3' } });
    expect(await list('appsettings')).toEqual({ C: '3' });
  });

  test('has connection strings in two forms', async () => {
    const { emulator, send, app, list } = await start({
      connectionStrings: [{ name: 'db', connectionString: 'a', type: 'Custom' }],
    });
    expect(await list('connectionstrings')).toEqual({ db: { value: 'a', type: 'Custom' } });
    await send('PUT', `${app}/config/connectionstrings`, { properties: { cache: { value: 'b', type: 'RedisCache' } } });
    expect(emulator.stored(app)).toHaveProperty('properties.siteConfig.connectionStrings', [
      { name: 'cache', connectionString: 'b', type: 'RedisCache' },
    ]);
  });
});

test('deleting the last app of a plan deletes the plan, unless the query says not to', async () => {
  const { emulator, send, id } = await startRig();
  const serverFarmId = id('Web/serverfarms/plan');
  const add = (name: string) => emulator.put(id(`Web/sites/${name}`), { ...HERE, properties: { serverFarmId } });
  emulator.put(serverFarmId, HERE);
  ['one', 'two'].forEach(add);

  await send('DELETE', id('Web/sites/one'));
  await send('DELETE', id('Web/sites/two?api-version=2024-04-01&deleteEmptyServerFarm=false'));
  expect(emulator.get(serverFarmId)).toBeDefined();
  add('three');
  await send('DELETE', id('Web/sites/three'));
  expect(emulator.get(serverFarmId)).toBeUndefined();
});
