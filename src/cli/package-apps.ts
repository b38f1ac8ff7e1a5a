/** The two packages that serve Apps. */
import { existsSync } from 'node:fs';
import type { Built, Target } from '../build/packaging/build.js';
import type { Job } from '../build/packaging/job.js';
import { tell } from '../json/printable.js';
import { openCatalog } from './catalog.js';

type Build = (job: Job) => Promise<Built>;

const NOT_UPGRADED =
  'Crossplane does not upgrade a function that it has installed. Add --push, which gives each version its own repository.';

export async function functionBuild(folder: string | undefined, target: Target): Promise<Build> {
  const [{ FUNCTION_PROGRAM, MODULES_FILE }, { buildFunction }, { licences }] = await Promise.all([
    import('../compose/function/packed.js'),
    import('../build/packaging/function.js'),
    import('../build/packaging/bundle/licences.js'),
  ]);
  const { code, sources } = await modulesIn(folder);
  const files = new Map([
    [MODULES_FILE, Buffer.from(code)],
    ['LICENSES-modules.txt', await licences(sources.filter((file) => existsSync(file)))],
  ]);
  return (job) => buildFunction({ program: FUNCTION_PROGRAM, files }, target, job);
}

export async function configurationBuild(
  folder: string | undefined,
  references: { readonly function?: string; readonly provider?: string; readonly push?: string },
): Promise<Build> {
  const [app, { buildConfiguration, dependencyOn, inOwnRepository }, { findFiles, readFiles }, { ARMATURE }] =
    await Promise.all([
      import('../compose/function/configuration.js'),
      import('../build/packaging/configuration.js'),
      import('../build/packaging/files.js'),
      import('../build/packaging/npm-package.js'),
    ]);
  const provider = references.provider === undefined ? [] : [dependencyOn('Provider', references.provider)];
  const given = references.function === undefined ? undefined : dependencyOn('Function', references.function);
  const builtIn = await readFiles(
    ARMATURE.root,
    await findFiles(ARMATURE.root, ['dist/compose/{,app/,built-in/,engine/,modules/}*.js']),
  );
  const code = [...builtIn.values(), (await modulesIn(folder)).code].join('\n');
  const activation = app.appActivation(code, openCatalog(undefined));
  return async (job) => {
    const { push } = references;
    if (given && push === undefined) job.progress(NOT_UPGRADED);
    const installed = given && push !== undefined ? await inOwnRepository(given, push, job) : given;
    return buildConfiguration({
      dependsOn: installed ? [...provider, installed] : provider,
      objectsFor: (name) => [app.appDefinition(), app.appComposition(name), activation],
    });
  };
}

/** Says which it found: a function that lacks an organisation's modules would quietly compose the built-in ones. */
async function modulesIn(folder: string | undefined): Promise<{ code: string; sources: string[] }> {
  const [{ bundleModules, evaluateModules }, { findProject }, { modulesOf }] = await Promise.all([
    import('../compose/load.js'),
    import('../compose/project.js'),
    import('../compose/registry.js'),
  ]);
  if (folder !== undefined && !existsSync(folder)) throw new Error(`there is no ${folder}: name a project's folder`);
  const found = findProject(folder ?? '.');
  if (!found && folder !== undefined) {
    throw new Error(
      `no package.json in or above ${folder} has armature.modules: list them, or name no folder for the built-in ones`,
    );
  }
  const project = found ?? { root: process.cwd(), modules: [] };
  const listed = project.modules.join(', ');
  tell(listed ? `Modules: the built-in ones, then ${listed}` : 'Modules: only the built-in ones');

  const bundled = await bundleModules(project);
  // So that a faulty module is reported as the other commands report it, and before a base is pulled.
  modulesOf(evaluateModules(bundled.code, project));
  return bundled;
}
