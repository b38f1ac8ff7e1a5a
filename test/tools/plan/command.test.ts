import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createCredential } from '../../../src/azure/http/identity/credentials.js';
import { signIn } from '../../../src/provider/sign-in.js';
import { createLoopbackCertificate } from '../../../src/testing/certificate.js';
import { startEmulator, type Emulator } from '../../../src/testing/emulator/index.js';
import { location, object } from './support.js';

let azure: Emulator;
let folder: string;
/** Names the emulator, and no identity. PATH has only what a test puts there. */
let base: Record<string, string>;
let application: Record<string, string>;

beforeAll(async () => {
  azure = await startEmulator({ throttle: false });
  folder = await mkdtemp(join(tmpdir(), 'plan-'));
  const { tenantId, clientId, subscriptionId } = azure.credentials;
  const group = (name: string, spec = {}) =>
    JSON.stringify(object('resources/ResourceGroup', name, { location }, spec));
  azure.put(`/subscriptions/${subscriptionId}/resourceGroups/old`, { location });
  await writeFile(join(folder, 'new.json'), group('new'));
  await writeFile(join(folder, 'old.json'), group('old', { managementPolicies: ['Observe'] }));
  await writeFile(join(folder, 'ca.pem'), azure.ca);
  base = {
    PATH: folder,
    HOME: folder,
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE ?? join(folder, 'cache'),
    NODE_EXTRA_CA_CERTS: join(folder, 'ca.pem'),
    AZURE_AUTHORITY_HOST: azure.url,
    AZURE_RESOURCE_MANAGER_ENDPOINT: azure.url,
  };
  application = {
    ...base,
    AZURE_TENANT_ID: tenantId,
    AZURE_CLIENT_ID: clientId,
    AZURE_SUBSCRIPTION_ID: subscriptionId,
  };
});
afterAll(() => Promise.all([azure.close(), rm(folder, { recursive: true })]));

const withSecret = () => ({ ...application, AZURE_CLIENT_SECRET: azure.credentials.clientSecret });

