/** Notes how to undo what has just been started. */
export type Defer = (cleanup: () => unknown) => void;

/** Starts something of several parts, and adds a `stop` that ends them in reverse. A failed start leaves none running. */
export async function startParts<T extends object>(
  start: (defer: Defer) => Promise<T>,
): Promise<T & { readonly stop: () => Promise<void> }> {
  const cleanups: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  };
  try {
    return { ...(await start((cleanup) => void cleanups.push(cleanup))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
