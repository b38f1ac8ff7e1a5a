import { expect, test } from '@jest/globals';
import { actionsOf, location, object, plannerFor, secret } from '../tools/plan/support.js';
import { API, deploy, stackOf, startAzure, templateFor, widget } from '../tools/template/support.js';
import type { Rig } from '../testing/emulator/rig.js';
import { startCluster } from './support.js';

const NAME = 'metadata.annotations[crossplane.io/external-name]';
const FRONTEND = 'properties.loadBalancingRules[name=http].properties.frontendIPConfiguration.id';
const target = {
  resourceRef: { apiVersion: API, kind: 'ArmResource', name: 'target' },
  fieldPath: 'status.atProvider.name',
};

const balancer = object(
  'network/LoadBalancer',
  'front',
  {
    location,
    properties: {
      frontendIPConfigurations: [{ name: 'public' }],
      loadBalancingRules: [{ name: 'http', properties: { protocol: 'Tcp', frontendPort: 80 } }],
    },
  },
  {
    // The entries that name and place it come after the one that needs its ID.
    valuesFrom: [
      { path: FRONTEND, template: '${self.id}/frontendIPConfigurations/public' },
      { path: 'tags.home', template: '${self.name} in ${config.tenantId}, not $${self.id}' },
      { path: 'parentId', template: '/subscriptions/${config.subscriptionId}/resourceGroups/shop' },
      { path: NAME, template: 'for-${target}', values: { target } },
    ],
  },
);
const ALL = [balancer, widget('target', {}, { annotations: { 'crossplane.io/external-name': 'vm1' } })];

function expectBalancer({ emulator, id }: Rig) {
  const own = id('Network/loadBalancers/for-vm1');
  expect(emulator.get(own)).toMatchObject({
    tags: { home: `for-vm1 in ${emulator.credentials.tenantId}, not \${self.id}` },
    properties: {
      loadBalancingRules: [
        { properties: { frontendIPConfiguration: { id: `${own}/frontendIPConfigurations/public` } } },
      ],
    },
  });
}

test("a spec uses its own ID, its config's tenant and subscription, and another's name, in one write", async () => {
  const rig = await startCluster(ALL);
  expect(await rig.apply()).toEqual({});
  expectBalancer(rig);
  expect(rig.writes()).toEqual(['PUT vm1', 'PUT for-vm1']);

  const renamed = { path: NAME, template: 'other' };
  const valuesFrom = (balancer.spec as never as { valuesFrom: object[] }).valuesFrom.with(3, renamed);
  expect(await rig.apply([{ ...balancer, spec: { ...balancer.spec, valuesFrom } }], 0)).toEqual({
    front: expect.stringContaining('gives the name "other", but the external name is "for-vm1"'),
  });
  expect(await rig.remove()).toEqual({});
  expect(rig.writes().slice(2).sort()).toEqual(['DELETE for-vm1', 'DELETE vm1']);
});

test('a template and a plan give the same values', async () => {
  const rig = await startAzure();
  await deploy(rig, await templateFor(ALL));
  expectBalancer(rig);

  const adopting = ALL.map((each) => ({ ...each, spec: { ...each.spec, arm: { adopt: true } } }));
  const plan = await plannerFor(rig.emulator)(adopting, { tenantId: rig.emulator.credentials.tenantId });
  expect(actionsOf(plan)).toEqual({ front: 'adopt', target: 'adopt' });
  expect(plan.objects.flatMap(({ changes }) => changes)).toEqual([]);
});

test.each([
  [{ path: 'tags.a', template: '${self.ID}' }, /self\.ID.*not in values/, /did you mean.*self\.id/],
  [{ path: NAME, template: '${self.name}' }, /cannot be made of itself/, /self\.name/],
  [{ path: NAME, secretKeyRef: { name: 's', key: 'k' } }, /anything but a Secret/, /anything but a Secret/],
])('the provider and validate refuse %j', async (entry, byProvider, byValidate) => {
  const objects = [secret('s', { k: 'hidden' }), widget('w', { valuesFrom: [entry] })];
  const rig = await startCluster(objects);
  expect(await rig.apply(objects, 0)).toEqual({ w: expect.stringMatching(byProvider) });
  expect(rig.writes()).toEqual([]);
  await expect(stackOf(objects)).rejects.toThrow(byValidate);
});
