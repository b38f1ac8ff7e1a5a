import { copyFileSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from '@jest/globals';
import { getAt } from '../../src/json/access.js';
import { run } from '../../src/testing/programs/index.js';
import { INSTALLED } from './installed.js';
import { useShop } from './rig.js';

const { sandbox, env, home, objects, reconcile, adopt } = useShop();
const TAGGED = [
  'azurerm_container_app.web',
  'azurerm_container_app_environment.shop',
  'azurerm_key_vault.shop',
  'azurerm_postgresql_flexible_server.orders',
  'azurerm_resource_group.shop',
  'azurerm_servicebus_namespace.shop',
  'azurerm_storage_account.assets',
  'azurerm_user_assigned_identity.web',
  'azurerm_virtual_network.shop',
];

const tofu = (...args: string[]) =>
  run('tofu', [`-chdir=${home}`, ...args], { env: { ...env, TF_CLI_ARGS: '-no-color', GOGC: '400' } });

interface Change {
  address: string;
  change: { before: Record<string, unknown> | null; after: Record<string, unknown> };
}

/** By resource, what Azure has in each attribute that azurerm would change. */
async function plan() {
  await tofu('plan', '-out=plan');
  const changes: Change[] = JSON.parse(await tofu('show', '-json', 'plan')).resource_changes;
  expect(changes).toHaveLength(12);
  const differences = changes.map(({ address, change: { before, after } }) => {
    const differing = Object.entries(before ?? { missing: true }).filter(
      ([name, value]) => !isDeepStrictEqual(value, after[name]),
    );
    return [address, Object.fromEntries(differing)] as const;
  });
  return Object.fromEntries(differences.filter(([, attributes]) => Object.keys(attributes).length > 0));
}

/** Sets the tag wherever there are tags, and those properties that are given for the last segment of a type. */
async function edit(team: string, properties: Record<string, object> = {}) {
  for (const { type, object } of await objects()) {
    const segment = object.metadata.annotations!['crossplane.io/external-name']!.split('/').at(-2)!;
    const inBody = type.kind === 'ArmResource' ? ['body'] : [];
    const tags = getAt(object.spec.forProvider, [...inBody, 'tags']) && { team };
    const body = { tags, properties: properties[segment] };
    await sandbox.kube.patch(type, object.metadata, { spec: { forProvider: inBody.length > 0 ? { body } : body } });
  }
  await reconcile();
}

// Each test goes on from the one before.

test('azurerm applies, and then plans no change', async () => {
  copyFileSync(new URL('shop.tf', import.meta.url), join(home, 'shop.tf'));
  await tofu('init', `-plugin-dir=${join(INSTALLED.tofu, 'plugins')}`);

  expect(await tofu('apply', '-auto-approve')).toContain('12 added');
  expect(await tofu('plan', '-detailed-exitcode')).toContain('No changes');
});

test('all is imported, plans no change, and is adopted with no write', async () => {
  expect(await adopt()).toEqual([]);
});

test('after the provider has changed a tag, azurerm sees that tag and nothing else', async () => {
  await edit('platform');

  expect(await plan()).toEqual(Object.fromEntries(TAGGED.map((address) => [address, { tags: { team: 'platform' } }])));
});

// Tags can take a way of their own, so this is what tries each type's own update.
test('after the provider has changed a setting, azurerm sees that setting and nothing else', async () => {
  await edit('shop', {
    containerApps: { configuration: { maxInactiveRevisions: 5 } },
    flexibleServers: { backup: { backupRetentionDays: 21 } },
    namespaces: { disableLocalAuth: true },
    queues: { maxDeliveryCount: 7 },
    storageAccounts: { accessTier: 'Hot' },
    subnets: { privateEndpointNetworkPolicies: 'Enabled' },
    vaults: { enabledForDeployment: true },
    virtualNetworks: { dhcpOptions: { dnsServers: ['10.0.0.5'] } },
  });

  expect(await plan()).toEqual({
    'azurerm_container_app.web': { max_inactive_revisions: 5 },
    'azurerm_key_vault.shop': { enabled_for_deployment: true },
    'azurerm_postgresql_flexible_server.orders': { backup_retention_days: 21 },
    'azurerm_servicebus_namespace.shop': { local_auth_enabled: false },
    'azurerm_servicebus_queue.orders': { max_delivery_count: 7 },
    'azurerm_storage_account.assets': { access_tier: 'Hot' },
    'azurerm_subnet.apps': { private_endpoint_network_policies: 'Enabled' },
    'azurerm_virtual_network.shop': { dns_servers: ['10.0.0.5'] },
  });
});

test("the project's own state is left alone, and nothing is kept in the home folder", () => {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.map(({ parentPath, name }) => relative(home, join(parentPath, name))).sort()).toEqual([
    '.terraform.lock.hcl',
    'plan',
    'shop.tf',
    'shop.yaml',
    'terraform.tfstate.d/armature-sandbox/terraform.tfstate',
  ]);
});
