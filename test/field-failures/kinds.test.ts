import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import type { Descriptor } from '../../src/azure/catalog/descriptor.js';
import { parseArmId, resolveArmId } from '../../src/identifiers/index.js';
import { ACCOUNT, GROUP, HERE, startAzure, WIDGET } from '../external/support/azure.js';
import { Driver } from '../external/support/driver.js';
import { asKind } from '../external/support/kinds.js';

const SCOPES = {
  tenant: '/',
  managementGroup: '/providers/Microsoft.Management/managementGroups/m',
  subscription: '/subscriptions/s',
  resourceGroup: '/subscriptions/s/resourceGroups/g',
  resource: `/subscriptions/s/resourceGroups/g/providers/${WIDGET}/w`,
};

test("every kind's ID, at each of its scopes, parses back into the parts that it was built from", () => {
  for (const { type, scopes, fixedName: name = 'otter' } of CATALOG.kinds.map((kind) => CATALOG.descriptor(kind))) {
    const [namespace, ...segments] = type.split('/');
    const ancestors = segments.slice(0, -1).map((segment) => `/${segment}/parent`);
    for (const scope of type === GROUP ? [SCOPES.subscription] : scopes.map((each) => SCOPES[each])) {
      const parentId =
        ancestors.length === 0 ? scope : `${scope.replace(/\/$/, '')}/providers/${namespace}${ancestors.join('')}`;
      expect(parseArmId(resolveArmId({ type, parentId, externalName: name }))).toMatchObject({ type, parentId, name });
    }
  }
});

test('DNS records named @ and *.apps are each sent as one segment, encoded once', async () => {
  const azure = await startAzure();
  const parentId = azure.idOf('Microsoft.Network/dnsZones', 'shop.example');
  azure.emulator.put(parentId, { location: 'global' });
  for (const externalName of ['@', '*.apps']) {
    const record = await azure.settled('Microsoft.Network/dnsZones/A', {}, { placement: { parentId }, externalName });
    await record.delete();
  }
  const sent = azure.sent('PUT', 'DELETE').map(({ url }) => decodeURIComponent(url.replace(/.*\/A\//, '')));
  expect(sent).toEqual(['@', '@', '*.apps', '*.apps'].map((name) => `${name}?api-version=2024-01-01`));
});

const properties = { accessTier: 'Cool' };
const body = { ...HERE, kind: 'StorageV2', sku: { name: 'Standard_LRS' }, properties };

async function typedAccount() {
  const azure = await startAzure();
  const kind: { descriptor: Descriptor } = { descriptor: CATALOG.descriptor(CATALOG.ofType(ACCOUNT)[0]!) };
  const account = new Driver('otter', ACCOUNT, body, () => asKind(kind.descriptor, azure.client()));
  await account.with({ placement: { parentId: azure.group }, externalName: undefined }).settle();
  return { azure, kind, account };
}

test("an upgrade that moves a kind's API version, and with it Azure's defaults, writes nothing", async () => {
  const { azure, kind, account } = await typedAccount();
  const { externalName, pin } = account;
  kind.descriptor = { ...kind.descriptor, apiVersion: '2099-01-01' };
  azure.emulator.change(pin!.resourceId, (live) => (live.properties.newDefault = 'Enabled'));
  azure.restart();
  await account.runFor(600);
  expect(azure.emulator.requests.at(-1)?.url).toContain('api-version=2099-01-01');
  expect([azure.writes(), account.externalName, account.pin]).toEqual([['PUT'], externalName, pin]);
});

test("a field that is newer than its kind can be managed by an ArmResource, under the kind's rules", async () => {
  const { azure, account } = await typedAccount();
  const newer = azure.object(ACCOUNT, { ...body, location: 'West Europe' }, 'newer');
  newer.with({ type: `${ACCOUNT}@2099-01-01`, externalName: account.pin?.resourceId });
  await newer.set('properties.newTier', 'Icy').settle();
  await newer.with({ secrets: { 'properties.newPhrase': 'marker' } }).settle();
  expect(newer.reasons).toEqual([['properties.newTier'], ['properties.newPhrase']]);
  expect(azure.lastPut().properties).toMatchObject({ ...properties, newTier: 'Icy', newPhrase: 'marker' });
  expect(JSON.stringify([newer.saved, newer.passes])).not.toContain('marker');
});
