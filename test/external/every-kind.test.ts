import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { passes } from '../../src/azure/catalog/conditions.js';
import type { Descriptor, Fields, Scope } from '../../src/azure/catalog/descriptor.js';
import { alwaysExists } from '../../src/azure/catalog/facts.js';
import { overridesFor } from '../../src/azure/catalog/overrides.js';
import { wantedBy } from '../../src/external/arm/wanted.js';
import { parseArmId } from '../../src/identifiers/parse.js';
import { getAt, removeAll } from '../../src/json/access.js';
import { parsePath } from '../../src/json/path.js';
import type { JsonObject } from '../../src/json/value.js';
import { exampleOf } from '../../src/tools/kinds/example.js';
import { KINDS_UNDER_TEST } from '../support/kinds.js';
import { HERE, startAzure, WIDGET, type Azure } from './support/azure.js';
import { Driver } from './support/driver.js';
import { asKind, resolved, sampleOf, SECRET_MARK, type Sample } from './support/kinds.js';

/** What the emulator demands of a few types, as Azure does, and no descriptor can say. */
const DEMANDS: Record<string, (object: Driver, seed: (type: string) => string, azure: Azure) => unknown> = {
  'Microsoft.ApiManagement/service/subscriptions': (subscription) => subscription.set('properties.state', 'active'),
  'Microsoft.App/containerApps': (app, seed) =>
    app.set('properties.environmentId', seed('Microsoft.App/managedEnvironments')),
  // The emulator does not know this action, which comes before the delete.
  'Microsoft.DataFactory/factories/triggers': (_trigger, _seed, { emulator }) =>
    emulator.inject({ method: 'POST', path: /\/stop$/, reply: { status: 200 } }),
  'Microsoft.RecoveryServices/vaults/backupFabrics/protectionContainers/protectedItems': (item) =>
    item.set('properties.protectionState', 'Protected'),
  'Microsoft.Authorization/locks': (lock) => lock.set('properties.level', 'ReadOnly'),
  'Microsoft.Authorization/roleAssignments': (grant) =>
    grant
      .with({ body: removeAll(grant.body, [['properties', 'roleDefinitionId']]) })
      .set('properties.principalId', randomUUID())
      .set('properties.roleDefinitionName', 'Reader'),
  'Microsoft.DBforPostgreSQL/flexibleServers/configurations': (setting) => setting.with({ externalName: 'work_mem' }),
  'Microsoft.ContainerService/managedClusters': (cluster) =>
    cluster
      .set('properties.agentPoolProfiles[0].name', 'system')
      .set('properties.networkProfile.loadBalancerProfile', { idleTimeoutInMinutes: 4 }),
  'Microsoft.DocumentDB/databaseAccounts/sqlRoleAssignments': (grant) => grant.with({ externalName: randomUUID() }),
  'Microsoft.Network/dnsZones/SOA': (record) => record.set('properties.SOARecord.host', 'ns1-01.azure-dns.com.'),
  'Microsoft.Network/privateDnsZones/SOA': (record) => record.set('properties.soaRecord.host', 'azureprivatedns.net'),
  'Microsoft.Network/privateDnsZones': (zone) => zone.set('location', 'global').with({ externalName: 'shop.internal' }),
  'Microsoft.Network/privateDnsZones/virtualNetworkLinks': (link) => link.set('location', 'global'),
  'Microsoft.Network/privateEndpoints': (endpoint) =>
    endpoint.set('properties.manualPrivateLinkServiceConnections', []),
  'Microsoft.Network/virtualNetworks/virtualNetworkPeerings': (peering, seed, { emulator }) => {
    const id = seed('Microsoft.Network/virtualNetworks');
    const remoteVirtualNetwork = { id: peering.placement.parentId };
    emulator.put(`${id}/virtualNetworkPeerings/back`, { properties: { remoteVirtualNetwork } });
    peering.set('properties.remoteVirtualNetwork', { id }).set('properties.peeringSyncLevel', 'FullyInSync');
  },
  'Microsoft.OperationalInsights/clusters': (cluster) => cluster.set('properties.associatedWorkspaces', []),
  'Microsoft.Search/searchServices': (service) => service.set('properties.disableLocalAuth', false),
  'Microsoft.Search/searchServices/sharedPrivateLinkResources': (link) => link.set('properties.status', 'Approved'),
  // It is there already, with the sample's value.
  'Microsoft.Sql/servers/connectionPolicies': (policy) => policy.set('properties.connectionType', 'Proxy'),
  // These go with other sizes than the sample's.
  'Microsoft.Sql/servers/databases': (database) =>
    database.with({
      body: removeAll(
        database.body,
        ['elasticPoolId', 'autoPauseDelay', 'minCapacity'].map((name) => ['properties', name]),
      ),
    }),
  'Microsoft.Web/sites/networkConfig': (link, seed) =>
    link.set('properties.subnetResourceId', `${seed('Microsoft.Network/virtualNetworks')}/subnets/apps`),
  'Microsoft.Web/sites/slots/networkConfig': (link, seed) =>
    link.set('properties.subnetResourceId', `${seed('Microsoft.Network/virtualNetworks')}/subnets/apps`),
};

