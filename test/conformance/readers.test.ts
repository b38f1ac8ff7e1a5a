/** What `kubectl wait`, kstatus and Argo CD make of every version of an object, and what a restored copy may do. */
import { expect, test } from '@jest/globals';
import { ARM_RESOURCE } from '../../src/provider/api.js';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { eventually } from '../support/eventually.js';
import { condition, location, useSandbox } from './rig.js';

const NETWORK = 'Microsoft.Network/virtualNetworks@2024-05-01';
const rig = useSandbox();
const spanning = (...addressPrefixes: string[]) => ({ location, properties: { addressSpace: { addressPrefixes } } });

/** `--for=condition=Ready`, as in pkg/cmd/wait/condition.go of kubernetes/kubectl. */
function kubectlWait(object: ManagedResource) {
  const ready = condition(object, 'Ready');
  const seen = ready?.observedGeneration ?? object.status?.observedGeneration ?? Infinity;
  return ready?.status === 'True' && seen >= object.metadata.generation! ? 'met' : 'waiting';
}

/** As in pkg/kstatus/status of kubernetes-sigs/cli-utils. No object here is ever Reconciling or Stalled. */
function kstatus(object: ManagedResource) {
  const { deletionTimestamp, generation } = object.metadata;
  if (deletionTimestamp) return 'Terminating';
  if ((object.status?.observedGeneration ?? generation) !== generation) return 'InProgress';
  return (condition(object, 'Ready')?.status ?? 'True') === 'True' ? 'Current' : 'InProgress';
}

/** As in resource_customizations/_.crossplane.io of argoproj/argo-cd, less its own rule for what is being deleted. */
function argoCd({ status }: ManagedResource) {
  if (!status) return 'Healthy';
  const decisive: Record<string, string> = { 'Synced False': 'Degraded', 'Ready True': 'Healthy' };
  return status.conditions?.map((each) => decisive[`${each.type} ${each.status}`]).find(Boolean) ?? 'Progressing';
}

const DONE = 'met Current Healthy';
const UNDER_WAY = 'waiting InProgress Progressing';
const REFUSED = 'waiting InProgress Degraded';
/** Argo CD reads no generation, so it goes by the old status until the provider has first answered an edit. */
const UNSEEN = 'waiting InProgress Healthy';

test('no reader takes a create, an update, a refusal or a deletion for done', async () => {
  const t = await rig.tenant('readers');
  const id = t.idOf(NETWORK, 'hub');
  rig.azure.inject({ path: id, times: Infinity, operationMs: 1500 });
  const { resourceVersion } = await rig.kube.snapshot(ARM_RESOURCE, () => undefined, {});
  const events = rig.kube.watch<ManagedResource>(ARM_RESOURCE, resourceVersion);
  const edit = (body: object) => t.patch('hub', { spec: { forProvider: { body } } });
  const inAzure = () => rig.azure.get(id)?.properties;

  /** What the readers say of each version up to the first of which they say `last`, without repeats. */
  async function readingsUntil(last: string) {
    const readings: string[] = [];
    while (readings.at(-1) !== last) {
      const { value } = await events.next();
      if (!value) throw new Error(`the watch ended after ${readings.join(', ')}`);
      if (value.type === 'BOOKMARK') continue;
      const reading = [kubectlWait, kstatus, argoCd].map((reader) => reader(value.object)).join(' ');
      if (reading !== readings.at(-1)) readings.push(reading);
    }
    return readings;
  }

  await t.create('hub', NETWORK, spanning('10.0.0.0/16'));
  expect(await readingsUntil(DONE)).toEqual([UNDER_WAY, DONE]);
  expect(inAzure()).toMatchObject({ provisioningState: 'Succeeded' });

  const wider = spanning('10.0.0.0/16', '10.1.0.0/16');
  await edit(wider);
  expect(await readingsUntil(DONE)).toEqual([UNSEEN, UNDER_WAY, DONE]);
  expect(inAzure()).toMatchObject({ provisioningState: 'Succeeded', ...wider.properties });

  const refusals = ['PUT', 'PATCH'].map((method) =>
    rig.azure.inject({
      method,
      path: id,
      times: Infinity,
      reply: { status: 400, body: { error: { code: 'Injected', message: 'no' } } },
    }),
  );
  await edit(spanning('10.2.0.0/16'));
  expect(await readingsUntil(REFUSED)).toEqual([UNSEEN, REFUSED]);
  await expect(t.kubectl('wait', 'armresource/hub', '--for=condition=Ready', '--timeout=0')).rejects.toThrow(
    /timed out|not met/,
  );

  // What refers to it goes on meanwhile.
  const valuesFrom = [{ path: 'tags.hub', resourceRef: { name: 'hub' } }];
  await t.create('spoke', NETWORK, spanning('10.9.0.0/16'), { valuesFrom });
  await t.settled('spoke');
  await t.remove('spoke');
  refusals.forEach((each) => each.clear());

  await edit(wider);
  await t.settled('hub');
  rig.azure.inject({
    path: id,
    times: Infinity,
    reply: { status: 503, body: { error: { code: 'Injected', message: 'no' } } },
  });
  await t.kubectl('delete', 'armresource/hub', '--wait=false');
  await eventually(async () => {
    const hub = (await t.get('hub'))!;
    expect([kubectlWait(hub), kstatus(hub), condition(hub, 'Ready')?.reason]).toEqual([
      'waiting',
      'Terminating',
      'Deleting',
    ]);
  });
  await events.return();
});

test('a restored cluster deletes nothing until one command has said that it is the owner', async () => {
  const t = await rig.tenant('restored');
  const names = ['first', 'second', 'orphan'];
  for (const name of names) await t.create(name, NETWORK, spanning('10.0.0.0/16'));
  const objects = await Promise.all(names.map(t.settled));
  const secrets = { apiVersion: 'v1', kind: 'Secret', plural: 'secrets' };
  const key = { namespace: 'crossplane-system', name: 'provider-armature-ownership-key' };
  const { metadata: old, ...secret } = (await rig.kube.get(secrets, key))!;

  // To the provider, a cluster is another when that Secret is. This backup is of one that had been told already.
  await rig.provider.stop();
  await rig.kube.delete(secrets, key);
  const annotations = { 'armature.crossplane.io/confirmed-owner': old.uid! };
  await rig.kube.create(secrets, { ...secret, metadata: { ...key, annotations } });
  for (const {
    metadata: { name, annotations: kept, finalizers },
  } of objects) {
    await t.patch(name, { metadata: { finalizers: null } });
    await t.remove(name);
    await t.create(name, NETWORK, spanning('10.0.0.0/16'), { metadata: { annotations: kept, finalizers } });
  }
  rig.startProvider();
  await Promise.all(names.map(t.settled));

  await t.kubectl('delete', 'armresource', ...names, '--wait=false');
  const [refused] = await Promise.all(names.map((name) => t.failing(name, 'this object is a copy')));
  await t.patch('orphan', { spec: { managementPolicies: ['Observe'] } });
  await t.remove('orphan');
  expect([t.writes().length, t.requests('DELETE').length]).toEqual([3, 0]);

  const [, command] = /`kubectl (.*)`/.exec(condition(refused, 'Synced')!.message!)!;
  await rig.cluster.kubectl(command!.split(' '));
  await t.remove('first', 'second');
  expect(t.resources()).toEqual([t.idOf(NETWORK, 'orphan')]);
});
