import { copyFileSync, globSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll } from '@jest/globals';
import { parseArmId } from '../../src/identifiers/index.js';
import type { JsonObject } from '../../src/json/value.js';
import { run } from '../../src/testing/programs/index.js';
import type { Deployable } from '../tools/template/support.js';
import { INSTALLED, throwAwayEnvironment } from './installed.js';

const DOTNET = join(INSTALLED.bicep, 'lib/dotnet');
const BICEP = join(INSTALLED.bicep, 'libexec/bicep');

export interface Deployment extends Deployable {
  /** By ID, what `reference` finds. */
  existing?: Record<string, JsonObject>;
}

/** Either the resources as they would be sent, by ID, or the engine's message. */
type Outcome = { resources: Record<string, JsonObject> } | { refused: string };

/** Bicep's command, and the libraries of ARM that come with it. */
export function useBicep() {
  const env = {
    ...throwAwayEnvironment(),
    // conda-forge's Bicep is built for an older .NET than it is served with.
    DOTNET_ROLL_FORWARD: 'Major',
    // No run is long enough to gain from compiling a second time.
    DOTNET_TC_CallCounting: '0',
  };
  const dotnet = (args: string[], stdin?: string) => run(join(DOTNET, 'dotnet'), args, { env, stdin });
  const engine = join(env.HOME, 'Engine.dll');

  beforeAll(async () => {
    const libraries = globSync(join(BICEP, '*.dll'));
    for (const library of libraries) symlinkSync(library, join(env.HOME, basename(library)));
    copyFileSync(join(BICEP, 'bicep.runtimeconfig.json'), join(env.HOME, 'Engine.runtimeconfig.json'));
    const references = [
      ...globSync(join(DOTNET, 'packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll')),
      ...libraries.filter((path) => /^bicep|Deployments|ResourceStack|Newtonsoft/.test(basename(path))),
    ];
    const source = fileURLToPath(new URL('Engine.cs', import.meta.url));
    const [compiler] = globSync(join(DOTNET, 'sdk/*/Roslyn/bincore/csc.dll'));
    await dotnet([compiler!, `-out:${engine}`, ...references.map((path) => `-reference:${path}`), source]);
  });

  async function evaluate(deployments: readonly Deployment[]): Promise<Outcome[]> {
    const input = deployments.map(({ scope, template, parameters = {}, existing = {} }) => {
      const { subscriptionId, resourceGroup, name } = scope === '/' ? ({} as never) : parseArmId(scope);
      const at = subscriptionId ? { subscriptionId, resourceGroup } : { managementGroup: name };
      return { at, template, parameters, existing };
    });
    return JSON.parse(await dotnet([engine], JSON.stringify(input)));
  }

  /** Fails if Bicep finds an error in what it has made. */
  const decompile = (files: readonly string[]) => dotnet([engine, ...files]);

  return { home: env.HOME, evaluate, decompile };
}
