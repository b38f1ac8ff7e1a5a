import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import { Counter, Registry } from 'prom-client';
import { type EndpointOptions, type Endpoints, parseAddress, serveEndpoints } from '../../src/kube/endpoints.js';
import { defer } from './support/cleanup.js';
import { listen } from './support/server.js';

const ANY_PORT = '127.0.0.1:0';

async function serve(options: Partial<EndpointOptions>): Promise<Endpoints> {
  const defaults = { metricsAddress: '0', healthAddress: '0', registry: new Registry(), ready: () => true };
  const endpoints = await serveEndpoints({ ...defaults, ...options });
  defer(() => endpoints.close());
  return endpoints;
}

async function read(url: string): Promise<[number, string]> {
  const response = await fetch(url);
  return [response.status, await response.text()];
}

test('metrics are served, and nothing else is', async () => {
  const registry = new Registry();
  new Counter({ name: 'passes_total', help: 'Passes.', registers: [registry] }).inc(3);
  const { metricsUrl, healthUrl } = await serve({ metricsAddress: ANY_PORT, registry });
  expect(await read(`${metricsUrl}/metrics`)).toEqual([200, expect.stringContaining('passes_total 3')]);
  expect(await read(`${metricsUrl}/healthz`)).toEqual([404, 'not found; try /metrics\n']);
  expect(healthUrl).toBeUndefined();
});

test('the process is healthy from the start, and ready when it says so', async () => {
  let ready = false;
  const { healthUrl } = await serve({ healthAddress: ANY_PORT, ready: () => ready });
  expect(await read(`${healthUrl}/healthz`)).toEqual([200, 'ok\n']);
  expect(await read(`${healthUrl}/readyz`)).toEqual([503, 'not ready\n']);
  ready = true;
  expect(await read(`${healthUrl}/readyz?verbose`)).toEqual([200, 'ok\n']);
});

test('one address can serve both, and a collector that throws costs only its scrape', async () => {
  const registry = new Registry();
  const collect = (): never => {
    throw new Error('boom');
  };
  registry.registerMetric(new Counter({ name: 'broken', help: 'Throws.', registers: [], collect }));
  const { metricsUrl } = await serve({ metricsAddress: ANY_PORT, healthAddress: ANY_PORT, registry });
  expect(await read(`${metricsUrl}/metrics`)).toEqual([500, 'boom\n']);
  expect(await read(`${metricsUrl}/healthz`)).toEqual([200, 'ok\n']);
});

test('closing does not wait for a client that keeps its connection', async () => {
  const endpoints = await serve({ healthAddress: ANY_PORT });
  await read(`${endpoints.healthUrl}/healthz`);
  await endpoints.close();
  await expect(read(`${endpoints.healthUrl}/healthz`)).rejects.toThrow('fetch failed');
});

test('a busy address is named, and the other one is given back', async () => {
  const busy = `127.0.0.1:${(await listen(createServer())).port}`;
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const free = `127.0.0.1:${(probe.address() as AddressInfo).port}`;
  await once(probe.close(), 'close');

  await expect(serve({ metricsAddress: free, healthAddress: busy })).rejects.toThrow(
    `cannot serve health probes on the address "${busy}": it is in use`,
  );
  expect(await serve({ metricsAddress: free })).toMatchObject({ metricsUrl: `http://${free}` });
});

test.each([
  [':8080', { host: undefined, port: 8080 }],
  ['localhost:0', { host: 'localhost', port: 0 }],
  ['[::1]:80', { host: '::1', port: 80 }],
  ['0', undefined],
])('the address %s is understood', (address, expected) => {
  expect(parseAddress(address)).toEqual(expected);
});

test.each(['', '8080', '127.0.0.1', '127.0.0.1:65536', '::1:80', 'http://127.0.0.1:80'])(
  'the address %j is refused with an example',
  async (metricsAddress) => {
    await expect(serve({ metricsAddress })).rejects.toThrow(`"${metricsAddress}": write it as host:port, such as`);
  },
);
