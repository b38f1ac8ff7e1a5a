import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { IDENTITY, location, named, useSandbox } from './rig.js';

const rig = useSandbox();
const tagged = { location, tags: { by: 'us' } };

test.concurrent('a resource made by someone else is refused, and outlives the object', async () => {
  const t = await rig.tenant('foreign');
  rig.azure.put(t.idOf(IDENTITY, 'app'), { location });
  await t.apply('app', IDENTITY, tagged);
  await t.failing('app', 'To adopt it, set spec.arm.adopt to true');
  await t.remove('app');
  expect([...t.writes(), ...t.requests('DELETE')]).toEqual([]);
});

test.concurrent.each(['adopt', 'full-id', 'import'])('it is taken over when told to, by %s', async (way) => {
  const t = await rig.tenant(`by-${way}`);
  const id = t.idOf(IDENTITY, 'app');
  rig.azure.put(id, { location });
  if (way === 'import') {
    await t.apply('app', IDENTITY, tagged, { managementPolicies: ['Observe'] });
    await t.settled('app');
  }
  const untouched = t.writes().length === 0;
  const metadata = way === 'full-id' ? named(id.toLowerCase()) : {};
  await t.apply('app', IDENTITY, tagged, { metadata, managementPolicies: ['*'], arm: { adopt: way === 'adopt' } });
  await eventually(() => expect(rig.azure.get(id)?.tags).toEqual({ by: 'us' }));
  await t.remove('app');
  expect({ untouched, left: t.resources() }).toEqual({ untouched: true, left: [] });
});

test.concurrent('of many claimants at once one wins, and the others name it, even with adopt', async () => {
  const t = await rig.tenant('rivals');
  const names = ['a', 'b', 'c', 'd'];
  const claim = (name: string) =>
    t.manifest(
      name,
      IDENTITY,
      { location, tags: { by: name } },
      { metadata: named(name < 'c' ? 'app' : 'APP'), arm: { adopt: true } },
    );
  await rig.cluster.apply(...names.map(claim));
  const winner = await eventually(() => rig.azure.get(t.idOf(IDENTITY, 'app'))!.tags!.by!);
  const losers = names.filter((name) => name !== winner);
  for (const loser of losers) await t.failing(loser, `already managed by ArmResource rivals/${winner}`);

  await t.apply('reader', IDENTITY, {}, { metadata: named('app'), managementPolicies: ['Observe'] });
  await t.settled('reader');
  await t.remove(...losers, 'reader');
  expect([t.writes().length, t.requests('DELETE').length]).toEqual([1, 0]);
});

test.concurrent('a copy under another name owns nothing', async () => {
  const t = await rig.tenant('copies');
  await t.apply('app', IDENTITY, tagged);
  const { annotations, finalizers } = (await t.settled('app')).metadata;
  await t.patch('app', { spec: { managementPolicies: ['Observe'] } });
  await t.remove('app');

  await t.apply('copy', IDENTITY, tagged, { metadata: { annotations, finalizers } });
  await t.failing('copy', 'this object did not create it');
  await t.remove('copy');
  expect(t.resources()).toHaveLength(1);

  await t.apply('app', IDENTITY, tagged, { metadata: { annotations } });
  await t.settled('app');
  expect(t.writes()).toHaveLength(1);
});

test.concurrent('an edited identity is refused, and deleting goes by the pin', async () => {
  const t = await rig.tenant('moved');
  const [ours, theirs] = [t.idOf(IDENTITY, 'app'), t.idOf(IDENTITY, 'theirs')];
  rig.azure.put(theirs, { location });
  await t.apply('app', IDENTITY, tagged);
  await t.settled('app');

  await t.patch('app', { metadata: named('theirs') });
  await t.failing(
    'app',
    `this object manages ${ours}, but its external name, placement and provider config now give ${theirs}`,
  );
  await t.remove('app');
  expect(t.resources()).toEqual([theirs]);
});

test.concurrent('what kubectl replace strips is put back, and a field that it drops leaves Azure', async () => {
  const t = await rig.tenant('replaced');
  await t.apply('app', IDENTITY, tagged, { metadata: named('real-name') });
  await t.settled('app');

  await rig.cluster.kubectl(['replace', '--filename=-'], JSON.stringify(t.manifest('app', IDENTITY, { location })));
  expect((await t.settled('app')).metadata).toMatchObject({
    ...named('real-name'),
    finalizers: ['finalizer.managedresource.crossplane.io'],
  });
  expect(rig.azure.get(t.idOf(IDENTITY, 'real-name'))?.tags ?? {}).toEqual({});
  await t.remove('app');
  expect(t.resources()).toEqual([]);
});

test.concurrent('a paused object is left alone, and so is its deletion', async () => {
  const t = await rig.tenant('paused');
  await t.apply('app', IDENTITY, tagged);
  await t.settled('app');
  await t.kubectl('annotate', 'armresource', 'app', 'crossplane.io/paused=true');
  await t.kubectl('delete', 'armresource', 'app', '--wait=false');
  await t.kubectl('wait', 'armresource/app', '--for=condition=Synced=False');
  expect(t.resources()).toHaveLength(1);

  await t.kubectl('annotate', 'armresource', 'app', 'crossplane.io/paused-');
  await t.remove('app');
  expect(t.resources()).toEqual([]);
});
