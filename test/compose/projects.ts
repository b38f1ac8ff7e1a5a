import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inRepository, temporaryFolder } from '../runtime/library/support.js';

/** A temporary folder with these files. An object is written as JSON. */
export function folderWith(files: Record<string, string | Buffer | object>) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return folder;
}

export function copyModules(to: string) {
  cpSync(inRepository('examples/modules'), to, { recursive: true, filter: (path) => !path.endsWith('node_modules') });
}

/** A copy of the example package that is linked to this clone, as an install by path would leave it. */
export function linkedModules() {
  const folder = temporaryFolder();
  copyModules(folder);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(inRepository(''), join(folder, 'node_modules/crossplane-armature'));
  symlinkSync(inRepository('node_modules/@types'), join(folder, 'node_modules/@types'));
  return folder;
}
