/**
 * The runtime of the quick run, in which no other program may start: no cluster, compiler or built command. A test
 * that tries to start one is shown as skipped, and so are all those under a `beforeAll` that does.
 */
import childProcess from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import NativeRuntime from './runtime.js';

let refusals = 0;

function refuse() {
  refusals++;
  // Tells `eventually` that what it waits for will not come.
  process.env.ARMATURE_TEST_REFUSED = '1';
  throw new Error('The quick run starts no program. Start it in a test or a hook, which is then skipped.');
}

const { prototype } = childProcess.ChildProcess;
const { spawn } = Object.getOwnPropertyDescriptors(prototype);
// esbuild is a library that does its work in a process of its own.
prototype.spawn = function (options) {
  return basename(options.file) === 'esbuild' ? spawn.value.call(this, options) : refuse();
};
Object.assign(childProcess, { spawnSync: refuse, execSync: refuse, execFileSync: refuse });
syncBuiltinESMExports();

export default class QuickRuntime extends NativeRuntime {
  /** Takes whatever a set-up that was cut short leaves behind. */
  #folder = (process.env.TMPDIR = mkdtempSync(join(tmpdir(), 'armature-quick-')));
  /** The count of refusals when each test or hook began. */
  #before = new Map();

  constructor(config, environment, ...rest) {
    super(config, environment, ...rest);
    environment.handleTestEvent = (event, state) => this.#handle(event, state);
  }

  #handle({ name, test, hook, describeBlock }, state) {
    if (name === 'test_start' || name === 'hook_start') this.#before.set(test ?? hook, refusals);
    if (name === 'test_start') delete process.env.ARMATURE_TEST_REFUSED;
    if (name === 'test_done' && refusals > this.#before.get(test)) skip(test);
    if (!describeBlock || !hook) return;
    if (hook.type === 'beforeAll' && (describeBlock.mode === 'skip' || refusals > this.#before.get(hook))) {
      skip(describeBlock);
    }
    if (hook.type === 'afterAll' && name === 'hook_failure' && describeBlock.mode === 'skip') {
      state.unhandledErrors.pop();
    }
  }

  /** @override */
  teardown() {
    rmSync(this.#folder, { recursive: true, force: true });
    super.teardown();
  }
}

function skip(testOrBlock) {
  Object.assign(testOrBlock, { mode: 'skip', status: 'skip', errors: [] });
  testOrBlock.children?.forEach(skip);
}
