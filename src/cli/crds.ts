import type { Command } from 'commander';

export function addCrds(program: Command): void {
  program
    .command('crds')
    .description("print the provider's CustomResourceDefinitions")
    .action(async () => {
      const [{ stringify }, { azureCrds }] = await Promise.all([import('yaml'), import('../provider/crds.js')]);
      // Kubernetes reads YAML 1.1, in which more words than in 1.2 need quotes to stay strings.
      const documents = azureCrds().map((crd) => stringify(crd, { aliasDuplicateObjects: false, version: '1.1' }));
      process.stdout.write(documents.join('---\n'));
    });
}
