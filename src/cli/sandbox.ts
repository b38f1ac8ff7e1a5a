import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { durationOption } from '../library/arguments.js';
import { catalogOption, openCatalog } from './catalog.js';
import { ENDING_SIGNALS, statusOf, untilSignalled } from './signals.js';

interface Flags {
  readonly poll: number;
  readonly kinds?: string[];
  readonly catalog?: string;
  readonly overrides?: string;
  readonly provider?: string;
}

const WELCOME = `The sandbox is ready. Kubernetes is real; Azure is emulated, and nothing here reaches the real one.
kubectl and armature are on PATH, and the provider's log is in $ARMATURE_PROVIDER_LOG. Exit the shell to clean up.`;

export function addSandbox(program: Command): void {
  program
    .command('sandbox')
    .description('start a real API server, an emulated Azure and the provider, and run a command against them')
    .usage('[options] [-- COMMAND [ARGUMENT…]]')
    .argument('[COMMAND...]', 'what to run; the default is a shell')
    .addOption(durationOption('--poll', 'how often each resource is checked for drift', '5s'))
    .option('--kinds <glob...>', 'the kinds to install, as <plural>.<group>; the default is about 50 common ones')
    .addOption(catalogOption())
    .addOption(
      new Option(
        '--provider <program>',
        "a provider of your own, with all its kinds, in place of Armature's",
      ).conflicts(['catalog', 'overrides']),
    )
    .passThroughOptions()
    .action(async (command: string[], flags: Flags) => {
      process.exitCode = await sandbox(command, flags);
    });
}

async function sandbox([program, ...args]: readonly string[], flags: Flags): Promise<number> {
  const catalog = openCatalog(flags.catalog);
  // Whoever made a catalogue has already chosen its kinds.
  const kinds = flags.kinds ?? (flags.catalog === undefined ? undefined : ['*']);
  const providerArgs = [
    `--poll=${flags.poll}ms`,
    ...(flags.catalog === undefined ? [] : [`--catalog=${resolve(flags.catalog)}`]),
    ...(flags.overrides === undefined ? [] : [`--overrides=${resolve(flags.overrides)}`]),
  ];
  const signal = untilSignalled();
  const [{ startSandbox }, { sandboxEnvironment }] = await Promise.all([
    import('../testing/sandbox/index.js'),
    import('../testing/sandbox/shell.js'),
  ]);
  const started = await startSandbox({
    program: flags.provider,
    kinds,
    catalog,
    providerArgs,
    progress: console.error,
    signal,
  }).catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error)));
  try {
    const env = started && (await sandboxEnvironment(started, process.env));
    if (!env || signal.aborted) return statusOf(signal.reason as NodeJS.Signals);
    if (program === undefined) console.error(WELCOME);
    return await runInForeground(program ?? (process.env.SHELL || '/bin/sh'), args, env);
  } finally {
    await started?.stop();
  }
}

/** Resolves with the exit status that a shell would report. */
function runInForeground(program: string, args: readonly string[], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(program, args, { env, stdio: 'inherit' });
  // A terminal sends Ctrl-C to the command by itself.
  const forwarded = ENDING_SIGNALS.filter((signal) => signal !== 'SIGINT' || !process.stdin.isTTY);
  for (const signal of forwarded) process.on(signal, () => child.kill(signal));

  return new Promise((end) => {
    child.on('exit', (code, signal) => end(signal ? statusOf(signal) : (code ?? 1)));
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      console.error(`armature: cannot run ${program}: ${code === 'ENOENT' ? 'no such command' : code}`);
      end(code === 'ENOENT' ? 127 : 126);
    });
  });
}
