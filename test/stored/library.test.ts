import { expect, test } from '@jest/globals';
import { createProvider, defineKind } from '../../src/index.js';
import { Provider } from '../../src/runtime/library/provider.js';
import { toRunnable } from '../../src/runtime/library/runnable.js';

/** The `client` member of the state annotation in format 1, for a provider made with `manage`. Never change it. */
const STORED = { sent: { key: 'fingerprint' }, resolved: { parentId: 'p-1' }, own: { job: 1 } };

const Alias = defineKind({
  kind: 'Alias',
  version: 'v1',
  forProvider: {
    type: 'object',
    properties: { parentId: { type: 'string', ref: 'Alias' }, key: { type: 'string', secret: true } },
  },
  atProvider: { type: 'object', properties: { id: { type: 'string' } } },
});

test("the library's notes in format 1 cause no update and no save, and still serve a deletion", async () => {
  const [seen, saved]: unknown[][] = [[], []];
  const provider = createProvider({ group: 'mail.example.org', connect: () => undefined }).manage(Alias, {
    observe: () => ({ upToDate: true }),
    create: () => undefined,
    update: () => undefined,
    delete: ({ forProvider, state }) => void seen.push({ forProvider, state }),
  });
  const [kind] = toRunnable(Provider.definitionOf(provider)).kinds;
  const config = { spec: { credentials: { source: 'Secret' } } };
  const client = await kind!.connect({ config, readCredentials: async () => 'token' } as never);
  const call = (forProvider: object, rest: object) =>
    ({ externalName: 'a', spec: { forProvider }, state: STORED, saveState: saved.push.bind(saved), ...rest }) as never;

  const secrets = [{ path: 'key', fingerprint: 'fingerprint', texts: [] }];
  expect(await client.observe(call({ parentId: 'p-1', key: 'secret' }, { secrets }))).toEqual({ upToDate: true });
  await client.delete(call({ parentIdRef: { name: 'gone' } }, { deleting: true }));
  expect({ seen, saved }).toEqual({ seen: [{ forProvider: { parentId: 'p-1' }, state: { job: 1 } }], saved: [] });
});
