import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { packageOf } from '../npm-package.js';

const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The licences of the packages that these files belong to. Most ask to be passed on with the code. */
export async function licences(files: readonly string[]): Promise<Buffer> {
  const oneInEachFolder = new Map(files.map((file) => [dirname(file), file])).values();
  const owners = new Map([...oneInEachFolder].flatMap((file) => packageOf(file) ?? []).map((one) => [one.root, one]));
  const sections = new Set<string>();
  for (const { root, manifest } of owners.values()) {
    const title = [manifest.name, manifest.version, manifest.license].filter((part) => typeof part === 'string');
    const entries = await readdir(root, { withFileTypes: true });
    const names = entries.filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name)).map(({ name }) => name);
    const texts = await Promise.all(names.sort().map((name) => readFile(join(root, name), 'utf8')));
    sections.add([`==== ${title.join(' ')}`, ...texts.map((text) => text.trimEnd())].join('\n\n'));
  }
  return Buffer.from(`${[...sections].sort().join('\n\n')}\n`);
}
