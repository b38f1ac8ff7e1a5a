import { Option, type Command } from 'commander';
import type { SignInOptions } from '../provider/sign-in.js';

/** Pass these to `signIn`. */
export type AzureFlags = SignInOptions;

/** Adds the flags of every command that reads Azure. */
export function addAzureFlags(command: Command): Command {
  return command
    .option('--subscription <id>', "where resources that name none are (default: AZURE_SUBSCRIPTION_ID, else az's)")
    .addOption(
      new Option('--auth <method>', 'how to sign in (default: as the AZURE_* variables say, else cli)').choices([
        'secret',
        'certificate',
        'workload',
        'cli',
        'managed',
      ]),
    )
    .option('--cloud <name>', "public, usgovernment or china (default: AZURE_ENVIRONMENT, else az's, else public)");
}
