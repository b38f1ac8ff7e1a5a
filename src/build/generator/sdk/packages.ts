import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { decodeText } from '../../../json/decode.js';
import { entries, isObject, member, tryParseJson } from '../../../json/value.js';
import type { Resource } from '../model.js';
import { autorestOperations } from './autorest.js';
import { modularOperations } from './modular.js';
import { resourcesOf } from './operations.js';

const MODULE_ROOTS = ['dist/esm', 'dist-esm/src', 'esm'];

/** The resources of the `@azure/arm-*` package in a folder, whichever generation it is of. */
export function readPackage(folder: string): Resource[] {
  for (const root of MODULE_ROOTS.map((path) => join(folder, path))) {
    if (existsSync(join(root, 'models/mappers.js'))) return resourcesOf(autorestOperations(root));
    if (existsSync(join(root, 'api'))) return resourcesOf(modularOperations(root));
  }
  throw new Error(
    `${folder} is not an Azure management SDK package: it has neither models/mappers.js nor api/ under ` +
      `${MODULE_ROOTS.join(', ')}. Name a package such as @azure/arm-storage, or its folder`,
  );
}

/** The folder of a package that is given by its path, or by its name as Node would find it from `project`. */
export function findPackage(nameOrPath: string, project: string): string {
  const path = resolve(project, nameOrPath);
  if (existsSync(path)) return path;
  if (!/^(@[\w.-]+\/)?\w[\w.-]*$/.test(nameOrPath)) throw new Error(`there is no folder ${path}: check the path`);
  for (let folder = resolve(project); ; folder = dirname(folder)) {
    const installed = join(folder, 'node_modules', nameOrPath);
    if (existsSync(installed)) return installed;
    if (folder === dirname(folder)) {
      throw new Error(`${nameOrPath} is not installed: run npm install --save-dev --save-exact ${nameOrPath}`);
    }
  }
}

/** The SDK packages that a project depends on. Those that they pull in themselves are older, and are left out. */
export function declaredPackages(project: string): string[] {
  const file = join(project, 'package.json');
  const manifest = existsSync(file) ? tryParseJson(decodeText(readFileSync(file))) : {};
  if (!isObject(manifest)) throw new Error(`${file} is not a JSON object: npm pkg get shows what is wrong with it`);
  return ['dependencies', 'devDependencies']
    .map((section) => member(manifest, section))
    .flatMap((section) => (isObject(section) ? entries(section).map(([name]) => name) : []))
    .filter((name) => name.startsWith('@azure/arm-'))
    .sort();
}
