/**
 * The emulator serves, and is certified for, 127.0.0.1 alone. Two relays bring it to the same address inside a pod:
 * one here that listens on kind's network, and one in a sidecar that listens on the pod's loopback.
 */
import { startDaemon } from '../../src/testing/control-plane/daemon.js';
import { eventually } from '../support/eventually.js';

/** Its arguments are the host and port to listen on, and those to connect to. It prints the port that it got. */
const RELAY = `
const net = require('node:net');
const [host, port, toHost, toPort] = process.argv.slice(1);
const server = net.createServer((near) => {
  const far = net.connect(Number(toPort), toHost);
  for (const [from, to] of [[near, far], [far, near]]) from.on('error', () => to.destroy()).pipe(to);
});
server.listen(Number(port), host, () => process.stdout.write(server.address().port + '\\n'));
process.on('SIGTERM', () => process.exit());
`;

type Address = readonly [host: string, port: string];

const relayArgs = (from: Address, to: Address) => ['--eval', RELAY, ...from, ...to];

/** `gateway` is this machine's address on kind's network. */
export async function relayToPods(url: string, gateway: string, folder: string) {
  const { hostname, port } = new URL(url);
  const args = relayArgs([gateway, '0'], [hostname, port]);
  const relay = startDaemon(process.execPath, args, folder, { name: 'relay' });
  await eventually(() => {
    if (!relay.lastLogLines() && !relay.ending()) throw new Error('The relay has not started.');
  });
  const said = relay.lastLogLines();
  if (!/^\d+$/.test(said)) {
    await relay.stop();
    throw new Error(`Cannot listen on ${gateway}. This test needs Docker's own network, as on Linux.\n${said}`);
  }
  const sidecar = {
    name: 'emulator',
    image: 'docker.io/library/node:24-slim',
    command: ['node', ...relayArgs([hostname, port], [gateway, said])],
  };
  return { sidecar, stop: () => relay.stop() };
}
