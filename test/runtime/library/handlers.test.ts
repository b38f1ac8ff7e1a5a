import { expect, test } from '@jest/globals';
import { createProvider, defineKind, type ExternalCall } from '../../../src/index.js';
import { Provider } from '../../../src/runtime/library/provider.js';
import { toRunnable } from '../../../src/runtime/library/runnable.js';

const Alias = defineKind({
  kind: 'Alias',
  version: 'v1',
  forProvider: {
    type: 'object',
    required: ['parentId', 'key'],
    properties: {
      parentId: { type: 'string', ref: 'Alias' },
      key: { type: 'string', secret: true, minLength: 8 },
      note: { type: 'string' },
      weight: { type: 'number', multipleOf: 0.1 },
    },
  },
  atProvider: { type: 'object', properties: { id: { type: 'string' } } },
});

const RESOLVED = { parentId: 'p-1', key: 'first-secret' };
const WRITTEN = { parentIdRef: { name: 'parent' }, keySecretRef: { name: 'alias', key: 'key' } };
const secret = (fingerprint: string, path = 'key') => ({ path, fingerprint, texts: [] });

/** One object, whose state lasts from call to call. No cluster plays a part. */
async function subject(credentials = 'token', serverNames?: unknown[]) {
  const seen: { client: string; forProvider: object; state: unknown }[] = [];
  const saved: unknown[] = [];
  const faults: Error[] = [];
  const provider = createProvider({
    group: 'mail.example.org',
    connect: (connection) => connection.credentials,
  }).manage({ ...Alias, namedBy: serverNames && 'server' } as typeof Alias, {
    observe: (call) => (seen.push(call), { upToDate: true }),
    create: ({ saveState }) => (serverNames ? ({ externalName: serverNames.shift() } as never) : saveState({ job: 1 })),
    update: () => (faults[0] ? Promise.reject(faults.pop()) : undefined),
    delete: (call) => void seen.push(call),
  });
  const [kind] = toRunnable(Provider.definitionOf(provider)).kinds;
  const config = { spec: { credentials: { source: 'Secret' } } };
  const client = await kind!.connect({ config, readCredentials: async () => credentials } as never);
  const call = (verb: 'observe' | 'create' | 'update' | 'delete', change: object = {}) =>
    client[verb]({
      externalName: 'a',
      signal: new AbortController().signal,
      spec: { forProvider: RESOLVED },
      secrets: [secret('one')],
      state: saved.at(-1),
      saveState: async (state) => void saved.push(JSON.parse(JSON.stringify(state))),
      ...change,
    } as ExternalCall);
  return { call, seen, saved, faults };
}

test('a changed secret is drift until an update has succeeded', async () => {
  const { call, faults } = await subject();
  const rotated = { secrets: [secret('two')] };
  await call('create');
  expect(await call('observe')).toEqual({ upToDate: true });
  faults.push(new Error('busy'));
  await expect(call('update', rotated)).rejects.toThrow('busy');
  expect(await call('observe', rotated)).toEqual({ upToDate: false, drift: ['key'] });
  await call('update', rotated);
  expect(await call('observe', rotated)).toEqual({ upToDate: true });
});

test("the handlers' state is kept apart from the library's, and steady state saves nothing", async () => {
  const { call, seen, saved } = await subject();
  await call('create');
  const saves = saved.length;
  await call('observe');
  expect([seen[0]?.state, saved.length]).toEqual([{ job: 1 }, saves]);
});

test('a deletion gets what references and valuesFrom last gave, and no secret is stored', async () => {
  const { call, seen, saved } = await subject();
  const valuesFrom = [{ path: 'note' }, { path: 'key' }];
  await call('observe', { spec: { forProvider: { ...RESOLVED, note: 'n' }, valuesFrom } });
  await call('delete', { spec: { forProvider: WRITTEN }, secrets: [], deleting: true });
  expect(seen.at(-1)?.forProvider).toEqual({ parentId: 'p-1', note: 'n' });
  expect(JSON.stringify(saved)).not.toContain(RESOLVED.key);
});

test('a deletion that has lost a required ID does not go looking without it', async () => {
  const { call, seen } = await subject();
  await expect(call('observe', { spec: { forProvider: WRITTEN }, deleting: true, state: 'garbled' })).rejects.toThrow(
    /^spec.forProvider.parentId is a required parameter; set parentId$/,
  );
  expect(seen).toEqual([]);
});

test.each([
  [
    { key: 'long-enough' },
    'spec.forProvider.parentId is a required parameter; set parentId or parentIdRef or parentIdSelector',
  ],
  [{ parentId: 'p' }, 'spec.forProvider.key is a required parameter; set keySecretRef'],
  [{ parentId: 'p', key: 'short' }, 'spec.forProvider.key must NOT have fewer than 8 characters'],
  [{ ...RESOLVED, notes: 'n' }, 'spec.forProvider.notes is no field of this kind; correct the path in spec.valuesFrom'],
])('the resolved spec %j never reaches a handler', async (forProvider, message) => {
  const { call, saved } = await subject();
  await expect(call('create', { spec: { forProvider } })).rejects.toMatchObject({ message });
  expect(saved).toEqual([]);
});

test('connect is given the text of the credentials', async () => {
  const { call, seen } = await subject('tökén');
  await call('observe');
  expect(seen[0]?.client).toBe('tökén');
});

test('a create that forgets the name is not repeated, until a person gives the name', async () => {
  const names = [undefined, 'second'];
  const { call } = await subject(undefined, names);
  const create = () => call('create', { externalName: undefined });
  await expect(create()).rejects.toThrow('returned no externalName');
  await expect(create()).rejects.toThrow('returned no externalName');
  expect(names).toEqual(['second']);
  expect(await call('observe')).toEqual({ upToDate: true });
  expect(await create()).toEqual({ externalName: 'second' });
});

test('a name that the server gives as a number is kept as text', async () => {
  const { call } = await subject(undefined, [42]);
  expect(await call('create', { externalName: undefined })).toEqual({ externalName: '42' });
});

test('a long value from elsewhere is not copied into the state', async () => {
  const { call, saved } = await subject();
  const forProvider = { ...RESOLVED, note: 'n'.repeat(300_000) };
  await call('create', { spec: { forProvider, valuesFrom: [{ path: 'note' }] } });
  expect(JSON.stringify(saved.at(-1)).length).toBeLessThan(200);
});

test('an object that only observes needs no secret, even a required one', async () => {
  const { call } = await subject();
  const watching = { spec: { forProvider: { parentId: 'p' } }, secrets: [], readOnly: true };
  expect(await call('observe', watching)).toEqual({ upToDate: true });
});

test('a multiple of a fraction is one, whatever floating point makes of it', async () => {
  const { call } = await subject();
  const weighing = (weight: number) => call('observe', { spec: { forProvider: { ...RESOLVED, weight } } });
  await expect(weighing(0.3)).resolves.toBeDefined();
  await expect(weighing(0.35)).rejects.toThrow('must be multiple of 0.1');
});
