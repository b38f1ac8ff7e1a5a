import { expect, test } from '@jest/globals';
import { resolveInputs } from '../../src/runtime/references/resolve.js';
import type { DataObject } from '../../src/runtime/secrets.js';
import { QUEUE } from './support/kinds.js';
import { dataObject, object, readerOf, ready } from './support/objects.js';

const secretOf = (text: string, metadata = {}) =>
  dataObject('Secret', 'db', { password: btoa(text), empty: '', binary: btoa('\xff') }, metadata);
const password = { secretKeyRef: { name: 'db', key: 'password' } };
const region = { configMapKeyRef: { name: 'settings', key: 'region' } };
const port = { resourceRef: { name: 'a' }, fieldPath: 'status.atProvider.port' };

function resolve(valuesFrom: object[], body: object = {}, secret: DataObject = secretOf('p@ss/${region}')) {
  const objects = [secret, dataObject('ConfigMap', 'settings', { region: 'eu' }), ready('a', { labels: { a: 'b' } })];
  return resolveInputs(
    object({ spec: { forProvider: { body }, valuesFrom } }),
    { valuesRoot: 'body', valuesTarget: QUEUE },
    readerOf(objects),
  );
}

test('each source fills its path, keeps its type, and only a Secret makes it secret', async () => {
  const { forProvider, secrets } = await resolve(
    [
      { path: 'login.password', ...password },
      { path: 'env[name=REGION].value', ...region },
      { path: 'port', ...port },
      { path: 'tags[a.b]', resourceSelector: { matchLabels: { a: 'b' } } },
    ],
    { port: 1, env: [{ name: 'OTHER' }] },
  );
  expect(forProvider.body).toEqual({
    login: { password: 'p@ss/${region}' },
    env: [{ name: 'OTHER' }, { name: 'REGION', value: 'eu' }],
    port: 5432,
    tags: { 'a.b': 'id-a' },
  });
  expect(secrets).toMatchObject([{ path: 'body.login.password' }]);
});

test('a template substitutes once, encodes on request, and is secret if an input is', async () => {
  const values = { raw: password, url: { ...password, encode: 'url' }, region, port };
  const { forProvider, secrets } = await resolve([
    { path: 'text', template: '${url} ${raw} ${region}:${port} $${region} $&', values },
  ]);
  const text = 'p%40ss%2F%24%7Bregion%7D p@ss/${region} eu:5432 ${region} $&';
  expect(forProvider.body).toEqual({ text });
  expect(secrets[0]?.texts).toEqual(expect.arrayContaining([text, 'p@ss/${region}']));
});

test('an optional target that is missing leaves the path unset, in a template too', async () => {
  const none = { resourceRef: { name: 'none', policy: { resolution: 'Optional' } } };
  const { forProvider } = await resolve([
    { path: 'a', ...none },
    { path: 'b', template: 'x${none}', values: { none } },
  ]);
  expect(forProvider.body).toEqual({});
});

test("a fingerprint follows the value and the Secret's UID, and nothing else", async () => {
  const print = async (secret: DataObject) =>
    (await resolve([{ path: 'a', ...password }], {}, secret)).secrets[0]?.fingerprint;
  const first = await print(secretOf('one'));
  expect(await print(secretOf('one', { resourceVersion: '2' }))).toBe(first);
  expect(await print(secretOf('two'))).not.toBe(first);
  expect(await print(secretOf('one', { uid: 'another' }))).not.toBe(first);
});

test('a Secret in another namespace is out of reach', async () => {
  const entry = { path: 'a', secretKeyRef: { ...password.secretKeyRef, namespace: 'other' } };
  await expect(resolve([entry], {}, secretOf('x', { namespace: 'other' }))).rejects.toThrow(
    'Secret default/db does not exist',
  );
});

test.each([
  [{ secretKeyRef: { name: 'db', key: 'constructor' } }, 'Secret default/db has no key "constructor"'],
  [{ secretKeyRef: { name: 'db', key: 'empty' } }, 'the key "empty" of Secret default/db is empty'],
  [{ secretKeyRef: { name: 'db', key: 'binary' } }, 'the key "binary" of Secret default/db is not text'],
  [{ configMapKeyRef: { name: 'none', key: 'k' } }, 'ConfigMap default/none does not exist'],
  [{ template: '${typo}', values: { password } }, 'the template uses ${typo}, which is not in values'],
  [{ path: 'a..b', ...password }, 'the path "a..b" is malformed'],
  [{ path: 'size.a', ...password }, 'cannot set body.size.a: body.size is not an object'],
])('%j is refused with its place and its reason', async (entry, message) => {
  await expect(resolve([{ path: 'a', ...entry }], { size: 1 })).rejects.toThrow(
    `cannot resolve references: spec.valuesFrom[0]: ${message}`,
  );
});
