import { afterEach } from '@jest/globals';

const cleanups: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

/** Runs `cleanup` when the current test ends, last registered first. */
export function defer(cleanup: () => unknown): void {
  cleanups.push(cleanup);
}

/** Runs something until the test ends, or until the returned function is called. */
export function start(runnable: { run(signal: AbortSignal): Promise<void> }): () => Promise<void> {
  const controller = new AbortController();
  const running = runnable.run(controller.signal);
  const stop = (): Promise<void> => {
    controller.abort();
    return running;
  };
  defer(stop);
  return stop;
}