/** A request for a role is made once. The samples of the others have no field that can change by itself. */
const NOT_EDITED = [
  'Microsoft.Authorization/roleEligibilityScheduleRequests',
  'Microsoft.AVS/privateClouds/clusters/hosts',
  'Microsoft.DataShare/accounts/shares/synchronizationSettings',
  'Microsoft.Devices/IotHubs/eventHubEndpoints/ConsumerGroups',
  'Microsoft.RecoveryServices/vaults/replicationFabrics',
  'Microsoft.RecoveryServices/vaults/replicationFabrics/replicationProtectionContainers',
  'Microsoft.Security/serverVulnerabilityAssessmentsSettings',
  'Microsoft.VirtualMachineImages/imageTemplates/triggers',
];

/** The schema says any scope, but these two take no tags. */
const isPossible = ({ type }: Descriptor, scope: Scope) =>
  type !== 'Microsoft.Resources/tags' || (scope !== 'tenant' && scope !== 'managementGroup');

let serial = 0;
const newName = () => `sample${++serial}`;

/** Creates the ancestors of a kind through the back door, and returns the nearest. */
function seedParent(azure: Azure, { type, fixedParentName }: Descriptor, scope: Scope): string {
  const { emulator, subscription, group } = azure;
  const [namespace, ...segments] = type.split('/');
  let id = {
    tenant: '',
    managementGroup: '/providers/Microsoft.Management/managementGroups/root',
    subscription,
    resourceGroup: group,
    resource: azure.idOf(WIDGET, newName()),
  }[scope];
  if (scope === 'managementGroup' || scope === 'resource') emulator.put(id, scope === 'resource' ? HERE : {});
  for (const [depth, segment] of segments.slice(0, -1).entries()) {
    const [ancestor] = CATALOG.ofType([namespace, ...segments.slice(0, depth + 1)].join('/'));
    const name = (depth === segments.length - 2 ? fixedParentName : undefined) ?? ancestor?.fixedName ?? newName();
    id += `${depth === 0 ? `/providers/${namespace}` : ''}/${segment}/${name}`;
    if (!emulator.get(id)) emulator.put(id, HERE);
  }
  return id || '/';
}

