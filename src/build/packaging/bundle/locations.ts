import { readFile } from 'node:fs/promises';
import { extname, posix, relative, sep } from 'node:path';
import type { Plugin } from 'esbuild';
import { ARMATURE, isArmature, packageOf, type NpmPackage } from '../npm-package.js';

/** What must lie beside a bundle, by path from it. */
export interface Needs {
  /** The packages whose data may be read. */
  readonly homes: Map<string, NpmPackage>;
  /** The modules' own folders: `folder/../data` leads nowhere unless `folder` exists. */
  readonly folders: Set<string>;
}

/**
 * In a bundle, every module's `import.meta` is the bundle's, and paths from it lead astray. This gives the project's
 * modules, and Armature's, the place that they would have in an installation, and adds to `needs`.
 */
export function keepLocations(project: NpmPackage, program: string, needs: Needs): Plugin {
  function placeOf(file: string): string | undefined {
    const from = ({ root }: NpmPackage): string => relative(root, file).replaceAll(sep, '/');
    if (!/(^|\/)(\.\.|node_modules)\//.test(from(project))) return from(project);
    const owner = packageOf(file);
    if (!owner || !isArmature(owner)) return undefined;
    const home = `node_modules/${ARMATURE.manifest.name as string}`;
    needs.homes.set(home, owner);
    return posix.join(home, from(owner));
  }

  return {
    name: 'keep-locations',
    setup(build) {
      build.onLoad({ filter: /\.m?[jt]s$/ }, async ({ path }) => {
        const source = await readFile(path, 'utf8');
        const place = source.includes('import.meta') ? placeOf(path) : undefined;
        if (place === undefined) return undefined;
        needs.folders.add(posix.dirname(place));
        const { code } = await build.esbuild.transform(source, {
          loader: extname(path).endsWith('ts') ? 'ts' : 'js',
          sourcefile: place,
          define: { 'import.meta': '__meta' },
          banner: metaAt(place, path === program),
        });
        return { contents: code };
      });
    },
  };
}

function metaAt(place: string, main: boolean): string {
  const inBundle = (path: string): string => `import.meta.dirname + ${JSON.stringify(posix.join('/', path))}`;
  const url = JSON.stringify(`./${place.split('/').map(encodeURIComponent).join('/')}`);
  return `const __meta = { ...import.meta, main: ${main}, url: new URL(${url}, import.meta.url).href,
    filename: ${inBundle(place)}, dirname: ${inBundle(posix.dirname(place))} };`;
}
