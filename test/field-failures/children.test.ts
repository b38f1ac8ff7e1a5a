import { describe, expect, test } from '@jest/globals';
import type { JsonObject } from '../../src/json/value.js';
import { HERE, NETWORK, refusal, startAzure, VAULT } from '../external/support/azure.js';

describe.each(['Merge', 'Replace'] as const)('%s', (updateMode) => {
  test.each<[string, string, JsonObject]>([
    ['securityRules', 'Microsoft.Network/networkSecurityGroups', { access: 'Deny' }],
    ['routes', 'Microsoft.Network/routeTables', { nextHopType: 'None' }],
    ['virtualNetworkPeerings', NETWORK, { allowForwardedTraffic: true }],
    ['inboundNatRules', 'Microsoft.Network/loadBalancers', { frontendPort: 22 }],
  ])("others' %s are no drift and survive an update, even one that they race", async (list, type, properties) => {
    const azure = await startAzure();
    const body = { ...HERE, properties: { [list]: [{ name: 'inline', properties }] } };
    const parent = await azure.settled(type, body, { arm: { updateMode } });
    const idOf = (name: string) => `${parent.id}/${list}/${name}`;
    azure.emulator.put(idOf('early'), { properties });
    expect(await parent.pass()).toMatchObject({ step: 'rest' });

    parent.onSave = () => {
      azure.emulator.put(idOf('late'), { properties });
      parent.onSave = undefined;
    };
    await parent.edit().settle();
    const names = ['inline', 'early', 'late'];
    expect(names.map((name) => azure.emulator.get(idOf(name)))).toMatchObject(names.map(() => ({ properties })));
    expect(new Set(parent.reasons.flat())).toEqual(new Set(['properties.edited']));
  });

  test('an extension that was added to a scale set is no drift, and survives an update', async () => {
    const azure = await startAzure();
    const profile = (...names: string[]) => ({
      virtualMachineProfile: { extensionProfile: { extensions: names.map((name) => ({ name })) } },
    });
    const body = { ...HERE, properties: profile('ours') };
    const scaleSet = await azure.settled('Microsoft.Compute/virtualMachineScaleSets', body, { arm: { updateMode } });
    azure.emulator.change(scaleSet.id, ({ properties }) => Object.assign(properties, profile('ours', 'theirs')));
    await scaleSet.edit().settle();
    expect(azure.lastPut().properties).toMatchObject(profile('ours', 'theirs'));
    expect(scaleSet.reasons).toEqual([['properties.edited']]);
  });

  test.each([
    ['the spec leaves them out', undefined],
    ['only initProvider has them', { properties: { accessPolicies: [] } }],
  ])("a vault's access policies survive an update where %s", async (_how, initial) => {
    const azure = await startAzure();
    const vault = await azure.settled(VAULT, HERE, { initial, arm: { updateMode } });
    const accessPolicies = [{ objectId: crypto.randomUUID(), permissions: { keys: ['get'] } }];
    azure.emulator.change(vault.id, ({ properties }) => Object.assign(properties, { accessPolicies }));
    await vault.edit().settle();
    expect(azure.emulator.get(vault.id)?.properties.accessPolicies).toEqual(accessPolicies);
    expect(vault.reasons).toEqual([['properties.edited']]);
  });
});

test('a merged body that Azure refuses is never retried as a Replace', async () => {
  const azure = await startAzure();
  const network = await azure.settled(NETWORK);
  azure.emulator.change(network.id, ({ properties }) => (properties.flowTimeoutInMinutes = 9));
  azure.emulator.inject({ method: 'PUT', times: 8, ...refusal(400, 'InvalidParameter') });
  await network.edit().settle();
  const [, ...updates] = azure.sent('PUT');
  expect(updates).toMatchObject(
    Array.from({ length: 9 }, () => ({ body: { properties: { flowTimeoutInMinutes: 9 } } })),
  );
});
