import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

// Below the ranges from which kernels hand out ports. A port from those could be given to any other socket on the
// machine while the API server restarts.
const FIRST = 20_000;
const LAST = 32_000;
const TRIES = 100;

/** A loopback port that was free a moment ago. The caller must still expect to lose it to another process. */
export async function pickPort(): Promise<number> {
  for (let tries = 0; tries < TRIES; tries++) {
    const port = randomInt(FIRST, LAST);
    if (await isFree(port)) return port;
  }
  throw new Error(
    `Cannot listen on 127.0.0.1 at any of ${TRIES} ports from ${FIRST} to ${LAST}. Is loopback allowed here?`,
  );
}

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().on('error', () => resolve(false));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });
}
