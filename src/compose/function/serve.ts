import { once } from 'node:events';
import type { AddressInfo, Server as Listener } from 'node:net';
import {
  FunctionRunnerServiceService,
  type RunFunctionRequest,
  type RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { Server, ServerCredentials, setLogger, type handleUnaryCall } from '@grpc/grpc-js';
import type { Logger } from 'pino';
import { getAt } from '../../json/access.js';
import { parseAddress } from '../../kube/endpoints.js';
import { messageOf } from '../../kube/errors.js';
import { createLog } from '../../runtime/library/command/log.js';
import { untilSignalled } from '../../runtime/library/command/signals.js';
import type { Modules } from '../modules/module.js';
import type { FunctionFlags } from './flags.js';
import { createListener } from './listener.js';
import { respond, type Step } from './respond.js';

/** A request holds every resource of the App, with its status, which outgrows gRPC's usual 4 MiB. */
const MAX_REQUEST_BYTES = 64 * 2 ** 20;

/** How long a caller that has stalled may hold up the end. */
const GRACE_MS = 5000;

/** Answers Crossplane's calls until a signal ends it. */
export async function serveFunction(flags: FunctionFlags, modules: Modules, step: Step): Promise<void> {
  const ended = once(untilSignalled(), 'abort');
  const log = createLog(flags);
  setLogger({ error: (...words: unknown[]) => log.debug(words.join(' ')) });

  const server = new Server({ 'grpc.max_receive_message_length': MAX_REQUEST_BYTES });
  server.addService(FunctionRunnerServiceService, { runFunction: handler(modules, step, log) });
  // gRPC's own TLS has no way to accept Crossplane's certificate, so it gets connections that are already open.
  const injector = server.createConnectionInjector(ServerCredentials.createInsecure());
  const listener = createListener(flags, (client) => injector.injectConnection(client));
  const port = await listen(listener, flags.address);
  log.info({ port, tls: !flags.insecure, types: [...modules.keys()].sort() }, 'serving');

  await ended;
  listener.close();
  const timer = setTimeout(() => server.forceShutdown(), GRACE_MS);
  await new Promise((resolve) => server.tryShutdown(resolve));
  clearTimeout(timer);
}

function handler(modules: Modules, step: Step, log: Logger): handleUnaryCall<RunFunctionRequest, RunFunctionResponse> {
  return ({ request }, reply) => {
    const response = respond(request, modules, step);
    // No more of the request than this: it holds connection details.
    const [namespace, name] = ['namespace', 'name'].map((field) =>
      getAt(request.observed?.composite?.resource, ['metadata', field]),
    );
    const [failure] = response.results;
    if (failure) log.warn({ namespace, name, reason: failure.reason, error: failure.message }, 'cannot compose');
    else log.debug({ namespace, name, resources: Object.keys(response.desired?.resources ?? {}).length }, 'composed');
    reply(null, response);
  };
}

async function listen(listener: Listener, address: string): Promise<number> {
  const cannot = (why: string): Error => new Error(`cannot listen on ${JSON.stringify(address)}: ${why}`);
  const target = await Promise.resolve(address)
    .then(parseAddress)
    .catch(() => undefined);
  if (target === undefined) throw cannot('write --address as host:port, such as ":9443" or "127.0.0.1:9443"');
  await once(listener.listen(target), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw cannot(error.code === 'EADDRINUSE' ? 'it is in use; choose another --address' : messageOf(error));
  });
  return (listener.address() as AddressInfo).port;
}
