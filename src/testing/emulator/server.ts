import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { createLoopbackCertificate, type Certificate } from '../certificate.js';
import { toCall, type Call, type Outcome, type Reply } from './http.js';

export interface Server {
  readonly url: string;
  readonly ca: string;
  close(): Promise<void>;
}

/** One for the process, since making it takes longer than most tests do. */
let shared: Certificate | undefined;

/** Serves HTTPS on a free loopback port. `answer` is synchronous, so each call takes effect atomically. */
export async function listen(answer: (call: Call) => Outcome): Promise<Server> {
  const certificate = (shared ??= createLoopbackCertificate('ARM emulator'));
  // An idle connection that the server closes races with the client's next request: a fault that no test asked for.
  const server = createServer({ ...certificate, keepAliveTimeout: 0 });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;

  // `closeAllConnections` misses a socket that is still in its TLS handshake, and closing would then wait for it.
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });

  server.on('request', (request, response) => {
    read(url, request)
      .then((call) => deliver(answer(call), response))
      .catch((error: unknown) => deliver(breakdown(error), response));
  });

  return {
    url,
    ca: certificate.cert,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        for (const socket of sockets) socket.destroy();
      }),
  };
}

async function read(origin: string, request: IncomingMessage): Promise<Call> {
  const headers = Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
  return toCall(origin, request.method ?? 'GET', request.url ?? '/', headers, await text(request));
}

function deliver(outcome: Outcome, response: ServerResponse): void {
  if (outcome === 'hang') return;
  if (outcome === 'drop') return void response.destroy();

  const { status, headers = {}, body } = outcome;
  response.statusCode = status;
  if (body !== undefined) {
    response.setHeader('content-type', `${typeof body === 'string' ? 'text/html' : 'application/json'}; charset=utf-8`);
  }
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

function breakdown(error: unknown): Reply {
  return { status: 500, body: { error: { code: 'EmulatorError', message: String(error) } } };
}
