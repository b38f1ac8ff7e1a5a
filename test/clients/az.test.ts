import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { run } from '../../src/testing/programs/index.js';
import { useShop } from './rig.js';

const { sandbox, env, home, group, reconcile, adopt } = useShop();

/** Words are split at spaces, so an argument that has one goes apart. */
async function az(command: string, ...more: string[]) {
  const output = await run('az', [...command.split(' '), ...more], { env });
  return output === '' ? undefined : JSON.parse(output);
}

interface Subject {
  /** The command's noun, and the flags that name the resource. */
  readonly noun: string;
  readonly name: string;
  readonly create: string;
  readonly update: string;
  /** The setting that the update changes, as a query, and its values before and after. */
  readonly setting: readonly [query: string, created: unknown, updated: unknown];
  /** Whether the update or the deletion asks first. */
  readonly asks?: readonly ('update' | 'delete')[];
}

const GROUP: Subject = {
  noun: 'group',
  name: '-n shop',
  create: '-l westeurope --tags team=shop',
  update: '--tags team=other',
  setting: ['tags.team', 'shop', 'other'],
  asks: ['delete'],
};

/** Each list is in the order of creation, and the lists do not depend on each other. */
const CHAINS: readonly (readonly Subject[])[] = [
  [
    {
      noun: 'storage account',
      name: '-g shop -n shopassets',
      create: '--sku Standard_LRS --access-tier Hot',
      update: '--access-tier Cool',
      setting: ['accessTier', 'Hot', 'Cool'],
      asks: ['update', 'delete'],
    },
  ],
  [
    {
      noun: 'network vnet',
      name: '-g shop -n shop',
      create: '--address-prefixes 10.0.0.0/16',
      update: '--address-prefixes 10.0.0.0/15',
      setting: ['addressSpace.addressPrefixes', ['10.0.0.0/16'], ['10.0.0.0/15']],
    },
    {
      noun: 'network vnet subnet',
      name: '-g shop --vnet-name shop -n apps',
      create: '--address-prefixes 10.0.1.0/24',
      update: '--private-endpoint-network-policies Enabled',
      setting: ['privateEndpointNetworkPolicies', 'Disabled', 'Enabled'],
    },
  ],
  [
    {
      noun: 'keyvault',
      name: '-g shop -n shop-vault',
      create: '--retention-days 7',
      update: '--enabled-for-deployment true',
      setting: ['properties.enabledForDeployment', false, true],
    },
  ],
  [
    {
      noun: 'identity',
      name: '-g shop -n web',
      create: '--tags team=shop',
      update: '--tags team=other',
      setting: ['tags.team', 'shop', 'other'],
    },
  ],
  [
    {
      noun: 'postgres flexible-server',
      name: '-g shop -n shop-orders',
      create:
        '-l westeurope --tier Burstable --sku-name Standard_B1ms --storage-size 32 --version 17 ' +
        '--admin-user shop --admin-password Not-a-real-1 --public-access None --yes',
      update: '--backup-retention 14',
      setting: ['backup.backupRetentionDays', 7, 14],
      asks: ['delete'],
    },
  ],
  [
    {
      noun: 'servicebus namespace',
      name: '-g shop -n shop-bus',
      create: '--sku Standard',
      update: '--disable-local-auth true',
      setting: ['disableLocalAuth', false, true],
    },
    {
      noun: 'servicebus queue',
      name: '-g shop --namespace-name shop-bus -n orders',
      create: '--max-delivery-count 5',
      update: '--max-delivery-count 3',
      setting: ['maxDeliveryCount', 5, 3],
    },
  ],
  [
    {
      noun: 'containerapp env',
      name: '-g shop -n shop',
      create: '-l westeurope --logs-destination none --tags team=shop',
      update: '--tags team=other',
      setting: ['tags.team', 'shop', 'other'],
      asks: ['delete'],
    },
    {
      noun: 'containerapp',
      name: '-g shop -n web',
      create:
        '--environment shop --image registry.invalid/web:1 --ingress external --target-port 80 ' +
        '--secrets key=not-a-real-key --env-vars MODE=live KEY=secretref:key',
      update: '--image registry.invalid/web:2',
      setting: ['properties.template.containers[0].image', 'registry.invalid/web:1', 'registry.invalid/web:2'],
      asks: ['delete'],
    },
  ],
];
const SUBJECTS = [GROUP, ...CHAINS.flat()];

