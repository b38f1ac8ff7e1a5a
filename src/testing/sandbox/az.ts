import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Emulator } from '../emulator/index.js';

const CLOUD = 'Emulator';

/**
 * Fills a new configuration folder as `az cloud register` and `az login` would. Running those would add seconds to the
 * start of every sandbox.
 */
export async function azVariables({ url, credentials }: Emulator, folder: string): Promise<NodeJS.ProcessEnv> {
  const { tenantId, clientId, clientSecret, subscriptionId } = credentials;
  const endpoints = [
    'resource_manager',
    'active_directory',
    'active_directory_resource_id',
    'microsoft_graph_resource_id',
  ];
  const subscription = {
    id: subscriptionId,
    name: 'Emulated',
    state: 'Enabled',
    isDefault: true,
    tenantId,
    environmentName: CLOUD,
    user: { name: clientId, type: 'servicePrincipal' },
  };
  const files = {
    config: ini({
      cloud: { name: CLOUD },
      // With discovery, a sign-in asks Microsoft to vouch for the emulator's host.
      core: { instance_discovery: 'false', collect_telemetry: 'false', survey_message: 'false', first_run: 'false' },
    }),
    'clouds.config': ini({
      [CLOUD]: {
        ...Object.fromEntries(endpoints.map((name) => [`endpoint_${name}`, url])),
        // Data planes are not emulated, and the real host of that name would be a stranger's.
        suffix_storage_endpoint: 'storage.invalid',
        suffix_keyvault_dns: '.vault.invalid',
      },
    }),
    'azureProfile.json': JSON.stringify({ subscriptions: [subscription] }),
    'service_principal_entries.json': JSON.stringify([
      { tenant: tenantId, client_id: clientId, client_secret: clientSecret },
    ]),
  };
  await mkdir(folder);
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  return { AZURE_CONFIG_DIR: folder };
}

function ini(sections: Readonly<Record<string, Readonly<Record<string, string>>>>): string {
  const lines = Object.entries(sections).flatMap(([section, values]) => [
    `[${section}]`,
    ...Object.entries(values).map(([name, value]) => `${name} = ${value}`),
  ]);
  return `${lines.join('\n')}\n`;
}
