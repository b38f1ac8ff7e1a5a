import { once } from 'node:events';
import { Option, type Command } from 'commander';
import { catalogOption, openCatalog } from './catalog.js';

interface Flags {
  readonly kinds?: string[];
  readonly catalog?: string;
  readonly output: 'yaml' | 'json';
}

export function addCrds(program: Command): void {
  program
    .command('crds')
    .description("print the provider's CustomResourceDefinitions")
    .option('--kinds <glob...>', 'only these kinds, as <plural>.<group>; the configs and ArmResource always come too')
    .addOption(catalogOption())
    .addOption(new Option('-o, --output <format>', 'the format').choices(['yaml', 'json']).default('yaml'))
    .action(printCrds);
}

async function printCrds(flags: Flags): Promise<void> {
  const [{ stringify }, { baseCrds, kindCrd }, { selectKinds }] = await Promise.all([
    import('yaml'),
    import('../provider/crds.js'),
    import('../provider/kinds/select.js'),
  ]);
  const catalog = openCatalog(flags.catalog);
  const kinds = flags.kinds ? selectKinds(catalog.kinds, flags.kinds) : catalog.kinds;
  if (kinds[0] && !catalog.descriptions(kinds[0])) {
    console.error(
      "These CRDs lack Azure's field descriptions. To have them, run npm run build in a clone of Armature.",
    );
  }
  const items = [...baseCrds(), ...kinds.map((kind) => kindCrd(kind, catalog))];
  if (flags.output === 'json') return print(`${JSON.stringify({ apiVersion: 'v1', kind: 'List', items })}\n`);
  // Kubernetes reads YAML 1.1, in which more words than in 1.2 need quotes to stay strings.
  const options = { aliasDuplicateObjects: false, version: '1.1', lineWidth: 0 } as const;
  for (const crd of items) await print(`---\n${stringify(crd, options)}`);
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
