import { expect, test } from '@jest/globals';
import type { JsonObject } from '../../src/json/value.js';
import { CLUSTER, HERE, NETWORK, startAzure, VAULT, WIDGET } from './support/azure.js';
import type { Driver } from './support/driver.js';

interface Story {
  readonly options?: Partial<Driver>;
  readonly spec: JsonObject;
  /** What has become of `properties` in Azure since. */
  readonly live: JsonObject;
  readonly edited?: JsonObject;
  readonly sent: JsonObject;
}

const pools = (count: number, size = 'S') => [{ name: 'a', count, size }];
const LINK = '/subscriptions/s/resourceGroups/g/providers/Microsoft.Example/links/x';

test.each<[string, Story]>([
  ['Merge keeps what the spec does not mention', { spec: { a: 1 }, live: { a: 2, b: 2 }, sent: { a: 1, b: 2 } }],
  [
    'Replace drops it',
    { options: { arm: { updateMode: 'Replace' } }, spec: { a: 1 }, live: { a: 2, b: 2 }, sent: { a: 1 } },
  ],
  [
    'elements merge by name, and strangers in a list that the spec sets go',
    {
      spec: { pools: [{ name: 'a', size: 'L' }] },
      live: { pools: [{ name: 'x' }, ...pools(7)] },
      sent: { pools: pools(7, 'L') },
    },
  ],
  [
    'a list without keys is replaced whole',
    { spec: { rules: [{ port: 1 }] }, live: { rules: [{ port: 2, open: true }] }, sent: { rules: [{ port: 1 }] } },
  ],
  ['a stranger with a blank name goes too', { spec: { l: [] }, live: { l: [{ name: '', id: 'x' }] }, sent: { l: [] } }],
  ['a singular displaces its plural', { spec: { prefix: 'a' }, live: { prefixes: ['b'] }, sent: { prefix: 'a' } }],
  ['a plural displaces its singular', { spec: { prefixes: ['a'] }, live: { prefix: 'b' }, sent: { prefixes: ['a'] } }],
  [
    'an empty alternative field displaces nothing',
    { spec: { ports: [] }, live: { port: '*' }, sent: { ports: [], port: '*' } },
  ],
  ['masks are not sent back', { spec: {}, live: { a: '****', b: '', c: ['***'], port: '*' }, sent: { port: '*' } }],
  [
    "someone else's key that differs only in case stays",
    { spec: { map: { a: 1 } }, live: { map: { a: 1, A: 2 } }, sent: { map: { a: 1, A: 2 } } },
  ],
  [
    'a link that leaves the spec goes whole',
    { spec: { link: { id: LINK } }, live: { link: { id: LINK, name: 'x' } }, edited: {}, sent: {} },
  ],
  [
    'elements that the spec knew by ID go, though Azure shows their names too',
    {
      spec: { links: [{ id: LINK }] },
      live: { links: [{ id: LINK, name: 'x' }] },
      edited: {},
      sent: { links: [] },
    },
  ],
  ...(['Merge', 'Replace'] as const).flatMap((updateMode): [string, Story][] => [
    [
      `${updateMode} leaves ignored paths as Azure has them`,
      {
        options: {
          arm: { updateMode, ignoreChanges: ['properties.pools[*].count', 'properties.zone', 'properties.gone'] },
        },
        spec: { pools: pools(2), gone: 1 },
        live: { pools: pools(7), zone: 3 },
        edited: { pools: [...pools(2, 'L'), { name: 'new', count: 1 }], gone: 1 },
        sent: { pools: [...pools(7, 'L'), { name: 'new', count: 1 }], zone: 3 },
      },
    ],
    [
      `${updateMode} leaves them so in a list without keys`,
      {
        options: { arm: { updateMode, ignoreChanges: ['properties.rules[*].weight'] } },
        spec: { rules: [{ port: 1, weight: 1 }] },
        live: { rules: [{ port: 1, weight: 9 }] },
        sent: { rules: [{ port: 1, weight: 9 }] },
      },
    ],
    [
      `${updateMode} leaves initProvider's paths as Azure has them`,
      {
        options: { arm: { updateMode }, initial: { properties: { zone: 1, pools: [{ name: 'a', count: 2 }] } } },
        spec: { pools: [{ name: 'a', size: 'S' }] },
        live: { zone: 3, pools: pools(7) },
        sent: { zone: 3, pools: pools(7) },
      },
    ],
  ]),
])('%s', async (_name, { options, spec, live, edited = spec, sent }) => {
  const azure = await startAzure();
  const widget = await azure.settled(WIDGET, { ...HERE, properties: spec }, options);
  azure.emulator.put(widget.id, { ...HERE, properties: live });
  await widget.with({ body: { ...HERE, kind: 'edited', properties: edited } }).settle();
  expect(azure.lastPut()).toEqual({ ...HERE, kind: 'edited', properties: sent });
  expect(azure.writes()).toEqual(['PUT', 'PUT']);
});

test.each<[string, string, JsonObject]>([
  [
    'security rules',
    'Microsoft.Network/networkSecurityGroups',
    { securityRules: [{ name: 'a', properties: { priority: 100 } }] },
  ],
  ['routes', 'Microsoft.Network/routeTables', { routes: [{ name: 'a', properties: { nextHopType: 'None' } }] }],
  ['address space', NETWORK, { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } }],
  ['access policies', VAULT, { accessPolicies: [{ objectId: 'a', permissions: { keys: ['get'] } }] }],
  ['pod range', CLUSTER, { networkProfile: { podCidr: '10.244.0.0/16' } }],
])("a PUT leaves someone else's %s alone", async (_what, type, properties) => {
  const azure = await startAzure();
  const object = azure.object(type).with({ arm: { adopt: true } });
  azure.emulator.put(object.id, { ...HERE, properties });
  await object.settle();
  await object.edit().settle();
  expect(azure.emulator.get(object.id)?.properties).toMatchObject(properties);
  expect(object.reasons).toEqual([['properties.edited']]);
});

test('a create sends initProvider under the spec and the ignored paths, which are then no drift', async () => {
  const azure = await startAzure();
  const widget = await azure.settled(
    WIDGET,
    { ...HERE, properties: { size: 1, count: 2, local: 1 } },
    {
      initial: { properties: { size: 0, zone: 1 } },
      arm: { ignoreChanges: ['properties.count'], omit: ['properties.local'] },
    },
  );
  expect(azure.lastPut().properties).toEqual({ size: 1, count: 2, zone: 1 });
  azure.emulator.put(widget.id, { ...HERE, properties: { size: 1, count: 7, zone: 3 } });
  expect(await widget.set('properties.count', 3).pass()).toMatchObject({ step: 'rest' });
});

test.each(['Merge', 'Replace'] as const)(
  '%s keeps a location that leaves the spec, and no empty shell',
  async (updateMode) => {
    const azure = await startAzure();
    const widget = await azure.settled(
      WIDGET,
      { ...HERE, identity: { type: 'SystemAssigned' } },
      { arm: { updateMode } },
    );
    await widget.with({ body: { properties: {} } }).settle();
    expect(azure.lastPut()).toEqual({ ...HERE, properties: {} });
  },
);
