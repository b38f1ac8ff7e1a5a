import { cpSync, existsSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { startDaemon } from '../../src/testing/control-plane/daemon.js';
import { pickPort } from '../../src/testing/control-plane/port.js';
import { onPath, run } from '../../src/testing/programs/index.js';
import { inRepository } from '../packaging/support.js';
import { eventually } from '../support/eventually.js';

export const ARCHITECTURE = process.arch === 'x64' ? 'amd64' : process.arch;

export const tool = (name: string, ...args: string[]) => run(name, args, { env: process.env });

export function requireTools(...names: string[]) {
  const missing = names.filter((name) => !onPath(name, process.env));
  if (missing.length > 0) throw new Error(`Not on PATH: ${missing.join(', ')}. On Debian, run .ci/package-tools.`);
}

let linter: Promise<unknown> | undefined;

/** What Crossplane's parser makes of an .xpkg file or an OCI layout. Rejects what its linter does. */
export async function lint(path: string) {
  requireTools('go');
  const program = inRepository('.cache/xpkglint');
  await (linter ??= tool('go', 'build', '-C', inRepository('interop'), '-o', program, './xpkglint'));
  return JSON.parse(await tool(program, path));
}

export async function startRegistry(folder: string) {
  const host = `127.0.0.1:${await pickPort()}`;
  const config = { version: '0.1', storage: { filesystem: { rootdirectory: 'registry' } }, http: { addr: host } };
  writeFileSync(join(folder, 'registry.yaml'), JSON.stringify(config));
  const daemon = startDaemon('docker-registry', ['serve', 'registry.yaml'], folder);
  await eventually(() => fetch(`http://${host}/v2/`));
  return { host, stop: () => daemon.stop() };
}

/** Stands in for the default base, which is out of reach: this Node and its libraries alone, where distroless has Node. */
export async function buildBase(folder: string) {
  const [files, layout] = [join(folder, 'base-files'), join(folder, 'base')];
  const copy = (from: string, to: string) => cpSync(realpathSync(from), join(files, to));
  copy(process.execPath, 'nodejs/bin/node');
  for (const [, arrow, path = ''] of (await tool('ldd', process.execPath)).matchAll(/(=> |\t)(\/\S+)/g)) {
    // The loader is the one entry without an arrow, and is found by its full path.
    if (existsSync(path)) copy(path, arrow === '\t' ? path : `nodejs/lib/${basename(path)}`);
  }
  const image = `--image=${layout}:node`;
  const settings = ['--config.entrypoint=/nodejs/bin/node', '--config.env=LD_LIBRARY_PATH=/nodejs/lib'];
  await tool('umoci', 'init', `--layout=${layout}`);
  await tool('umoci', 'new', image);
  await tool('umoci', 'insert', image, files, '/');
  await tool('umoci', 'config', image, ...settings);
  return `${layout}:node`;
}
