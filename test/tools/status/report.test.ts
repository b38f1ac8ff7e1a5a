import { expect, test } from '@jest/globals';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { API_VERSION } from '../../../src/provider/api.js';
import { AVAILABLE, CREATING, SUCCESS } from '../../../src/runtime/conditions.js';
import { formatRecord } from '../../../src/runtime/managed/record/record.js';
import type { ManagedResource } from '../../../src/runtime/resource.js';
import { RESOURCE_ID, STATE } from '../../../src/runtime/wire.js';
import { toEntry } from '../../../src/tools/status/entry.js';
import { formatText } from '../../../src/tools/status/format.js';
import { toReport } from '../../../src/tools/status/report.js';

const GROUP = '/subscriptions/s/resourceGroups/g';
const ACCOUNT = `${GROUP}/providers/Microsoft.Storage/storageAccounts/a`;
const READY = [AVAILABLE, SUCCESS];

type Given = { id?: string; conditions?: object[]; [other: string]: unknown };

function resource(
  name: string,
  { id, conditions = READY, forProvider = {}, valuesFrom, client, ...metadata }: Given = {},
) {
  const object = {
    apiVersion: API_VERSION,
    kind: 'ArmResource',
    metadata: { namespace: 'a', name, uid: name, generation: 1, annotations: { [RESOURCE_ID]: id }, ...metadata },
    spec: { forProvider, valuesFrom, managementPolicies: ['*'], providerConfigRef: { kind: 'K', name: 'n' } },
    status: { conditions: conditions.map((each: object) => ({ ...each, observedGeneration: 1 })) },
  } as unknown as ManagedResource;
  if (client)
    Object.assign(object.metadata.annotations ?? {}, { [STATE]: formatRecord({ revision: 1, client }, object) });
  return object;
}

const reportOn = (objects: ManagedResource[], namespace?: string) =>
  toReport({ namespace, entries: objects.map(toEntry), forbidden: [] }, CATALOG, false);
const treeOf = (...objects: ManagedResource[]) =>
  formatText(reportOn(objects))
    .replaceAll(/ArmResource |: .*/g, '')
    .split('\n')
    .filter((line) => /\w\/\w+$/.test(line));
const FAILING = [{ type: 'Synced', status: 'False', reason: 'ReconcileError' }];

test('an object sits under its nearest managed ancestor, in any spelling, and in its own namespace first', () => {
  expect(
    treeOf(
      resource('group', { id: GROUP.toUpperCase() }),
      resource('watcher', { id: GROUP, namespace: 'b' }),
      resource('vault', { id: `${GROUP}/providers/Microsoft.KeyVault/vaults/v`, namespace: 'b' }),
      resource('account', { id: ACCOUNT }),
      resource('container', { id: `${ACCOUNT}/blobServices/default/containers/c`, namespace: 'c' }),
      resource('malformed', { id: '/nonsense' }),
    ),
  ).toEqual(['a/group', '└─ a/account', '   └─ c/container', 'a/malformed', 'b/watcher', '└─ b/vault']);
});

test.each([
  { resourceGroupName: 'G' },
  { resourceGroupName: 'g', resourceGroupNameRef: { name: 'other' } },
  { parentId: ACCOUNT },
  { parentIdRef: { name: 'group' } },
  { resourceGroupNameSelector: { matchLabels: { app: 'shop' } } },
])('without an ID it is placed by %j', (forProvider) => {
  expect(
    treeOf(
      resource('group', { id: GROUP, labels: { app: 'shop' } }),
      resource('new', { forProvider }),
      resource('other'),
    ),
  ).toEqual(['a/group', '└─ a/new', 'a/other']);
});

test('references that run in a circle hide nobody', () => {
  const under = (name: string, parent: string) => resource(name, { forProvider: { parentIdRef: { name: parent } } });
  expect(treeOf(under('x', 'y'), under('y', 'x'), under('z', 'z'))).toEqual(['a/x', 'a/y', 'a/z']);
});

const from = (...resourceRefs: object[]) => ({
  conditions: FAILING,
  valuesFrom: resourceRefs.map((resourceRef) => ({ path: 'p', template: '${v}', values: { v: { resourceRef } } })),
});
const deleted = { deletionTimestamp: '2026-01-01T00:00:00Z' };

test.each<[string, Given, unknown[]]>([
  [
    'every target that is in the way, once',
    from({ name: 'slow' }, { name: 'slow' }, { name: 'fine' }, { name: 'going' }, { name: 'none' }),
    ['ArmResource slow to be Ready', 'ArmResource going, which is being deleted', 'ArmResource none to exist'],
  ],
  ['no optional target that is absent', from({ name: 'none', policy: { resolution: 'Optional' } }), []],
  ['a target to be shared', from({ name: 'theirs', namespace: 'b' }), ['ArmResource b/theirs to be shared with a']],
  [
    'an operation',
    { conditions: [CREATING, SUCCESS], client: { write: { verb: 'create', phase: 'running', since: 0 } } },
    ['Azure to finish the create that it accepted at 1970-01-01T00:00:00Z'],
  ],
  ['a resource that is not usable', { conditions: [CREATING, SUCCESS] }, ['Azure to show it as usable']],
  ['a deletion', deleted, ['Azure to show that it is gone']],
  [
    "another's finalizer",
    { ...deleted, generation: 2, finalizers: ['x.io/y'] },
    ['the finalizer x.io/y to be removed'],
  ],
  ['the provider, after an edit', { generation: 2 }, [expect.stringContaining('the provider to take it up')]],
])('waits for %s', (_case, given, expected) => {
  const others = [
    resource('slow', { conditions: [CREATING] }),
    resource('fine'),
    resource('going', deleted),
    resource('theirs', { namespace: 'b' }),
  ];
  const subject = reportOn([resource('it', given), ...others]).resources.find(({ name }) => name === 'it');
  expect(subject?.healthy).toBe(false);
  expect(subject?.waitsFor.map(({ message }) => message)).toEqual(expected);
});

test('a target in a namespace that was not listed is not called absent', () => {
  const { resources } = reportOn([resource('it', from({ name: 'theirs', namespace: 'b' }))], 'a');
  expect(resources[0]?.waitsFor).toEqual([]);
});

test('10,000 objects that each select the one before cost a few reads each, and a line of bounded length', () => {
  let reads = 0;
  const objects = Array.from({ length: 10_000 }, (_, n) =>
    resource(`n${n}`, {
      conditions: FAILING,
      labels: new Proxy({ app: 'shop', n: `${n}` }, { get: (labels, key) => (reads++, Reflect.get(labels, key)) }),
      forProvider: { parentIdSelector: { matchLabels: { app: 'shop', n: `${n - 1}` } } },
    }),
  );
  const text = formatText(reportOn(objects));
  expect(text.match(/waits for ArmResource n\d+ to be Ready/g)).toHaveLength(9999);
  expect(reads).toBeLessThan(100_000);
  expect(text).not.toMatch(/^.{120}/m);
});