/** Changes one thing that Azure lets change, and returns its path and new value. */
function edit(object: Driver, { type }: Descriptor, { edits = new Map(), secrets }: Sample) {
  const { createOnly = [], immutable = [] } = overridesFor(type);
  // A site's configuration has a `kind` in the schema alone, as the children of a Cosmos DB account have these.
  const unkept = type.includes('/databaseAccounts/') ? ['tags', 'properties.options'] : [];
  const fixed = [...createOnly, ...immutable, ...unkept, ...(/\/(network)?config$/i.test(type) ? ['kind'] : [])];
  const isFree = (path: string) => !fixed.some((each) => path.startsWith(each));
  const plain = [...edits].filter(([path]) => isFree(path));
  const [path, value] = plain.find(([each]) => each.startsWith('tags')) ?? plain[0] ?? [];
  if (path !== undefined) return (object.set(path, value!), { path, value });
  const secret = Object.keys(secrets).find(isFree);
  if (secret === undefined) return undefined;
  object.secrets = { ...secrets, [secret]: `${SECRET_MARK}-rotated` };
  return { path: secret, value: object.secrets[secret] };
}

function settable(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([name, field]) =>
    field.readOnly ? [] : field.fields ? settable(field.fields) : [name],
  );
}

/** With a sample that can be edited, that is done too. */
async function live(azure: Azure, descriptor: Descriptor, scope: Scope, sample: Sample): Promise<void> {
  const { type, fixedName, undeletable } = descriptor;
  const { emulator } = azure;
  const seed = (other: string) => {
    const id = azure.idOf(other, newName());
    emulator.put(id, HERE);
    return id;
  };
  // There is nothing to recover.
  const recovery = overridesFor(type).softDelete?.recoveredBy?.path;
  // The emulator makes no child of the throughput that a Cosmos DB create gives. throughput.test.ts stands in for one.
  const throughput = overridesFor(type).parts?.some(({ read }) => read?.at === 'throughputSettings/default');
  const body = removeAll(sample.body, [recovery ?? [], throughput ? 'properties.options' : []].flat().map(parsePath));
  const placement = { parentId: seedParent(azure, descriptor, scope) };
  const object = new Driver(newName(), type, body, () => asKind(descriptor, azure.client()));
  object.with({ placement, externalName: undefined, secrets: sample.secrets, wantsConnectionDetails: true });
  DEMANDS[type]?.(object, seed, azure);
  // Azure makes what has no PUT.
  if (descriptor.lacks?.includes('PUT')) {
    const { id } = wantedBy({ ...object.call(), descriptor }, emulator.credentials);
    emulator.put(id, descriptor.fields.location ? HERE : {});
    object.with({ externalName: fixedName ?? object.name, arm: { adopt: true } });
  }

  let seen = emulator.requests.length;
  /** The writes since the last look. */
  const writes = () => {
    const methods = emulator.requests.slice(seen).map(({ method }) => method);
    seen = emulator.requests.length;
    return methods.flatMap((method) => ({ PUT: 'write', PATCH: 'write', DELETE: 'delete' })[method] ?? []);
  };
  const settle = async () => {
    const { error, observation } = await object.until(({ step }) => step === 'rest' || step === 'error');
    expect(error).toBeUndefined();
    expect(observation).toMatchObject({ ready: true, upToDate: true });
  };

  await settle();
  const { parts, afterCreate, patchOnly, reset, requests, absentWhen = [] } = overridesFor(type);
  const first = writes();
  // An example may set nothing in a resource that is there already.
  const isThere = descriptor.lacks?.includes('PUT') || alwaysExists({ type, descriptor }) || patchOnly || reset;
  const isIdle = !sample.edits && isThere && first.length === 0;
  expect(parts || afterCreate || patchOnly ? [...new Set(first)] : first).toEqual(isIdle ? [] : ['write']);
  const id = object.pin!.resourceId;
  expect(emulator.get(id) && parseArmId(id).type.toLowerCase()).toBe(type.toLowerCase());

  const isFinal = !sample.edits || NOT_EDITED.includes(type);
  const change = isFinal ? undefined : edit(object, descriptor, sample);
  // A few kinds are no more than a name, and perhaps a location.
  const overlooked = change || isFinal ? [] : settable(descriptor.fields);
  expect(overlooked.filter((name) => name !== 'location' && name !== 'provisioningState')).toEqual([]);
  await settle();
  expect(writes()).toEqual(change ? ['write'] : []);
  expect(change && getAt(emulator.stored(id) as JsonObject, parsePath(change.path))).toEqual(change?.value);

  const saves = object.saved.length;
  await settle();
  expect([writes(), object.saved.length]).toEqual([[], saves]);

  // A setting that the edit turned off is as its delete would leave it.
  const isOff = absentWhen.some((each) => passes(each, emulator.stored(id) as JsonObject));
  const stays =
    isOff || (!requests?.delete?.method && (undeletable === true || overridesFor(type).alwaysExists === true));
  await object.delete();
  // A resource that has its defaults already needs no reset.
  expect(writes().filter((write) => !reset || write !== 'write')).toEqual(stays || reset ? [] : ['delete']);
  // What is a part of its parent still answers, in a state that means absent.
  const left = emulator.stored(id) as JsonObject | undefined;
  const isGone = !left || (!isOff && absentWhen.some((each) => passes(each, left)));
  expect(isGone).toBe(!stays && reset === undefined);
  expect(fixedName === undefined || id.endsWith(`/${fixedName}`)).toBe(true);

  const shown = object.passes.map(({ error, observation }) => [error, observation?.atProvider, observation?.drift]);
  expect(JSON.stringify([shown, object.saved])).not.toContain(SECRET_MARK);
}

