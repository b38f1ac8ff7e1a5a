import { afterEach, beforeEach } from '@jest/globals';

// The client and the emulator both go by `Date.now` alone, and neither sleeps. Sockets keep their real timers.
const realNow = Date.now;
let now = realNow();

beforeEach(() => {
  // TLS keeps the real time, so an emulator must start in the present for its certificate to be valid.
  now = realNow();
  Date.now = () => now;
});
afterEach(() => void (Date.now = realNow));

export function advance(seconds: number): void {
  now += Math.ceil(seconds * 1000);
}
