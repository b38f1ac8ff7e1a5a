/** One unary gRPC call on a Unix socket. With a library for that, every provider would have to install and bundle it. */
import { once } from 'node:events';
import { connect as startSession, type IncomingHttpHeaders } from 'node:http2';
import { connect, type Socket } from 'node:net';
import { finished } from 'node:stream/promises';
import { sleep } from '../../time.js';

const RECONNECT_MS = 250;

/** Resolves once the server has taken the message. It is never sent twice. */
export async function callUnary(path: string, method: string, message: Buffer, signal: AbortSignal): Promise<void> {
  const socket = await connectWhenReady(path, signal);
  const session = startSession('http://localhost', { createConnection: () => socket });
  try {
    const headers = { ':method': 'POST', ':path': method, 'content-type': 'application/grpc', te: 'trailers' };
    const stream = session.request(headers, { signal });
    session.on('error', (error: Error) => stream.destroy(error));
    // A call that fails at once has its status in the headers, and any other in the trailers.
    const answer: IncomingHttpHeaders = {};
    for (const event of ['response', 'trailers'])
      stream.on(event, (fields: IncomingHttpHeaders) => Object.assign(answer, fields));
    const prefix = Buffer.alloc(5);
    prefix.writeUInt32BE(message.length, 1);
    await finished(stream.end(Buffer.concat([prefix, message])).resume());
    const { 'grpc-status': status = 'none', 'grpc-message': reason = '' } = answer;
    if (status !== '0')
      throw new Error(`the service answered with the gRPC status ${String(status)} ${String(reason)}`);
  } finally {
    session.destroy();
  }
}

/** A sidecar may start later than the provider, or be restarting. */
async function connectWhenReady(path: string, signal: AbortSignal): Promise<Socket> {
  for (;;) {
    const socket = connect({ path });
    try {
      await once(socket, 'connect');
      return socket;
    } catch (error) {
      await sleep(RECONNECT_MS, signal);
      if (signal.aborted) throw error;
    }
  }
}
