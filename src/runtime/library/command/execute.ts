import type { Command } from 'commander';
import { messageOf } from '../../../kube/errors.js';
import { tell } from '../../../json/printable.js';

/** Runs a command line, and reports a failure as its message alone. */
export async function execute(
  program: Command,
  args: readonly string[],
  explain: (error: unknown) => string = messageOf,
): Promise<void> {
  // Whoever reads our output may have seen enough, as `head` has. That does not change the exit code.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? process.exitCode : 1),
  );
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    tell(`${program.name()}: ${explain(error)}`);
    // At once: a provider that has lost its lease must not linger while its successor starts.
    process.exit(1);
  }
}
