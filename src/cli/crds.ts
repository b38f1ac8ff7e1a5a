import { Option, type Command } from 'commander';
import { outputOption } from '../runtime/library/command/arguments.js';
import { printCrds, type Format } from '../runtime/library/command/print.js';
import { count, tell } from '../json/printable.js';
import { catalogOption, openCatalog } from './flags.js';

interface Flags {
  readonly kinds?: string[];
  readonly catalog?: string;
  readonly schemas?: string;
  readonly output: Format;
}

export function addCrds(program: Command): void {
  program
    .command('crds')
    .description("print the provider's CustomResourceDefinitions")
    .option(
      '--kinds <glob...>',
      'only these kinds, as <plural>.<group>; the configs, ArmResource and ArmAction always come too',
    )
    .addOption(
      new Option('--schemas <folder>', 'write JSON Schemas there instead, for editors and kubeconform').conflicts(
        'output',
      ),
    )
    .addOption(catalogOption())
    .addOption(outputOption('yaml', 'json'))
    .action(crds);
}

async function crds(flags: Flags): Promise<void> {
  const { baseCrds, kindCrd } = await import('../provider/crds.js');
  const { selectKinds } = await import('../provider/kinds/select.js');
  const catalog = openCatalog(flags.catalog);
  const kinds = flags.kinds ? selectKinds(catalog.kinds, flags.kinds) : catalog.kinds;
  if (kinds[0] && !catalog.descriptions(kinds[0])) {
    tell("These CRDs lack Azure's field descriptions. To have them, run npm run build in a clone of Armature.");
  }
  const all = [...baseCrds(), ...kinds.map((kind) => kindCrd(kind, catalog))];
  if (flags.schemas === undefined) return printCrds(all, flags.output);
  const { writeJsonSchemas } = await import('../manifests/json-schemas.js');
  await writeJsonSchemas(all, flags.schemas);
  tell(`Wrote ${count(all.length, 'schema')} to ${flags.schemas}`);
}
