// Gets a clone ready to run, and prints the shell commands that set up the environment for it. Node 20 must be able to
// run everything in this folder, because finding a newer one is part of the job.
import { delimiter, dirname } from 'node:path';
import { compile } from './lib/compile.js';
import { ensureDependencies } from './lib/dependencies.js';
import { main, progress } from './lib/project.js';

await main(async () => {
  ensureDependencies();
  compile();

  const { findKubernetes, findNode, onPath } = await import('../dist/testing/programs/index.js');
  const search = { env: process.env, progress, signal: abortOnInterrupt() };
  const node = await findNode(search);
  const kubernetes = await findKubernetes(search);

  // Moving a folder forward also shadows its other programs, so PATH changes only when it has to.
  if (node !== onPath('node', process.env)) printExport('PATH', [dirname(node), process.env.PATH].join(delimiter));
  // Spares each test worker a failed attempt at conda-forge.
  if (kubernetes.via === 'kind') printExport('ARMATURE_USE_KIND', '1');
});

/** Lets an interrupted install remove its files, and then ends this process by the signal that interrupted it. */
function abortOnInterrupt() {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      controller.abort(new Error('Interrupted.'));
      process.once('beforeExit', () => process.kill(process.pid, signal));
    });
  }
  return controller.signal;
}

/**
 * @param {string} name
 * @param {string} value
 */
function printExport(name, value) {
  console.log(`export ${name}='${value.replaceAll("'", "'\\''")}'`);
}
