import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDaemon } from '../../src/testing/control-plane/daemon.js';
import { pickPort } from '../../src/testing/control-plane/port.js';
import { onPath, run } from '../../src/testing/programs/index.js';
import { inRepository } from '../build/packaging/support.js';
import { eventually } from '../support/eventually.js';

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
