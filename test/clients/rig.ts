import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { crdNameOf } from '../../src/kube/objects.js';
import { typeOf } from '../../src/provider/api.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { run } from '../../src/testing/programs/index.js';
import { sandboxEnvironment } from '../../src/testing/sandbox/shell.js';
import { condition, useSandbox } from '../conformance/rig.js';
import { eventually } from '../support/eventually.js';
import { throwAwayEnvironment } from './installed.js';

const TYPES = [
  'App/containerApps',
  'App/managedEnvironments',
  'Authorization/roleAssignments',
  'DBforPostgreSQL/flexibleServers',
  'KeyVault/vaults',
  'ManagedIdentity/userAssignedIdentities',
  'Network/virtualNetworks',
  'Network/virtualNetworks/subnets',
  'Resources/resourceGroups',
  'ServiceBus/namespaces',
  'ServiceBus/namespaces/queues',
  'Storage/storageAccounts',
].flatMap((type) => CATALOG.ofType(`Microsoft.${type}`).map(typeOf));
const ANY_TYPE = { apiVersion: 'arm.m.crossplane.io/v1beta1', kind: 'ArmResource', plural: 'armresources' };

/** A sandbox in which a client makes the group `shop`, and the provider then takes it over. */
export function useShop() {
  const kinds = TYPES.map(crdNameOf);
  // The provider looks only when it is asked to. With a Retry-After of 0, Microsoft's SDKs would wait 30 s.
  const sandbox = useSandbox(['--poll=1h'], { kinds, emulator: { operationMs: 0, retryAfterSeconds: 1 } });
  const own = throwAwayEnvironment();
  const env: NodeJS.ProcessEnv = {};
  beforeAll(async () => void Object.assign(env, await sandboxEnvironment(sandbox, own)));

  const group = () => `/subscriptions/${sandbox.azure.credentials.subscriptionId}/resourceGroups/shop`;
  const objects = async () => {
    const lists = [ANY_TYPE, ...TYPES].map(async (type) =>
      (await sandbox.kube.list<ManagedResource>(type)).map((object) => ({ type, object })),
    );
    return (await Promise.all(lists)).flat();
  };

  let requests = 0;
  /** Has the provider reconcile every object, and waits until it reports each as Ready and Synced. */
  async function reconcile() {
    const request = String(++requests);
    const metadata = { annotations: { 'crossplane.io/reconcile-requested-at': request } };
    for (const { type, object } of await objects()) await sandbox.kube.patch(type, object.metadata, { metadata });
    const isDone = (object: ManagedResource) =>
      object.status?.lastHandledReconcileAt === request &&
      ['Ready', 'Synced'].every((type) => {
        const { status, observedGeneration } = condition(object, type) ?? {};
        return status === 'True' && observedGeneration === object.metadata.generation;
      });
    const unfinished = async () =>
      (await objects()).flatMap(({ object }) =>
        isDone(object) ? [] : [[object.metadata.name, object.status?.conditions]],
      );
    await eventually(async () => expect(await unfinished()).toEqual([]), 180_000, 1500);
  }

  /** Imports all of the group, plans no change, and applies. Returns what was written to Azure meanwhile. */
  async function adopt(...signIn: string[]) {
    const { azure, cluster } = sandbox;
    const start = azure.requests.length;
    const file = join(own.HOME, 'shop.yaml');
    const manifests = await run('armature', ['import', group(), '--manage', ...signIn, '--kinds', ...kinds], { env });
    writeFileSync(file, manifests);
    const imported = parseAllDocuments(manifests).map((document) =>
      (document.getIn(['metadata', 'annotations', 'crossplane.io/external-name']) as string).toLowerCase(),
    );
    const left = azure.ids().filter((id) => !imported.includes(id.toLowerCase()));
    // Azure makes this one with the namespace.
    expect(left).toEqual([expect.stringMatching(/\/RootManageSharedAccessKey$/)]);

    const plan = JSON.parse(await run('armature', ['plan', file, '--output=json', ...signIn], { env }));
    expect(plan.objects).toMatchObject(imported.map(() => ({ action: 'adopt', changes: [], writes: [] })));

    await cluster.kubectl(['apply', `--filename=${file}`, '--validate=strict']);
    await reconcile();
    await reconcile();
    return azure.requests.slice(start).filter(({ method }) => method !== 'GET');
  }

  return { sandbox, env, home: own.HOME, group, objects, reconcile, adopt };
}
