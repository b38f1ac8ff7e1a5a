/** The two packages that serve Apps. */
import { existsSync } from 'node:fs';
import { CATALOG } from '../azure/catalog/catalog.js';
import type { Build, Target } from '../build/packaging/build.js';
import { licences } from '../build/packaging/bundle/licences.js';
import { buildConfiguration, dependencyOn, inOwnRepository } from '../build/packaging/configuration.js';
import { findFiles, readFiles } from '../build/packaging/files.js';
import { buildFunction } from '../build/packaging/function.js';
import { ARMATURE } from '../build/packaging/npm-package.js';
import { appActivation, appComposition, appDefinition } from '../compose/function/configuration.js';
import { FUNCTION_PROGRAM, MODULES_FILE } from '../compose/function/packed.js';
import { bundleModules, evaluateModules } from '../compose/load.js';
import { findProject } from '../compose/project.js';
import { modulesOf } from '../compose/registry.js';
import { tell } from '../json/printable.js';

const NOT_UPGRADED =
  'Crossplane does not upgrade a function that it has installed. Add --push, which gives each version its own repository.';

export async function functionBuild(folder: string | undefined, target: Target): Promise<Build> {
  const { code, sources } = await modulesIn(folder);
  const files = new Map([
    [MODULES_FILE, Buffer.from(code)],
    ['LICENSES-modules.txt', await licences(sources.filter((file) => existsSync(file)))],
  ]);
  return (job) => buildFunction(FUNCTION_PROGRAM, files, target, job);
}

export async function configurationBuild(
  folder: string | undefined,
  references: { readonly function?: string; readonly provider?: string; readonly push?: string },
): Promise<Build> {
  const provider = references.provider === undefined ? [] : [dependencyOn('Provider', references.provider)];
  const given = references.function === undefined ? undefined : dependencyOn('Function', references.function);
  const ownCode = await findFiles(ARMATURE.root, ['dist/compose/{,app/,built-in/,engine/,modules/}*.js']);
  const builtIn = await readFiles(ARMATURE.root, ownCode);
  const code = [...builtIn.values(), (await modulesIn(folder)).code].join('\n');
  const activation = appActivation(code, CATALOG);
  return async (job) => {
    const { push } = references;
    if (given && push === undefined) job.progress(NOT_UPGRADED);
    const installed = given && push !== undefined ? await inOwnRepository(given, push, job) : given;
    const dependsOn = installed ? [...provider, installed] : provider;
    return buildConfiguration(dependsOn, (name) => [appDefinition(), appComposition(name), activation]);
  };
}

/** Says which it found: a function that lacks an organisation's modules would quietly compose the built-in ones. */
async function modulesIn(folder: string | undefined): Promise<{ code: string; sources: string[] }> {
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