const yes = ({ asks }: Subject, verb: 'update' | 'delete') => (asks?.includes(verb) ? ['--yes'] : []);
const create = ({ noun, name, create: flags }: Subject) => az(`${noun} create ${name} ${flags}`);
const show = ({ noun, name, setting }: Subject) => az(`${noun} show ${name} --query ${setting[0]}`);
const update = (it: Subject) =>
  az(`${it.noun} update ${it.name} ${it.update} --query ${it.setting[0]}`, ...yes(it, 'update'));
const remove = (it: Subject) => az(`${it.noun} delete ${it.name}`, ...yes(it, 'delete'));

/** By noun, what each command printed. */
async function inChains(act: (subject: Subject) => Promise<unknown>, chains: readonly (readonly Subject[])[]) {
  const printed: Record<string, unknown> = {};
  const inTurn = async (chain: readonly Subject[]) => {
    for (const subject of chain) printed[subject.noun] = await act(subject).catch((error: Error) => error.message);
  };
  await Promise.all(chains.map(inTurn));
  return printed;
}

const each = (value: (subject: Subject) => unknown, subjects = SUBJECTS) =>
  Object.fromEntries(subjects.map((it) => [it.noun, value(it)]));

let given: NodeJS.ProcessEnv;
let role: { id: string };

// Each test goes on from the one before.

test('az finds the endpoints, and signs in', async () => {
  const { url, credentials } = sandbox.azure;
  given = { ...env };
  // Not the sandbox's sign-in, and no secret for `armature` to fall back on.
  Object.assign(env, {
    AZURE_CONFIG_DIR: join(home, 'az'),
    AZURE_CORE_INSTANCE_DISCOVERY: 'false',
    AZURE_CORE_COLLECT_TELEMETRY: 'false',
    AZURE_CLIENT_SECRET: undefined,
    AZURE_SUBSCRIPTION_ID: undefined,
  });
  await az(`cloud register -n Local --endpoint-resource-manager ${url}`);
  await az('cloud set -n Local');
  const login = `login --service-principal -u ${credentials.clientId} --tenant ${credentials.tenantId} -p`;

  await expect(az(login, 'wrong')).rejects.toThrow('AADSTS7000215');
  expect(await az(login, credentials.clientSecret)).toMatchObject([{ id: credentials.subscriptionId }]);
});

test('az creates each resource', async () => {
  await create(GROUP);
  expect(await inChains(create, CHAINS)).toEqual(each(() => expect.any(Object), CHAINS.flat()));
  const { principalId } = sandbox.azure.get(
    `${group()}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/web`,
  )!.properties;
  const assignee = `--assignee-object-id ${principalId as string} --assignee-principal-type ServicePrincipal`;
  role = await az(`role assignment create ${assignee} --role Reader --scope ${group()} --description reads`);
  expect(role).toMatchObject({ principalId });
});

test("with az's sign-in, all is imported, plans no change, and is adopted with no write", async () => {
  expect(await adopt('--auth=cli')).toEqual([]);
});

test('what az updates is repaired, as az shows, and nothing else is lost', async () => {
  const { azure } = sandbox;
  expect(await inChains(update, [[GROUP], ...CHAINS])).toEqual(each(({ setting }) => setting[2]));
  await az('role assignment update --role-assignment', JSON.stringify({ ...role, description: 'other' }));
  expect(azure.get(role.id)).toMatchObject({ properties: { description: 'other' } });

  await reconcile();

  expect(await inChains(show, [[GROUP], ...CHAINS])).toEqual(each(({ setting }) => setting[1]));
  expect(await az(`role assignment list --scope ${group()} --fill-principal-name false`)).toMatchObject([
    { roleDefinitionName: 'Reader', description: 'reads' },
  ]);
  // The import left these values out, as possible secrets.
  expect(azure.stored(`${group()}/providers/Microsoft.App/containerApps/web`)!.properties).toMatchObject({
    configuration: { secrets: [{ name: 'key', value: 'not-a-real-key' }] },
    template: { containers: [{ env: [{ name: 'MODE', value: 'live' }, { secretRef: 'key' }] }] },
  });
});

test('az deletes each resource, signed in by the sandbox, which leaves the home folder alone', async () => {
  await sandbox.provider.stop();
  for (const name of Object.keys(env)) env[name] = given[name];

  await az(`role assignment delete --ids ${role.id}`);
  const printed = await inChains(
    remove,
    CHAINS.map((chain) => chain.toReversed()),
  );
  expect(Object.values(printed).filter(Boolean)).toEqual([]);
  expect(sandbox.azure.ids().map((id) => id.toLowerCase())).toEqual([group().toLowerCase()]);
  await remove(GROUP);

  expect(sandbox.azure.ids()).toEqual([]);
  expect(readdirSync(home).filter((name) => name.startsWith('.'))).toEqual([]);
});
