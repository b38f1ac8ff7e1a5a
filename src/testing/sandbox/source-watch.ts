import { globSync, watch, type FSWatcher } from 'node:fs';
import { basename, join } from 'node:path';

const SOURCE = /^[^.].*\.[cm]?[jt]s$/;
/** An editor saves in several steps, and a formatter touches many files. */
const QUIET_MS = 150;

/**
 * Calls `react` after each burst of changes to the code under `root`, and never twice at once. Gives a function that ends
 * the watch. Node's recursive watch would go through all of node_modules.
 */
export function watchSource(root: string, react: () => Promise<void>): () => Promise<void> {
  const watchers = new Map<string, FSWatcher>();
  let timer: NodeJS.Timeout | undefined;
  let reacting = Promise.resolve();

  function notice(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void (reacting = reacting.then(react)), QUIET_MS);
  }

  /** Says whether there were new ones. */
  function watchFolders(): boolean {
    const exclude = (path: string): boolean => basename(path) === 'node_modules';
    const folders = new Set(['.', ...globSync('**/', { cwd: root, exclude })].map((each) => join(root, each)));
    for (const [folder, watcher] of watchers) if (!folders.has(folder) && watchers.delete(folder)) watcher.close();
    const added = [...folders].filter((folder) => !watchers.has(folder));
    for (const folder of added) {
      try {
        watchers.set(
          folder,
          watch(folder, onEvent).on('error', () => {}),
        );
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      }
    }
    return added.length > 0;
  }

  function onEvent(event: string, name: string | null): void {
    if (SOURCE.test(name ?? '') || (event === 'rename' && watchFolders())) notice();
  }

  watchFolders();
  return () => {
    clearTimeout(timer);
    for (const watcher of watchers.values()) watcher.close();
    return reacting;
  };
}
