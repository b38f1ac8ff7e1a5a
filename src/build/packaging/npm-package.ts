import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeText } from '../../json/decode.js';
import { isList, isObject, tryParseJson, type JsonObject } from '../../json/value.js';
import { findFiles, readFiles, type Files } from './files.js';

/** A folder with a package.json. */
export interface NpmPackage {
  readonly root: string;
  readonly manifest: JsonObject;
}

/** The copy of Armature that is running. */
export const ARMATURE: NpmPackage = openPackage(fileURLToPath(new URL('../../..', import.meta.url)));

/** Code is in the bundle already. */
const CODE = /\.([cm]?[jt]s|map|tsbuildinfo)$/;

export function openPackage(folder: string): NpmPackage {
  const file = join(folder, 'package.json');
  if (!existsSync(file)) throw new Error(`there is no ${file}: add one whose "bin" names the provider's program`);
  const manifest = tryParseJson(decodeText(readFileSync(file)));
  if (!isObject(manifest)) throw new Error(`${file} is not a JSON object: npm pkg get shows what is wrong with it`);
  return { root: realpathSync(folder), manifest };
}

/** A package.json without a name, such as one that only sets the type of a folder's modules, does not count. */
export function packageOf(file: string): NpmPackage | undefined {
  const folder = dirname(file);
  if (folder === file) return undefined;
  const found = existsSync(join(folder, 'package.json')) ? openPackage(folder) : undefined;
  return found?.manifest.name ? found : packageOf(folder);
}

export function isArmature({ manifest }: NpmPackage): boolean {
  return manifest.name === ARMATURE.manifest.name;
}

/** The path of its one `bin`, or else of its `main`. */
export function programOf({ root, manifest: { bin, main } }: NpmPackage): string {
  const [program = main, another] = isObject(bin) ? Object.values(bin) : [bin];
  if (typeof program !== 'string' || another !== undefined) {
    throw new Error(`${join(root, 'package.json')} must name one program, the provider, in "bin" or in "main"`);
  }
  const path = join(root, program);
  if (!existsSync(path)) throw new Error(`package.json names ${program}, but there is no ${path}: build it first`);
  return realpathSync(path);
}

/**
 * What its code may read as it runs: package.json, and the data among the `files` that it lists. Where it lists none,
 * npm would take everything, but a stray credential must not end up in an image.
 */
export async function dataOf({ root, manifest: { files } }: NpmPackage): Promise<Files> {
  const listed = isList(files) ? files.filter((each) => typeof each === 'string') : ['generated'];
  const paths = await findFiles(root, ['package.json', ...listed, '!package', '!examples', '!**/go.{mod,sum}']);
  return readFiles(
    root,
    paths.filter((path) => !CODE.test(path) && !path.startsWith('../')),
  );
}
