import { describe, expect, test } from '@jest/globals';
import { resolveInputs } from '../../src/runtime/references/resolve.js';
import type { Selections } from '../../src/runtime/inputs.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { API_VERSION, QUEUE, TOPIC } from './support/kinds.js';
import { object, readerOf, ready } from './support/objects.js';

const references = [
  { path: 'parent', targets: [QUEUE] },
  { path: 'net.peer', targets: [QUEUE], many: 'list' as const },
];
const labels = { tier: 'gold' };
const gold = { matchLabels: labels };
const always = { policy: { resolve: 'Always' } };
const optional = { policy: { resolution: 'Optional' } };

function resolve(forProvider: object, others: ManagedResource[], selections?: Selections, metadata = {}) {
  const resource = object({ metadata, spec: { forProvider } });
  return resolveInputs(resource, { references }, readerOf([resource, ...others]), selections);
}

const parentOf = async (...args: Parameters<typeof resolve>) => (await resolve(...args)).forProvider.parent;

describe('a reference', () => {
  test("gives the target's ID, and leaves the spec alone", async () => {
    const forProvider = { parentRef: { name: 'a' } };
    expect(await parentOf(forProvider, [ready('a')])).toBe('id-a');
    expect(forProvider).toEqual({ parentRef: { name: 'a' } });
  });

  test('to the object itself is refused, since it could never become Ready', async () => {
    await expect(resolve({ parentRef: { name: 'me' } }, [], undefined, { name: 'me' })).rejects.toThrow(
      'this very object',
    );
  });

  test('can name another kind', async () => {
    const parentRef = { name: 'a', apiVersion: API_VERSION, kind: 'Topic' };
    expect(await parentOf({ parentRef }, [ready('a', {}, TOPIC)])).toBe('id-a');
  });

  const unready = object({ metadata: { name: 'a' }, status: { atProvider: { id: 'id-a' } } });
  const blank = { ...ready('a'), status: { conditions: ready('a').status?.conditions } };
  test.each([
    ['missing', [], 'cannot get referenced resource: Queue default/a does not exist'],
    ['not Ready', [unready], 'waiting for Queue default/a to be Ready'],
    ['being deleted', [ready('a', { deletionTimestamp: '2020-01-01T00:00:00Z' })], 'waiting for Queue default/a'],
    ['without a value', [blank], 'referenced field was empty (referenced resource may not yet be ready)'],
  ])('waits for a target that is %s', async (_, others, message) => {
    await expect(resolve({ parentRef: { name: 'a' } }, others)).rejects.toThrow(
      `cannot resolve references: spec.forProvider.parent: ${message}`,
    );
  });

  test('that is Optional does without a target or a value, but waits for one that is not Ready', async () => {
    const forProvider = { parentRef: { name: 'a', ...optional } };
    expect(await parentOf(forProvider, [])).toBeUndefined();
    expect(await parentOf(forProvider, [blank])).toBeUndefined();
    await expect(resolve(forProvider, [unready])).rejects.toThrow('waiting for');
  });

  const across = { parentRef: { name: 'a', namespace: 'other' } };
  const shared = (list: string) =>
    ready('a', { namespace: 'other', labels, annotations: { 'armature.crossplane.io/shared-with': list } });
  test.each(['default', 'shop, default', '*'])('reaches another namespace that shares with "%s"', async (list) => {
    expect(await parentOf(across, [shared(list)])).toBe('id-a');
    expect(await parentOf({ parentSelector: { ...gold, namespace: 'other' } }, [shared(list)])).toBe('id-a');
  });

  test('takes from another namespace what is observed, and not what was written', async () => {
    const take = (fieldPath: string) => {
      const valuesFrom = [{ path: 'taken', resourceRef: { name: 'a', namespace: 'other' }, fieldPath }];
      const resource = object({ spec: { forProvider: { body: {} }, valuesFrom } });
      return resolveInputs(resource, { valuesRoot: 'body', valuesTarget: QUEUE }, readerOf([shared('*')]));
    };
    for (const fieldPath of ['status.atProvider.id', 'metadata.name'])
      await expect(take(fieldPath)).resolves.toBeDefined();
    for (const fieldPath of ['spec.forProvider', 'metadata.annotations', 'status']) {
      await expect(take(fieldPath)).rejects.toThrow('is not shared with other namespaces');
    }
  });

  test('cannot tell what is not shared from what does not exist', async () => {
    const message =
      'Queue other/a does not exist, or its annotation armature.crossplane.io/shared-with does not list default';
    await expect(resolve(across, [])).rejects.toThrow(message);
    await expect(resolve(across, [shared('default-2')])).rejects.toThrow(message);
    await expect(resolve({ parentSelector: { ...gold, namespace: 'other' } }, [shared('')])).rejects.toThrow(
      'no resources matched selector',
    );
  });
});

