import { chmodSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { ArmClient } from '../../../src/azure/http/client.js';
import { patiently } from '../../../src/azure/http/patiently.js';
import { azAccount } from '../../../src/provider/az.js';
import { defer } from '../../kube/support/cleanup.js';
import { certificate, reply, serveTls, serveTunnel, temporaryFolder } from '../../kube/support/server.js';

const { signal } = new AbortController();
const group = { id: '/subscriptions/s/resourceGroups/g', apiVersion: '2021-04-01' };
type Answer = (response: ServerResponse) => void;
const silence: Answer = () => {};

/** Entra and ARM on one port. A test changes `answers` to make either misbehave. */
async function setUp({ behindProxy = false } = {}) {
  const seen = { token: 0, arm: 0 };
  const answers: Record<keyof typeof seen, Answer> = {
    token: (response) =>
      reply(response, 200, { access_token: `t${seen.token}`, expires_in: 3600, token_type: 'Bearer' }),
    arm: (response) => reply(response, 200, { name: response.req.headers.authorization?.toUpperCase() }),
  };
  const server = await serveTls(({ url = '' }, response) => {
    const at = `${server.url}/tenant/oauth2/v2.0`;
    const metadata = {
      token_endpoint: `${at}/token`,
      authorization_endpoint: `${at}/authorize`,
      issuer: `${server.url}/tenant/v2.0`,
      jwks_uri: at,
    };
    if (url.includes('openid-configuration')) return reply(response, 200, metadata);
    const service = url.includes('/token') ? 'token' : 'arm';
    seen[service]++;
    answers[service](response);
  });
  const tunnel = behindProxy ? await serveTunnel(server.port) : undefined;
  if (tunnel) {
    const before = { ...process.env };
    Object.assign(process.env, { HTTPS_PROXY: tunnel.url });
    defer(() => (process.env = before));
  }
  const cloud = { resourceManager: server.url, authority: server.url, audience: server.url, ca: certificate.cert };
  const arm = ArmClient.connect(
    { method: 'secret', tenantId: 'tenant', clientId: 'c', clientSecret: 'hunter2' },
    cloud,
  );
  const read = async (until = signal) => (await arm.get(group, until))?.body.name;
  return { arm, seen, answers, usual: { ...answers }, server, tunnel, read };
}

/** Takes over `setTimeout` and `Date`, and leaves sockets alone. */
function stopTheClock(): void {
  jest.useFakeTimers({
    doNotFake: ['nextTick', 'setImmediate', 'clearImmediate', 'queueMicrotask', 'performance', 'hrtime'],
  });
}
async function until(holds: () => boolean): Promise<void> {
  while (!holds()) await new Promise(setImmediate);
}
afterEach(() => void jest.useRealTimers());

describe('a wait ends', () => {
  test('when Entra never answers, and the identity works again afterwards', async () => {
    const { seen, answers, usual, server, read } = await setUp();
    stopTheClock();
    answers.token = silence;
    const outcome = read().catch((error) => error);
    await until(() => seen.token === 1);
    jest.advanceTimersByTime(30_000);
    expect(await outcome).toMatchObject({
      refused: true,
      message: expect.stringMatching(/timed out after 30 s.*network/),
    });
    await until(() => server.sockets.size === 0);

    answers.token = usual.token;
    jest.advanceTimersByTime(1000);
    expect(await read()).toBe('BEARER T2');
  });

  test('for a caller that gives up during a sign-in, while the others carry on', async () => {
    const { seen, answers, usual, read } = await setUp();
    const patience = new AbortController();
    let held: ServerResponse | undefined;
    answers.token = (response) => (held = response);
    const [first, second] = [read(patience.signal).catch((error) => error), read()];
    await until(() => seen.token === 1);
    patience.abort(new Error('time is up'));
    expect(await first).toMatchObject({ refused: true, message: expect.stringContaining('time is up') });
    usual.token(held!);
    expect(await second).toBe('BEARER T1');
  });

  test.each<[string, Answer]>([
    ['never answers', silence],
    ['stops partway through its answer', (response) => void response.writeHead(200).write('{')],
  ])('when ARM %s, though the caller has no limit', async (_case, answer) => {
    const { seen, answers, read } = await setUp();
    stopTheClock();
    answers.arm = answer;
    const outcome = read().catch((error) => error);
    await until(() => seen.arm === 1);
    jest.advanceTimersByTime(120_000);
    expect(await outcome).toMatchObject({
      class: 'retry',
      refused: false,
      message: expect.stringContaining('after 120 s'),
    });
  });

  test("when a command's list has no last page", async () => {
    const { arm, seen, answers } = await setUp();
    stopTheClock();
    answers.arm = (response) => reply(response, 200, { value: [], nextLink: response.req.url });
    const list = (limited: AbortSignal) => Array.fromAsync(arm.listContents(group.id, limited));
    const outcome = patiently(undefined, list).catch((error) => error);
    await until(() => seen.arm > 2);
    jest.advanceTimersByTime(600_000);
    expect((await outcome).message).toContain('the read timed out after 600 s');
  });

  test('when the Azure CLI hangs, and ignores being asked to stop', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'az'), `#!/bin/sh\ntrap '' TERM\nread never\n`);
    chmodSync(join(folder, 'az'), 0o755);
    const outcome = azAccount(undefined, { PATH: folder }, 300).catch((error) => error);
    expect((await outcome).message).toContain('the Azure CLI gave no answer in 0.3 s');
  });
});

describe('a failed sign-in', () => {
  const throttled: Answer = (response) => response.writeHead(429, { 'retry-after': '60' }).end('{}');

  test('leaves the old token in use until it expires, and is not repeated before Retry-After', async () => {
    const { seen, answers, usual, read } = await setUp();
    stopTheClock();
    await read();
    answers.token = throttled;
    jest.setSystemTime(Date.now() + 3570_000);
    for (let calls = 0; calls < 20; calls++) expect(await read()).toBe('BEARER T1');
    await until(() => seen.token === 2);

    jest.setSystemTime(Date.now() + 40_000);
    const error = await read().catch((thrown) => thrown);
    expect(error).toMatchObject({ requeueAfterSeconds: 60, message: expect.stringContaining('answered HTTP 429') });
    expect(error.message).not.toContain('credentials');
    expect(seen.token).toBe(2);

    answers.token = usual.token;
    jest.setSystemTime(Date.now() + 60_000);
    expect(await read()).toBe('BEARER T3');
  });

  test('with refused credentials is shared by the calls that follow', async () => {
    const { seen, answers, read } = await setUp();
    stopTheClock();
    answers.token = (response) => reply(response, 401, { error: 'invalid_client', error_description: 'AADSTS7000222' });
    for (let calls = 0; calls < 20; calls++) await expect(read()).rejects.toThrow(/its credentials.*AADSTS7000222/);
    expect(seen.token).toBe(1);
  });
});

test("the cloud's own certificate authority is trusted behind a proxy, for Entra and for ARM", async () => {
  const { tunnel, read } = await setUp({ behindProxy: true });
  expect(await read()).toBe('BEARER T1');
  expect(tunnel?.targets.length).toBeGreaterThanOrEqual(2);
});
