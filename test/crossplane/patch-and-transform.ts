import { join } from 'node:path';
import { writeFiles } from '../../src/build/packaging/files.js';
import { toLayout } from '../../src/build/packaging/oci/layout.js';
import { packageLayers, toPackage } from '../../src/build/packaging/oci/xpkg.js';
import { imageOf } from '../../src/testing/crossplane/local-image.js';
import { buildGoTools } from '../../src/testing/programs/crossplane.js';
import { inRepository } from '../runtime/library/support.js';

const name = 'function-patch-and-transform';

/** The function that most Compositions use, built from its Go module, as a package in an OCI layout at `layout`. */
export async function writePatchAndTransform(layout: string, scratch: string) {
  const tools = { title: name, module: inRepository('interop/patch-and-transform'), programs: [name] };
  const program = join(await buildGoTools(tools, { env: process.env }), name);
  const meta = { apiVersion: 'meta.pkg.crossplane.io/v1', kind: 'Function', metadata: { name } };
  const layers = await packageLayers({ meta, objects: [], examples: [] });
  await writeFiles(layout, toLayout([toPackage(await imageOf(program, name, scratch), layers)]).files);
}
