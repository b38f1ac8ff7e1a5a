import assert from 'node:assert/strict';
import { conditionOf } from '../../dist/runtime/conditions.js';
import { deleteObjects, polled, settled, shows, writing, type Scene } from './checks.ts';
import { RULE, RUN_TAG, type Member } from './estate.ts';

/** In order. Each starts from what the last one left, and names every write that the provider may send. */
export const STEPS: Readonly<Record<string, (scene: Scene) => Promise<void>>> = {
  'Create, with the objects applied before what they refer to': create,
  'Write nothing at rest': (scene) => writing(scene, {}, () => polled(scene, ...created(scene))),
  'Update two parents, and keep their children': update,
  'Repair drift, and name the field': repairDrift,
  "Refuse a stranger's resource, and leave it when the object goes": refuseStranger,
  'Adopt it when told to, and keep what the spec does not set': adopt,
  'Write nothing after being killed and restarted': restart,
  'Delete everything': deleteAll,
};

function created({ estate: { group, identity, firewall, rule, network, subnet } }: Scene): Member[] {
  return [group, identity, firewall, rule, network, subnet];
}

async function create(scene: Scene): Promise<void> {
  const { group, identity, firewall, rule, network, subnet } = scene.estate;
  await writing(scene, { PUT: created(scene) }, async () => {
    for (const member of created(scene).reverse()) await scene.rig.create(member);
    await settled(scene, ...created(scene));

    await shows(scene, group, { [`tags.${RUN_TAG}`]: group.name });
    const { properties } = await shows(scene, identity, { 'tags.stage': 'created' });
    await shows(scene, rule, {
      'properties.access': 'Deny',
      'properties.description': String(properties?.principalId),
    });
    await shows(scene, network, { 'properties.addressSpace.addressPrefixes': ['10.20.0.0/16'] });
    await shows(scene, subnet, { 'properties.networkSecurityGroup.id': firewall.id });
  });
}

async function update(scene: Scene): Promise<void> {
  const { firewall, rule, network, subnet } = scene.estate;
  const addressPrefixes = ['10.20.0.0/16', '10.21.0.0/16'];
  // A child that was lost and made anew would show as a write.
  await writing(scene, { PUT: [network], tags: [firewall] }, async () => {
    await scene.rig.patch(network, { forProvider: { properties: { addressSpace: { addressPrefixes } } } });
    await scene.rig.patch(firewall, { forProvider: { tags: { stage: null, edited: 'yes' } } });

    await shows(scene, network, { 'properties.addressSpace.addressPrefixes': addressPrefixes });
    await shows(scene, firewall, { 'tags.stage': null, 'tags.edited': 'yes' });
    await shows(scene, subnet, { 'properties.networkSecurityGroup.id': firewall.id });
    await shows(scene, rule, { 'properties.access': 'Deny' });
    await polled(scene, network, firewall);
    await settled(scene, ...created(scene));
  });
}

async function repairDrift(scene: Scene): Promise<void> {
  const { rig, azure, estate } = scene;
  const { rule } = estate;
  await writing(scene, { PUT: [rule] }, async () => {
    const description: unknown = (await shows(scene, rule)).properties?.description;
    await rig.until(() => azure.put(rule, { properties: { ...RULE, description, access: 'Allow' } }));

    await rig.until(async () => {
      const messages = await rig.events(rule, 'UpdatedExternalResource');
      const isNamed = messages.some((message) => message.endsWith(': properties.access'));
      assert(isNamed, `no event names properties.access alone: ${JSON.stringify(messages)}`);
    });
    await shows(scene, rule, { 'properties.access': 'Deny' });
    await settled(scene, rule);
  });
}

async function refuseStranger(scene: Scene): Promise<void> {
  const { rig, azure, estate } = scene;
  const { identity, stranger } = estate;
  await writing(scene, {}, async () => {
    const { location } = await shows(scene, identity);
    await rig.until(() => azure.put(stranger, { location, tags: { stage: 'theirs', keeper: 'someone' } }));
    await shows(scene, stranger);

    await rig.create(stranger);
    await rig.until(async () => {
      const { status, message = '' } = conditionOf((await rig.get(stranger)) ?? {}, 'Synced') ?? {};
      assert(status === 'False' && message.includes('spec.arm.adopt'), `the stranger is not refused: ${message}`);
    });
    await deleteObjects(scene, stranger);
    await shows(scene, stranger, { 'tags.stage': 'theirs' });
  });
}

async function adopt(scene: Scene): Promise<void> {
  const { stranger } = scene.estate;
  await writing(scene, { tags: [stranger] }, async () => {
    const principalId = String((await shows(scene, stranger)).properties?.principalId);
    await scene.rig.create(stranger, { arm: { adopt: true } });
    await shows(scene, stranger, {
      'tags.stage': 'created',
      'tags.keeper': 'someone',
      'properties.principalId': principalId,
    });
    // A provider that is killed before it has read its own write back rightly sends it again.
    await polled(scene, stranger);
    await settled(scene, stranger);
  });
}

async function restart(scene: Scene): Promise<void> {
  await writing(scene, {}, async () => {
    await scene.rig.restartProvider();
    await polled(scene, ...Object.values(scene.estate));
    await settled(scene, ...Object.values(scene.estate));
  });
}

async function deleteAll(scene: Scene): Promise<void> {
  const { rig, azure, estate } = scene;
  const { group, identity, stranger, firewall, rule, network, subnet } = estate;
  // From the inside out, so that nothing goes merely because its parent did.
  for (const wave of [[rule, subnet], [identity, stranger, firewall, network], [group]]) {
    await writing(scene, { DELETE: wave }, async () => {
      await deleteObjects(scene, ...wave);
      for (const member of wave) {
        await rig.until(async () => assert(!(await azure.get(member)), `Azure still has ${member.id}`));
      }
    });
  }
}
