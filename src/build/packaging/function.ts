import { join } from 'node:path';
import { isList } from '../../json/value.js';
import { askBundle, buildRuntimes, type Built, type Target } from './build.js';
import type { Files } from './files.js';
import type { Job } from './job.js';
import { ARMATURE } from './npm-package.js';
import { readMeta } from './sources.js';
import { packageLayers, toPackage } from './oci/xpkg.js';

/** `program` is a path from Armature's root. Given `--types`, it prints a list of them. */
export async function buildFunction(program: string, extra: Files, target: Target, job: Job): Promise<Built> {
  const { meta, name } = await readMeta(ARMATURE.root, 'Function', 'package/function.yaml');
  const project = { ...ARMATURE, manifest: { ...ARMATURE.manifest, files: ['generated', 'overrides', 'upjet'] } };
  const parts = { project, program: join(ARMATURE.root, program), args: [], extra };
  const { files, runtimes } = await buildRuntimes(name, parts, target, job);

  const { printed: types, failure } = await askBundle(files, ['--types'], job);
  if (!isList(types)) {
    const why = failure ?? 'a module writes to standard output as it loads';
    throw new Error(`the bundled function cannot list its types:\n${why}\nA module may need nothing but its imports.`);
  }
  const layers = await packageLayers({ meta, objects: [], examples: [] });
  const images = runtimes.map((runtime) => toPackage(runtime, layers));
  return { name, images, summary: `${types.length} types`, facts: { types } };
}
