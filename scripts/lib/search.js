import { progress } from './project.js';

/** What a search for programs needs. An interrupt lets it remove its files, and then ends this process by that signal. */
export function newSearch() {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      controller.abort(new Error('Interrupted.'));
      process.once('beforeExit', () => process.kill(process.pid, signal));
    });
  }
  return { env: process.env, progress, signal: controller.signal };
}
