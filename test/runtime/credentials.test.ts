import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ObjectName } from '../../src/kube/objects.js';
import type { KubeApi } from '../../src/runtime/cluster.js';
import type { Credentials } from '../../src/runtime/configs/config.js';
import { readCredentials } from '../../src/runtime/configs/credentials.js';
import { temporaryFolder } from '../kube/support/server.js';
import { manifest } from './support/kinds.js';

const kube = {
  get: async (_: unknown, { namespace, name }: ObjectName) =>
    name === 'cloud' ? { data: { key: btoa(`from ${namespace}`) } } : undefined,
} as KubeApi;
const secretRef = { namespace: 'system', name: 'cloud', key: 'key' };
const fs = { path: fileURLToPath(import.meta.url) };
const env = { name: 'RUNTIME_TEST_CREDENTIALS' };
process.env[env.name] = 'from the pod';

function read(credentials: Credentials, namespace?: string, trusted = namespace === undefined) {
  const config = { ...manifest({ metadata: { namespace } }), spec: { credentials } };
  return readCredentials(kube, config, trusted);
}

test('a cluster config reads each source', async () => {
  expect(await read({ source: 'Secret', secretRef })).toBe('from system');
  expect(await read({ source: 'Environment', env })).toBe('from the pod');
  expect(await read({ source: 'Filesystem', fs })).toBe(await readFile(fs.path, 'utf8'));
  expect(await read({ source: 'None' })).toBe('');
});

test("a connection Secret gives all its keys, from a namespaced config's own namespace", async () => {
  const credentials = { source: 'ConnectionSecret', connectionSecretRef: secretRef };
  expect(await read(credentials, 'tenant')).toBe('{"key":"from tenant"}');
  await expect(read({ source: 'ConnectionSecret', secretRef })).rejects.toThrow(
    'needs credentials.connectionSecretRef',
  );
});

test.each([
  ['UTF-8', Buffer.from('\uFEFFtökén')],
  ['UTF-16, as Windows PowerShell does', Buffer.from('\uFEFFtökén', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\uFEFFtökén', 'utf16le').swap16()],
])('credentials that were saved with a byte-order mark in %s are plain text', async (_case, bytes) => {
  const path = join(temporaryFolder(), 'credentials');
  await writeFile(path, bytes);
  expect(await read({ source: 'Filesystem', fs: { path } })).toBe('tökén');
  const holding = { get: async () => ({ data: { key: bytes.toString('base64') } }) } as unknown as KubeApi;
  const config = { ...manifest(), spec: { credentials: { source: 'Secret', secretRef } } };
  expect(await readCredentials(holding, config, true)).toBe('tökén');
});

test('a pipe that nobody writes to is not waited for', async () => {
  const path = join(temporaryFolder(), 'pipe');
  execFileSync('mkfifo', [path]);
  expect(await read({ source: 'Filesystem', fs: { path } })).toBe('');
});

test("a namespaced config reads its own namespace's Secret, whatever it says and even if trusted", async () => {
  expect(await read({ source: 'Secret', secretRef }, 'shop')).toBe('from shop');
  expect(await read({ source: 'Secret', secretRef }, 'shop', true)).toBe('from shop');
});

test.each(['Environment', 'Filesystem'])(
  'a namespaced config may use the source %s only if trusted',
  async (source) => {
    await expect(read({ source, env, fs }, 'shop')).rejects.toThrow('is for a ClusterProviderConfig only');
    expect(await read({ source, env, fs }, 'shop', true)).toContain('from the pod');
  },
);

test.each([
  [{ source: 'Secret' }, 'needs credentials.secretRef'],
  [{ source: 'Secret', secretRef: { name: 'cloud', key: 'key' } }, 'with a namespace'],
  [
    { source: 'Secret', secretRef: { ...secretRef, name: 'none' } },
    'the credentials Secret system/none does not exist',
  ],
  [{ source: 'Secret', secretRef: { ...secretRef, key: 'none' } }, 'has no key "none"'],
  [{ source: 'Environment', env: { name: 'RUNTIME_TEST_UNSET' } }, 'needs credentials.env.name'],
  [{ source: 'Filesystem' }, 'needs credentials.fs.path'],
  [{ source: 'InjectedIdentity' }, 'holds nothing to read'],
])('%j says what is missing', async (credentials, message) => {
  await expect(read(credentials)).rejects.toThrow(message);
});
