import { join } from 'node:path';
import { isList } from '../../json/value.js';
import { askBundle, loadBases, withBundle, type Built, type Target } from './build.js';
import { bundle } from './bundle/bundle.js';
import type { Files } from './files.js';
import type { Job } from './job.js';
import { ARMATURE } from './npm-package.js';
import { readMeta } from './sources.js';
import { packageLayers, toPackage } from './oci/xpkg.js';

export interface FunctionSource {
  /** From Armature's root. Given `--types`, it prints a list of them. */
  readonly program: string;
  /** More for its working directory. */
  readonly files: Files;
}

export async function buildFunction(source: FunctionSource, target: Target, job: Job): Promise<Built> {
  const { meta, name } = await readMeta(ARMATURE.root, 'Function', 'package/function.yaml');
  const bases = await loadBases(target, job);

  job.progress(`Bundling ${name}`);
  // Composing needs no descriptor of any kind.
  const withoutData = { ...ARMATURE, manifest: { ...ARMATURE.manifest, files: ['overrides'] } };
  const files = new Map([...(await bundle(withoutData, join(ARMATURE.root, source.program))), ...source.files]);
  const runtimes = await withBundle(bases, files, []);

  const { printed: types, failure } = await askBundle(files, ['--types'], job);
  if (!isList(types)) {
    const why = failure ?? 'a module writes to standard output as it loads';
    throw new Error(`the bundled function cannot list its types:\n${why}\nA module may need nothing but its imports.`);
  }
  const layers = await packageLayers({ meta, objects: [], examples: [] });
  const images = runtimes.map((runtime) => toPackage(runtime, layers));
  return { name, images, summary: `${types.length} types`, facts: { types } };
}