function armature(env: Record<string, string>, ...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((done) =>
    execFile(
      process.execPath,
      [resolve('dist/cli/main.js'), 'plan', ...args],
      { env, cwd: folder },
      (error, stdout, stderr) => done({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** A folder with a stand-in for the Azure CLI, which logs its arguments. */
async function standInAz(name: string, script: string) {
  const bin = join(folder, name);
  await mkdir(bin);
  await writeFile(join(bin, 'az'), `#!/bin/sh\necho "$@" >> '${bin}/log'\n${script}\n`, { mode: 0o755 });
  return bin;
}
const account = () =>
  JSON.stringify({
    id: azure.credentials.subscriptionId,
    environmentName: 'AzureCloud',
    user: { name: 'me@example.org' },
  });

test('prints the plan, exits with 2 on request, and opens no kubeconfig unasked', async () => {
  const env = { ...withSecret(), KUBECONFIG: join(folder, 'ca.pem') };
  expect(await armature(env, 'new.json', 'old.json', '--detailed-exitcode')).toEqual({
    code: 2,
    stdout: [
      '+ create ResourceGroup default/new',
      `    /subscriptions/${azure.credentials.subscriptionId}/resourceGroups/new`,
      '    + location: "westeurope"',
      '',
      'Plan: 1 to create, 1 unchanged.\n',
    ].join('\n'),
    stderr: `Reading Azure as application ${azure.credentials.clientId}\n`,
  });
});

test('names in every format what it could not plan, and does not then say that nothing changes', async () => {
  const other = (apiVersion: string, kind: string) =>
    JSON.stringify({ apiVersion, kind, metadata: { name: 'orders' } });
  await writeFile(
    join(folder, 'others.json'),
    [other('example.org/v1', 'Database'), other('v1', 'Secret')].join('\n---\n'),
  );
  const plan = async (format: string) => (await armature(withSecret(), 'old.json', 'others.json', '-o', format)).stdout;
  const [summary, named] = [
    'Plan: 1 unchanged, 1 not planned.',
    'Not planned, as they belong to other APIs: Database orders.',
  ];
  expect(await plan('text')).toBe(`${summary}\n${named}\n`);
  expect(await plan('markdown')).toBe(`**${summary}**\n\n\`\`\`diff\n# ${named}\n\`\`\`\n`);
  expect(JSON.parse(await plan('json')).skipped).toEqual([
    { apiVersion: 'example.org/v1', kind: 'Database', name: 'orders' },
  ]);
});

test('signs in by a federated token, and exits with 0 where nothing would change', async () => {
  azure.addPrincipal({ clientId: 'pipeline', federatedToken: 'a.b.c' });
  await writeFile(join(folder, 'token'), 'a.b.c');
  const env = { ...application, AZURE_CLIENT_ID: 'pipeline', AZURE_FEDERATED_TOKEN_FILE: join(folder, 'token') };
  const { code, stdout } = await armature(env, 'old.json', '--detailed-exitcode', '-o', 'json');
  expect([code, JSON.parse(stdout).summary.none, azure.requests.at(-1)?.clientId]).toEqual([0, 1, 'pipeline']);
});

test('signs in by a certificate, and exits with 1 where a resource cannot be read', async () => {
  const { cert, key } = createLoopbackCertificate('plan');
  azure.addPrincipal({ clientId: 'certified', certificate: cert });
  azure.deny({ action: '*/read', clientId: 'certified' });
  await writeFile(join(folder, 'client.pem'), cert + key);
  const env = { ...application, AZURE_CLIENT_ID: 'certified', AZURE_CLIENT_CERTIFICATE_PATH: 'client.pem' };
  const { code, stdout } = await armature(env, 'old.json', '--detailed-exitcode', '-o', 'markdown');
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^\*\*Plan: 1 not read\.\*\*\n.*AuthorizationFailed/s)]);
});

test('takes the token and the subscription of az login', async () => {
  const cloud = { resourceManager: azure.url, authority: azure.url, audience: azure.url, ca: azure.ca };
  const issued = await createCredential({ method: 'secret', ...azure.credentials }, cloud).getToken(
    `${azure.url}/.default`,
  );
  const token = JSON.stringify({ accessToken: issued?.token, expires_on: Math.floor(Date.now() / 1000) + 3600 });
  const bin = await standInAz('signed-in', `if [ "$2" = show ]; then echo '${account()}'; else echo '${token}'; fi`);
  const { code, stdout, stderr } = await armature({ ...base, PATH: bin, FORCE_COLOR: '1' }, 'new.json');
  expect([code, stderr]).toEqual([0, 'Reading Azure as me@example.org (az login)\n']);
  expect(stdout).toContain('\u001b[32m+ create ResourceGroup default/new');
  expect((await readFile(join(bin, 'log'), 'utf8')).trimEnd().split('\n')).toEqual([
    'account show --output json',
    `account get-access-token --output json --resource ${azure.url} --subscription ${azure.credentials.subscriptionId}`,
  ]);
});

test('a wrong secret is one error, and az is not tried in its place', async () => {
  const bin = await standInAz('unused', `echo '${account()}'`);
  const { code, stdout, stderr } = await armature(
    { ...application, PATH: bin, AZURE_CLIENT_SECRET: 'not-this-one' },
    'new.json',
  );
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^armature: cannot sign in to Azure as application .*Invalid client secret.*\n$/);
  await expect(readFile(join(bin, 'log'))).rejects.toThrow('ENOENT');
});

test('says what is missing before anything is sent', async () => {
  const signedOut = await standInAz('signed-out', `echo "ERROR: Please run 'az login' to setup account." >&2; exit 1`);
  const other = await standInAz('other', `echo '${account()}'`);
  const before = azure.tokenRequests.length;
  await expect(signIn({}, base)).rejects.toThrow('found no credentials for Azure; install the Azure CLI');
  await expect(signIn({}, { ...base, PATH: signedOut })).rejects.toThrow("(Please run 'az login' to setup account.)");
  await expect(signIn({}, { ...application, PATH: other })).rejects.toThrow('is signed in as me@example.org');
  await expect(signIn({}, { ...base, AZURE_CLIENT_SECRET: 'x' })).rejects.toThrow(
    'set AZURE_TENANT_ID and AZURE_CLIENT_ID',
  );
  await expect(signIn({ auth: 'workload' }, withSecret())).rejects.toThrow('set AZURE_FEDERATED_TOKEN_FILE');
  await expect(signIn({ subscription: 'mine' }, withSecret())).rejects.toThrow('"mine" is not a GUID');
  const plain = azure.url.replace('https', 'http');
  await expect(signIn({}, { ...withSecret(), AZURE_AUTHORITY_HOST: plain })).rejects.toThrow('must be an https:// URL');
  expect(azure.tokenRequests).toHaveLength(before);
});

test('--prune needs a cluster', async () => {
  expect(await armature(withSecret(), 'new.json', '--prune')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('add --cluster'),
  });
});
