import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDaemon } from '../../src/testing/control-plane/daemon.js';
import { deferCommand } from '../../src/testing/control-plane/workspace.js';
import { eventually } from '../support/eventually.js';

export interface Pod {
  /** What `umoci unpack` made of the image. */
  bundle: string;
  args: string[];
  env: Record<string, string>;
  /** The files of each read-only mount. */
  volumes: Record<string, Record<string, string>>;
}

const UID = 2000;

/** Runs an image under runc with no privileges and nowhere to write. It shares our network, to reach loopback. */
export function startContainer({ bundle, args, env, volumes }: Pod) {
  const name = `armature-${randomUUID().slice(0, 8)}`;
  const folder = join(bundle, name);
  const spec = JSON.parse(readFileSync(join(bundle, 'config.json'), 'utf8'));
  mkdirSync(folder);

  spec.root = { path: join(bundle, 'rootfs'), readonly: true };
  spec.linux.namespaces = spec.linux.namespaces.filter(({ type }) => type !== 'network');
  Object.assign(spec.process, { terminal: false, user: { uid: UID, gid: UID }, capabilities: {}, rlimits: [] });
  spec.process.noNewPrivileges = true;
  spec.process.args.push(...args);
  spec.process.env.push(...Object.entries(env).map((entry) => entry.join('=')));
  for (const [index, [destination, files]] of Object.entries(volumes).entries()) {
    const source = join(folder, `volume-${index}`);
    mkdirSync(source);
    for (const [file, text] of Object.entries(files)) writeFileSync(join(source, file), text);
    spec.mounts.push({ destination, source, type: 'bind', options: ['bind', 'ro'] });
  }
  writeFileSync(join(folder, 'config.json'), JSON.stringify(spec));

  // A container outlives a runc that is killed.
  const state = `--root=${join(bundle, 'state')}`;
  const remove = deferCommand('runc', [state, 'delete', '--force', name]);
  const daemon = startDaemon('runc', [state, 'run', name], folder);
  const log = () => readFileSync(daemon.logPath, 'utf8');
  const entries = (message: string) =>
    log()
      .split('\n')
      .filter((line) => line.includes(`"msg":${JSON.stringify(message)}`))
      .map((line) => JSON.parse(line));

  return {
    log,
    entries,
    remove,
    logged: (message: string) =>
      eventually(() => {
        const [entry] = entries(message);
        if (entry) return entry;
        throw new Error(`The container has not logged "${message}". Its last words:\n${daemon.lastLogLines()}`);
      }),
    /** As the kubelet ends a pod. Returns how it ended. */
    async terminate() {
      await daemon.stop('SIGTERM');
      return daemon.ending();
    },
  };
}
