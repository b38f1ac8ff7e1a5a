/** Which modules a project lists, and the program that gathers them. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { getAt } from '../json/access.js';
import { decodeText } from '../json/decode.js';
import { isList, isObject, tryParseJson } from '../json/value.js';

export interface Project {
  /** The folder of its package.json. */
  readonly root: string;
  /** Paths from `root`, and the names of packages. */
  readonly modules: readonly string[];
}

const CODE = /(?<!\.(d|test|spec))\.m?[jt]s$/;

/** The nearest package.json, in `folder` or above it, that has `armature.modules`. */
export function findProject(folder: string): Project | undefined {
  const root = resolve(folder);
  const file = join(root, 'package.json');
  const manifest = existsSync(file) ? tryParseJson(decodeText(readFileSync(file))) : {};
  if (!isObject(manifest)) throw new Error(`${file} is not a JSON object: npm pkg get shows what is wrong with it`);
  if (manifest.armature === undefined) return dirname(root) === root ? undefined : findProject(dirname(root));

  const modules = getAt(manifest, ['armature', 'modules']);
  if (isList(modules) && modules.every((each) => typeof each === 'string' && each !== ''))
    return { root, modules: modules as string[] };
  throw new Error(`${file}: armature.modules must list folders and packages, as in ["./modules", "@acme/modules"]`);
}

/** An ES module, to be resolved from the project's root, whose default export is the argument of `modulesOf`. */
export function gatheringProgram({ root, modules }: Project): string {
  const imports: string[] = [];
  const sources = modules.map((name) => {
    const exports = filesOf(name, root).map((file) => {
      const binding = `file${imports.length}`;
      imports.push(`import * as ${binding} from ${JSON.stringify(file)};`);
      return `Reflect.get(${binding}, 'default')`;
    });
    return `{ name: ${JSON.stringify(name)}, exports: [${exports.join(', ')}] }`;
  });
  return [...imports, `export default [${sources.join(', ')}];`].join('\n');
}

/** A folder that is no package, and has no index, stands for every file in it. */
function filesOf(name: string, root: string): string[] {
  if (!name.startsWith('.') && !isAbsolute(name)) return [name];
  const path = resolve(root, name);
  if (!existsSync(path))
    throw new Error(`${join(root, 'package.json')} lists ${name}, but there is no ${path}: correct armature.modules`);
  if (!statSync(path).isDirectory()) return [path];
  const files = readdirSync(path).sort();
  if (files.includes('package.json')) return [path];
  const code = files.filter((file) => CODE.test(file) && !file.startsWith('.'));
  const index = code.find((file) => /^index\.\w+$/.test(file));
  return (index ? [index] : code).map((file) => join(path, file));
}
