import type { IncomingMessage, ServerResponse } from 'node:http';
import { Agent, request as send } from 'node:https';
import { pipeline } from 'node:stream';
import { defer } from './cleanup.js';
import { type Listener, serveTls } from './server.js';

export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly query: URLSearchParams;
  readonly isWatch: boolean;
  /** Passes the request on. With `hold`, the server answers at once but the client hears only when that resolves. */
  readonly forward: (hold?: () => Promise<void>) => void;
}

/** Stands between a client and a real API server, and fails in the ways that a network does. */
export interface FaultyProxy extends Listener {
  readonly url: string;
  readonly seen: readonly Exchange[];
  /** Decides the fate of each new request. One that it neither forwards nor answers hangs. */
  handle: (exchange: Exchange) => void;
  /** Forwards everything again. */
  heal(): void;
  openWatches(): number;
  /** Leaves the open watches open, but lets nothing more through them. */
  stallWatches(): void;
  resetWatches(): void;
}

export async function startProxy(upstream: { server: string; ca: string }): Promise<FaultyProxy> {
  const agent = new Agent({ ca: upstream.ca, keepAlive: true });
  defer(() => agent.destroy());
  const seen: Exchange[] = [];
  const watches = new Map<ServerResponse, IncomingMessage>();

  const server = await serveTls((request, response) => {
    const url = new URL(request.url ?? '', upstream.server);
    const isWatch = url.searchParams.has('watch');
    const forward = (hold?: () => Promise<void>): void => {
      const outgoing = send(url, { agent, method: request.method, headers: { ...request.headers, host: url.host } });
      const relay = async (answer: IncomingMessage): Promise<void> => {
        await hold?.();
        if (response.destroyed) return;
        if (isWatch) watches.set(response, answer);
        response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
        answer.on('error', () => response.destroy()).pipe(response);
      };
      outgoing.on('response', (answer) => void relay(answer)).on('error', () => response.destroy());
      response.on('close', () => {
        watches.delete(response);
        if (!response.writableFinished) outgoing.destroy();
      });
      pipeline(request, outgoing, () => {});
    };
    const exchange = { request, response, query: url.searchParams, isWatch, forward };
    seen.push(exchange);
    proxy.handle(exchange);
  });

  const pass = ({ forward }: Exchange): void => forward();
  const proxy: FaultyProxy = {
    ...server,
    seen,
    handle: pass,
    heal: () => (proxy.handle = pass),
    openWatches: () => watches.size,
    stallWatches: () => watches.forEach((answer) => answer.unpipe()),
    resetWatches: () => {
      for (const response of watches.keys()) response.destroy();
      watches.clear();
    },
  };
  return proxy;
}