test.each([
  ['a value wins over a reference', { parent: 'set', parentRef: { name: 'a' } }, 'set'],
  ['a reference wins over a selector', { parentRef: { name: 'a' }, parentSelector: gold }, 'id-a'],
  ['a reference with Always wins over a value', { parent: 'set', parentRef: { name: 'a', ...always } }, 'id-a'],
  ['but not beside a selector', { parent: 'set', parentRef: { name: 'a', ...always }, parentSelector: gold }, 'set'],
  [
    'a selector with Always wins over both',
    { parent: 'set', parentRef: { name: 'a' }, parentSelector: { ...gold, ...always } },
    'id-b',
  ],
])('%s', async (_, forProvider, expected) => {
  expect(await parentOf(forProvider, [ready('a'), ready('b', { labels })])).toBe(expected);
});

describe('a selector', () => {
  const [a, b] = [ready('a', { labels }), ready('b', { labels })];

  test('needs exactly one match, and never matches its own object', async () => {
    expect(await parentOf({ parentSelector: gold }, [a, ready('c')], {}, { labels })).toBe('id-a');
    await expect(resolve({ parentSelector: gold }, [b, a])).rejects.toThrow(
      'several resources matched selector (a, b)',
    );
    await expect(resolve({ parentSelector: gold }, [])).rejects.toThrow('no resources matched selector');
  });

  test('that is Optional keeps looking until there is a match', async () => {
    const forProvider = { parentSelector: { ...gold, ...optional } };
    const first = await resolve(forProvider, []);
    expect(first.forProvider.parent).toBeUndefined();
    expect(await parentOf(forProvider, [a], first.selections)).toBe('id-a');
  });

  test('sticks to its choice, even when that is gone, until it is edited or says Always', async () => {
    const { selections } = await resolve({ parentSelector: gold }, [a]);
    const relabelled = [ready('a'), b];
    expect(await parentOf({ parentSelector: gold }, [a, b], selections)).toBe('id-a');
    expect(await parentOf({ parentSelector: gold }, relabelled, selections)).toBe('id-a');
    await expect(resolve({ parentSelector: gold }, [b], selections)).rejects.toThrow('default/a does not exist');
    expect(await parentOf({ parentSelector: { ...gold, namespace: 'default' } }, relabelled, selections)).toBe('id-b');
    expect(await parentOf({ parentSelector: { ...gold, ...always } }, relabelled, selections)).toBe('id-b');
  });

  test('with matchControllerRef matches only siblings, and an object with no controller has none', async () => {
    const under = (uid: string, controller = true) => ({ ownerReferences: [{ uid, controller }] });
    const others = [ready('a', under('x')), ready('b', under('y')), ready('c', under('x', false)), ready('d')];
    const forProvider = { parentSelector: { matchControllerRef: true } };
    expect(await parentOf(forProvider, others, {}, under('x'))).toBe('id-a');
    await expect(resolve(forProvider, others)).rejects.toThrow('no resources matched selector');
  });
});

describe('a list', () => {
  test('of references keeps its order, and loses only the optional targets that are missing', async () => {
    const peerRefs = [{ name: 'b' }, { name: 'none', ...optional }, { name: 'a' }];
    const { forProvider } = await resolve({ net: { peerRefs } }, [ready('a'), ready('b')]);
    expect(forProvider).toMatchObject({ net: { peer: ['id-b', 'id-a'] } });
  });

  test('from a selector has every match, sorted by value and without repeats', async () => {
    const withSameId = (name: string) => ({ ...ready(name, { labels }), status: ready('z').status });
    const { forProvider } = await resolve({ net: { peerSelector: gold } }, [
      withSameId('a'),
      ready('b', { labels }),
      withSameId('c'),
    ]);
    expect(forProvider).toMatchObject({ net: { peer: ['id-b', 'id-z'] } });
  });
});
