import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { tell } from '../json/printable.js';
import type { SignInOptions } from '../provider/sign-in.js';
import { outputOption } from '../runtime/library/command/arguments.js';
import { addAzureFlags, addClusterFlags, namespaceOption, openCatalog, openCluster, toLabels } from './flags.js';
import type { ClusterFlags } from './flags.js';

const STAGES = { observe: 'Observe', release: 'Release', manage: 'Manage', finish: 'Finish' } as const;

interface Flags extends SignInOptions, ClusterFlags {
  readonly namespace?: string;
  readonly output: 'yaml' | 'json';
  readonly stage?: keyof typeof STAGES;
  readonly keep?: string[];
  readonly function?: string;
  readonly allowUpdates?: boolean;
  readonly out?: string;
  readonly selector?: Readonly<Record<string, string>>;
  readonly fromNamespace?: string;
  readonly kinds?: string[];
}

export function addMigrate(program: Command): void {
  const ofFiles = (flags: string, text: string): Option => new Option(flags, text).conflicts('cluster');
  const ofCluster = (flags: string, text: string): Option => new Option(flags, text).implies({ cluster: true });
  const command = program
    .command('migrate')
    .description("move provider-upjet-azure's manifests, Compositions or live objects to Armature")
    .addArgument(new Argument('[file...]', 'YAML or JSON files, directories of them, or - for standard input'))
    .addOption(namespaceOption('the namespace of the objects that name none, as no cluster-scoped one does'))
    .addOption(outputOption('yaml', 'json').conflicts('cluster'))
    .addOption(
      ofFiles('--stage <stage>', 'the stage of each Composition (default: its own, or observe)').choices(
        Object.keys(STAGES),
      ),
    )
    .addOption(
      ofFiles('--keep <group/Kind>', 'a composed kind that stays with upjet; can be repeated').argParser(toKinds),
    )
    .addOption(ofFiles('--function <name>', "the cluster's name for the Function (default: function-armature)"))
    .addOption(ofFiles('--allow-updates', 'hand a composed resource over even if that updates it'));
  addClusterFlags(command, "move the live objects of kubectl's cluster: write each stage's file, and say which is next")
    .addOption(ofCluster('--out <folder>', 'where those files go (default: migration)'))
    .addOption(
      ofCluster('-l, --selector <labels>', 'only objects with these labels: app=shop,tier=data').argParser(toLabels),
    )
    .addOption(ofCluster('--from-namespace <name>', 'only the objects of this namespace'))
    .addOption(
      ofCluster('--kinds <glob...>', "these kinds, as <plural>.<group>, in place of the default ones; '*' for all"),
    );
  addAzureFlags(command).action(async (paths: readonly string[], flags: Flags) => {
    if (flags.cluster && paths.length > 0) throw new Error('--cluster reads no files; give one or the other');
    if (!flags.cluster && paths.length === 0) throw new Error('name the files to translate, or give --cluster');
    await (flags.cluster ? migrateLive(flags) : migrateFiles(paths, flags));
  });
}

function toKinds(kind: string, earlier: readonly string[] = []): string[] {
  if (/^[a-z\d]+\/[A-Z]\w*$/.test(kind)) return [...earlier, kind];
  throw new InvalidArgumentError('Expected the first word of its API group, and its kind: keyvault/Secret.');
}

async function migrateFiles(paths: readonly string[], flags: Flags): Promise<void> {
  const { readManifests } = await import('../manifests/read.js');
  const { migrateFiles: migrate } = await import('../tools/migrate/files.js');
  const { namespace, keep, allowUpdates, output } = flags;
  const options = {
    namespace,
    keep,
    allowUpdates,
    function: flags.function,
    stage: flags.stage && STAGES[flags.stage],
  };
  const { text, report, complete } = await migrate(readManifests(paths), output, options);
  process.exitCode = complete ? 0 : 1;
  process.stderr.write(report);
  process.stdout.write(text);
}

async function migrateLive(flags: Flags): Promise<void> {
  const { chooseKinds } = await import('../provider/kinds/select.js');
  const { signIn } = await import('../provider/sign-in.js');
  const { formatReport, writeStages } = await import('../tools/migrate/live/folder.js');
  const { migrateCluster } = await import('../tools/migrate/live/migrate.js');
  const { out = 'migration', selector: labels, fromNamespace } = flags;
  const catalog = openCatalog(undefined);
  const kinds = chooseKinds(catalog, flags.kinds);
  const { kube, namespace: usual = 'default' } = await openCluster(flags, 'armature-migrate');
  try {
    const azure = await signIn(flags);
    tell(`Reading Azure as ${azure.who}`);
    const namespace = flags.namespace ?? usual;
    const migration = await migrateCluster({ kube, azure, catalog, kinds, namespace, labels, fromNamespace });
    writeStages(migration, out);
    process.exitCode = migration.problems.length === 0 ? 0 : 1;
    process.stdout.write(formatReport(migration, out));
  } finally {
    await kube.close();
  }
}
