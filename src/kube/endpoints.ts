import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Registry } from 'prom-client';
import { messageOf } from './errors.js';

export interface EndpointOptions {
  /** Where to serve `/metrics`, in Go's form: `:8080`, `127.0.0.1:0` or `[::1]:80`. `0` turns it off. */
  readonly metricsAddress: string;
  /** Where to serve `/healthz` and `/readyz`, in the same form. It may be the same address. */
  readonly healthAddress: string;
  readonly registry: Registry;
  ready(): boolean;
}

export interface Endpoints {
  /** An origin such as `http://127.0.0.1:8080`, to which the caller adds the path. */
  readonly metricsUrl?: string;
  readonly healthUrl?: string;
  close(): Promise<void>;
}

export interface ListenAddress {
  /** Undefined for every interface. */
  readonly host: string | undefined;
  readonly port: number;
}

interface Reply {
  readonly status: number;
  readonly body: string;
  readonly contentType?: string;
}

type Routes = ReadonlyMap<string, () => Reply | Promise<Reply>>;

export async function serveEndpoints(options: EndpointOptions): Promise<Endpoints> {
  const { metricsAddress, healthAddress, registry } = options;
  const metrics: Routes = new Map([
    ['/metrics', async () => ({ status: 200, body: await registry.metrics(), contentType: registry.contentType })],
  ]);
  const health: Routes = new Map([
    ['/healthz', () => ({ status: 200, body: 'ok\n' })],
    ['/readyz', () => (options.ready() ? { status: 200, body: 'ok\n' } : { status: 503, body: 'not ready\n' })],
  ]);

  const servers: Server[] = [];
  const close = async (): Promise<void> => {
    await Promise.all(servers.splice(0).map(stop));
  };
  const serve = async (purpose: string, address: string, routes: Routes): Promise<string | undefined> => {
    try {
      const parsed = parseAddress(address);
      if (!parsed) return undefined;
      const server = await listen(parsed, routes);
      servers.push(server);
      return originOf(server.address() as AddressInfo);
    } catch (error) {
      await close();
      const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
      const why = busy ? 'it is in use; choose another, or "0" to turn this off' : messageOf(error);
      throw new Error(`cannot serve ${purpose} on the address "${address}": ${why}`, { cause: error });
    }
  };

  if (metricsAddress === healthAddress) {
    const url = await serve('metrics and health probes', metricsAddress, new Map([...metrics, ...health]));
    return { metricsUrl: url, healthUrl: url, close };
  }
  const metricsUrl = await serve('metrics', metricsAddress, metrics);
  const healthUrl = await serve('health probes', healthAddress, health);
  return { metricsUrl, healthUrl, close };
}

/** Returns undefined for `0`, which means "do not listen". */
export function parseAddress(address: string): ListenAddress | undefined {
  if (address === '0') return undefined;
  const [, ipv6, host, port] = /^(?:\[([^\]]+)\]|([^:[\]/\s]*)):(\d{1,5})$/.exec(address) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw new Error('write it as host:port, such as ":8080" or "127.0.0.1:8080", or "0" to turn this off');
  }
  return { host: ipv6 ?? (host || undefined), port: Number(port) };
}

async function listen(address: ListenAddress, routes: Routes): Promise<Server> {
  const server = createServer((request, response) => void respond(routes, request.url ?? '', response));
  await once(server.listen(address), 'listening');
  return server;
}

async function respond(routes: Routes, url: string, response: ServerResponse): Promise<void> {
  const [path = ''] = url.split('?');
  let reply: Reply;
  try {
    reply = (await routes.get(path)?.()) ?? {
      status: 404,
      body: `not found; try ${[...routes.keys()].join(' or ')}\n`,
    };
  } catch (error) {
    reply = { status: 500, body: `${messageOf(error)}\n` };
  }
  response.writeHead(reply.status, { 'content-type': reply.contentType ?? 'text/plain; charset=utf-8' });
  response.end(reply.body);
}

async function stop(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  server.closeAllConnections();
  await closed;
}

function originOf({ address, port }: AddressInfo): string {
  const host = address === '::' || address === '0.0.0.0' ? '127.0.0.1' : address;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}