/** The lives of a service's kinds, and what went wrong in them. */
async function failuresOf(
  kinds: typeof KINDS_UNDER_TEST,
  lives: (azure: Azure, kind: Descriptor) => [Scope, Sample][],
) {
  const azure = await startAzure({ operationMs: 5000 });
  const failures: string[] = [];
  for (const descriptor of kinds.map((kind) => CATALOG.descriptor(kind)).flatMap((kind) => kind.versions ?? kind)) {
    for (const [scope, sample] of lives(azure, descriptor)) {
      await live(azure, descriptor, scope, sample).catch((error: Error) =>
        failures.push(`${descriptor.kind} in a ${scope}: ${error.message.replace(/\s+/g, ' ')}`),
      );
    }
  }
  return failures;
}

describe.each([...Map.groupBy(KINDS_UNDER_TEST, ({ service }) => service)])('every kind of %s', (_, kinds) => {
  test('with every field set, becomes Ready, is updated, falls silent, and is deleted or left as it must be', async () => {
    const usual = ({ scopes }: Descriptor) => (scopes.includes('resourceGroup') ? 'resourceGroup' : scopes.at(-1)!);
    expect(await failuresOf(kinds, ({ group }, kind) => [[usual(kind), sampleOf(kind, group)]])).toEqual([]);
  }, 300_000);

  test('as its example, does so at each of its scopes', async () => {
    const failures = await failuresOf(kinds, ({ group }, kind) =>
      kind.scopes
        .filter((scope) => isPossible(kind, scope))
        .map((scope) => [scope, resolved(exampleOf(kind, CATALOG), group)]),
    );
    expect(failures).toEqual([]);
  }, 300_000);
});

test("a kind from a user's own catalogue goes by its own descriptor", async () => {
  const azure = await startAzure({ operationMs: 5000 });
  const type = 'Example.Widgets/gadgets';
  const fields: Fields = {
    location: { type: 'string', required: true },
    tags: { type: 'map', items: { type: 'string' } },
  };
  const summary = { service: 'example.widgets', kind: 'Gadget', plural: 'gadgets', type, apiVersion: '2026-01-01' };
  const descriptor: Descriptor = { ...summary, scopes: ['resourceGroup'], undeletable: true, fields };
  await live(azure, descriptor, 'resourceGroup', sampleOf(descriptor, azure.group));
  expect(azure.sent('DELETE')).toEqual([]);
});
