/** Answers that the emulator would never give, from a server that stands in for both ARM and the token service. */
import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { ArmClient } from '../../src/azure/http/client.js';
import { ArmHttp } from '../../src/azure/http/http.js';
import { Tokens } from '../../src/azure/http/identity/tokens.js';
import { createTransport } from '../../src/azure/http/transport.js';
import { certificate, reply, serveTls } from '../kube/support/server.js';
import { eventually } from '../support/eventually.js';

const TOKEN = 'token-Marker';
const group = { id: '/subscriptions/s/resourceGroups/shop', apiVersion: '2021-04-01' };
const { signal } = new AbortController();

async function armAnswering(answer: RequestListener) {
  const server = await serveTls(answer);
  const credential = { getToken: async () => ({ token: TOKEN, expiresOnTimestamp: Date.now() + 3_600_000 }) };
  const tokens = new Tokens(() => credential, server.url);
  return { server, arm: new ArmClient(new ArmHttp(server.url, tokens, createTransport(certificate.cert))) };
}

test.each([200, 400])('an answer of %i that quotes the headers does not pass on the access token', async (status) => {
  const { arm } = await armAnswering(({ headers }, response) =>
    reply(response, status, { message: `${headers.authorization}, or ${btoa(TOKEN)}` }),
  );
  const said = await arm.get(group, signal).then(
    (live) => live?.body.message,
    ({ message }: Error) => message,
  );
  expect(said).toContain('Bearer <secret>, or <secret>');
});

test('a token service that quotes the request does not pass on the client secret', async () => {
  const { url } = await serveTls((request, response) => {
    const home = `${url}/tenant`;
    const endpoints = { token_endpoint: `${home}/token`, authorization_endpoint: home, issuer: home, jwks_uri: home };
    if (request.method === 'GET') return reply(response, 200, endpoints);
    void text(request).then((form) => reply(response, 400, { error: 'invalid_client', error_description: form }));
  });
  const identity = { method: 'secret', tenantId: 'tenant', clientId: 'app', clientSecret: 'client-Marker/1' } as const;
  const arm = ArmClient.connect(identity, {
    resourceManager: url,
    authority: url,
    audience: url,
    ca: certificate.cert,
  });
  await expect(arm.get(group, signal)).rejects.toThrow('client_secret=<secret>');
});

test.each<[string, string, RequestListener]>([
  [
    'never ends',
    'larger than 20 MiB',
    (_, response) => {
      const more = () => void response.write(Buffer.alloc(2 ** 20, ' '), (error) => error ?? more());
      more();
    },
  ],
  [
    'is small until it is unpacked',
    'larger than 20 MiB',
    (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).write(gzipSync(Buffer.alloc(2 ** 25))),
  ],
  [
    'is nested without end',
    'nested more than 128 levels deep',
    (_, response) => response.writeHead(200, { connection: 'close' }).end('['.repeat(100_000) + ']'.repeat(100_000)),
  ],
])('an answer that %s is dropped, and its write counts as unanswered', async (_, problem, answer) => {
  const { arm, server } = await armAnswering(answer);
  await expect(arm.write({ ...group, method: 'PUT', body: {} }, signal)).rejects.toMatchObject({
    message: expect.stringContaining(`Azure's answer is ${problem}`),
    refused: false,
  });
  await eventually(() => expect(server.sockets.size).toBe(0));
});

test('an answer that stops halfway ends with its pass', async () => {
  const pass = new AbortController();
  const { arm } = await armAnswering((_, response) => {
    response.writeHead(200, { 'content-encoding': 'gzip' }).write(gzipSync('{}').subarray(0, 12));
    setTimeout(() => pass.abort(new Error('time is up')), 50);
  });
  await expect(arm.get(group, pass.signal)).rejects.toThrow('the call was cut short: time is up');
});
