import { once } from 'node:events';
import { connect, createServer, type Server, type Socket } from 'node:net';

/** A port on loopback, or the path of a Unix socket, which is the same in every network namespace. */
export type Address = number | string;

const optionsFor = (address: Address): { port: number; host: string } | { path: string } =>
  typeof address === 'number' ? { host: '127.0.0.1', port: address } : { path: address };

/** Passes each connection to `from` on to `to`. It does not keep the process alive. */
export async function relay(from: Address, to: Address): Promise<Server> {
  const server = createServer({ noDelay: true }, (near) => splice(near, to));
  await once(server.listen(optionsFor(from)).unref(), 'listening');
  return server;
}

export function splice(near: Socket, to: Address): void {
  const far = connect({ ...optionsFor(to), noDelay: true });
  near.on('error', () => far.destroy()).pipe(far);
  far.on('error', () => near.destroy()).pipe(near);
}
