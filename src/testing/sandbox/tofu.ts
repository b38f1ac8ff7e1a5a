import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Emulator } from '../emulator/index.js';

/** Points OpenTofu's and Terraform's azurerm provider at the emulator, and keeps them off the user's own files. */
export async function tofuVariables({ url, credentials }: Emulator, folder: string): Promise<NodeJS.ProcessEnv> {
  const configuration = join(folder, 'tofurc');
  await mkdir(folder);
  await writeFile(configuration, 'disable_checkpoint = true\n');
  const { host } = new URL(url);
  return {
    TF_CLI_CONFIG_FILE: configuration,
    TF_DATA_DIR: join(folder, 'data'),
    // The emulator has none of a project's real resources, so an apply would drop them all from its real state.
    TF_WORKSPACE: 'armature-sandbox',
    ARM_METADATA_HOSTNAME: host,
    // The same, for the backend.
    ARM_METADATA_HOST: host,
    ARM_TENANT_ID: credentials.tenantId,
    ARM_CLIENT_ID: credentials.clientId,
    ARM_CLIENT_SECRET: credentials.clientSecret,
    ARM_SUBSCRIPTION_ID: credentials.subscriptionId,
    ARM_RESOURCE_PROVIDER_REGISTRATIONS: 'none',
  };
}

/** `env` without the user's tokens, and without arguments that could name their real state. */
export function withoutTofuSettings(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/^TF_(TOKEN_|CLI_ARGS|CLOUD_)/.test(name)));
}
