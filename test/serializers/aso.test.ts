import { describe, expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import type { Field } from '../../src/azure/catalog/descriptor.js';
import { declared } from '../../src/azure/catalog/facts.js';
import { parseArmId } from '../../src/identifiers/index.js';
import { idForm } from '../../src/identifiers/types.js';
import { entries, isList, isObject, mapMembers, sameJson, type Json, type JsonObject } from '../../src/json/value.js';
import { fromAso, fromCrossplane, type AsoLookups } from '../../src/serializers/index.js';
import { startAzure } from '../external/support/azure.js';
import { describeRecordings } from '../support/recordings.js';
import { aso, ESTATE, IN_GROUP, PASSWORD, to } from './aso-objects.js';

const GROUP = '/subscriptions/s/resourceGroups/shop';
const idOf = (type: string, name: string) =>
  idForm(type).replace('{scope}', GROUP).replace('{subscription}', 's').replaceAll('{name}', name);
const LOOKUPS: AsoLookups = {
  subscriptionId: 's',
  idOf: ({ type = 'Microsoft.Example/widgets', name }) => idOf(type, name),
  secret: (name) => (name === 'admin' ? { password: PASSWORD } : undefined),
  configMap: () => ({ principal: 'p' }),
};
const request = (type: string, spec: JsonObject = {}, metadata: JsonObject = {}) =>
  fromAso(aso(type, 'x', { owner: { name: 'shop' }, ...spec }, metadata), LOOKUPS);

describe('the same resource in either shape gives the same request', () => {
  const ours = (
    type: string,
    externalName: string,
    parentId: string | undefined,
    body: JsonObject,
    secretPaths: string[] = [],
  ) =>
    fromCrossplane({
      name: 'any',
      externalName,
      forProvider: { type, parentId, body },
      secretPaths,
      subscriptionId: 's',
    });

  test('a group', () => {
    expect(fromAso(ESTATE.group, LOOKUPS)).toEqual(
      ours('Microsoft.Resources/resourceGroups@2020-06-01', 'Shop_RG', undefined, { location: 'westeurope' }),
    );
  });

  test('a child, with a reference and properties at two depths', () => {
    expect(fromAso(ESTATE.subnet, LOOKUPS)).toEqual(
      ours(
        'Microsoft.Network/virtualNetworks/subnets@2024-03-01',
        'Apps_Subnet',
        idOf('Microsoft.Network/virtualNetworks', 'hub'),
        {
          properties: {
            addressPrefix: '10.4.0.0/24',
            delegations: [{ name: 'web', properties: { serviceName: 'Microsoft.Web/serverFarms' } }],
            networkSecurityGroup: { id: idOf('Microsoft.Network/networkSecurityGroups', 'apps') },
          },
        },
      ),
    );
  });

  test('an extension, with a named role and a value from a ConfigMap', () => {
    const { id } = fromAso(ESTATE.grant, LOOKUPS);
    expect(fromAso(ESTATE.grant, LOOKUPS)).toEqual(
      ours(
        'Microsoft.Authorization/roleAssignments@2022-04-01',
        parseArmId(id).name,
        idOf('Microsoft.Storage/storageAccounts', 'shop'),
        {
          properties: { principalId: 'p', roleDefinitionName: 'Storage Blob Data Reader' },
        },
      ),
    );
  });

  test('a secret in a list, under an owner by ID', () => {
    const configuration = { secrets: [{ name: 'db', value: { name: 'admin', key: 'password' } }] };
    expect(request('app/v20250101/ContainerApp', { owner: { armId: GROUP }, configuration })).toEqual(
      ours(
        'Microsoft.App/containerApps@2025-01-01',
        'x',
        GROUP,
        { properties: { configuration: { secrets: [{ name: 'db', value: PASSWORD }] } } },
        ['body.properties.configuration.secrets[name=db].value'],
      ),
    );
  });
});

test.each([
  ['v1api20240301', '2024-03-01'],
  ['v20250301', '2025-03-01'],
  ['v1beta20201101', '2020-11-01'],
  ['v1api20240402preview', '2024-04-02-preview'],
  ['v1api20240301storage', '2024-03-01'],
  ['v20240402previewstorage', '2024-04-02-preview'],
])('%s is API version %s', (version, apiVersion) => {
  expect(request(`network/${version}/VirtualNetwork`).apiVersion).toBe(apiVersion);
});

test('a storage version speaks the version that was applied, with the fields in its bag', () => {
  const spec = { originalVersion: 'v1api20201101', $propertyBag: { EnableVmProtection: 'true' } };
  expect(request('network/v1api20240301storage/VirtualNetwork', spec)).toMatchObject({
    apiVersion: '2020-11-01',
    body: { properties: { enableVmProtection: true } },
  });
});

test.each([
  ['apimanagement', 'Policy', 'service/policies'],
  ['apimanagement', 'ProductPolicy', 'service/products/policies'],
  [
    'apimanagement',
    'AuthorizationProvidersAuthorizationsAccessPolicy',
    'service/authorizationProviders/authorizations/accessPolicies',
  ],
  ['cache', 'Redis', 'redis'],
  ['cache', 'RedisEnterpriseDatabase', 'redisEnterprise/databases'],
  ['cognitiveservices', 'Deployment', 'accounts/deployments'],
  ['compute', 'DiskAccess', 'diskAccesses'],
  ['compute', 'Image', 'images'],
  ['compute', 'VirtualMachineScaleSetsExtension', 'virtualMachineScaleSets/extensions'],
  ['compute', 'VirtualMachinesExtension', 'virtualMachines/extensions'],
  ['containerregistry', 'RegistryReplication', 'registries/replications'],
  ['documentdb', 'CassandraDataCenter', 'cassandraClusters/dataCenters'],
  [
    'documentdb',
    'SqlDatabaseContainerThroughputSetting',
    'databaseAccounts/sqlDatabases/containers/throughputSettings',
  ],
  ['eventgrid', 'EventSubscription', 'eventSubscriptions'],
  ['eventhub', 'NamespacesEventhubsConsumerGroup', 'namespaces/eventhubs/consumergroups'],
  ['network', 'DnsZonesAAAARecord', 'dnsZones/AAAA'],
  ['network', 'PrivateDnsZonesARecord', 'privateDnsZones/A'],
  ['network', 'WebApplicationFirewallPolicy', 'ApplicationGatewayWebApplicationFirewallPolicies'],
  ['sql', 'ServersIPV6FirewallRule', 'servers/ipv6FirewallRules'],
  ['web', 'ServerFarm', 'serverfarms'],
  ['web', 'SitesSourcecontrol', 'sites/sourcecontrols'],
])('in %s, a %s is a %s', (service, kind, type) => {
  expect(request(`${service}/v20240101/${kind}`).type.replace(/^.*?\//, '')).toBe(type);
});

const FREE = { pair: { name: 'a', key: 'b' }, properties_x: [null], none: null, aReference: 'text' };
const ID = { armId: `${GROUP}/providers/Microsoft.Example/widgets/w` };
test.each<[string, string, JsonObject, JsonObject]>([
  [
    'properties that ASO leaves whole',
    'keyvault/Vault',
    { properties: { tenantId: 't', createMode: 'createOrRecover' } },
    { properties: { tenantId: 't' } },
  ],
  [
    'a member named properties',
    'apimanagement/Backend',
    { url: 'u', properties: { serviceFabricCluster: {} } },
    { properties: { url: 'u', properties: { serviceFabricCluster: {} } } },
  ],
  [
    'a name that is taken',
    'insights/Webtest',
    { kind: 'ping', properties_kind: 'standard', Name: 'n' },
    { kind: 'ping', properties: { Kind: 'standard', Name: 'n' } },
  ],
  [
    'type, which is not the resource’s',
    'compute/VirtualMachinesExtension',
    { type: 'CustomScript' },
    { properties: { type: 'CustomScript' } },
  ],
  ['xId', 'web/Site', { serverFarmReference: ID }, { properties: { serverFarmId: ID.armId } }],
  [
    'xID',
    'containerservice/ManagedClustersAgentPool',
    { vnetSubnetReference: ID },
    { properties: { vnetSubnetID: ID.armId } },
  ],
  [
    'xResourceId',
    'dbforpostgresql/FlexibleServer',
    { network: { delegatedSubnetResourceReference: ID } },
    { properties: { network: { delegatedSubnetResourceId: ID.armId } } },
  ],
  [
    'a list of IDs',
    'insights/MetricAlert',
    { scopesReferences: [to('example', 'Widget', 'v'), ID] },
    { properties: { scopes: [idOf('Microsoft.Example/widgets', 'v'), ID.armId] } },
  ],
  [
    'a field of ARM’s that ends in Reference',
    'compute/VirtualMachine',
    { storageProfile: { imageReference: { reference: ID } } },
    { properties: { storageProfile: { imageReference: { id: ID.armId } } } },
  ],
  [
    'identities',
    'web/Site',
    { identity: { userAssignedIdentities: [{ reference: ID }] } },
    { identity: { userAssignedIdentities: { [ID.armId]: {} } } },
  ],
  [
    'one of several',
    'eventgrid/EventSubscription',
    { destination: { storageQueue: { endpointType: 'StorageQueue', queueName: 'q', resourceReference: ID } } },
    {
      properties: {
        destination: { endpointType: 'StorageQueue', properties: { queueName: 'q', resourceId: ID.armId } },
      },
    },
  ],
  [
    'a whole Secret',
    'compute/VirtualMachinesExtension',
    { protectedSettings: { name: 'admin' } },
    { properties: { protectedSettings: { password: PASSWORD } } },
  ],
  [
    'maps and free JSON, untouched',
    'compute/VirtualMachinesExtension',
    { tags: { name: 'a', key: 'b' }, settings: FREE },
    { tags: { name: 'a', key: 'b' }, properties: { settings: FREE } },
  ],
  [
    'a field that has since been removed',
    'containerservice/ManagedCluster',
    { enablePodSecurityPolicy: false },
    { properties: { enablePodSecurityPolicy: false } },
  ],
])('puts back %s', (_name, type, spec, body) => {
  expect(request(type.replace('/', '/v20240101/'), spec).body).toEqual(body);
});

describe('the name', () => {
  const GRANT = 'authorization/v1api20220401/RoleAssignment';
  const nameOf = (...args: Parameters<typeof request>) => parseArmId(request(...args).id).name;

  // The GUIDs are Python's uuid5 of seeds in the form that ASO's own tests give.
  test.each<[string, string, JsonObject, string]>([
    ['a named owner', GRANT, to('resources', 'ResourceGroup', 'myrg'), '69e1d155-c4e0-5c75-a5fc-7d990bc7325d'],
    [
      'an owner by ID',
      GRANT,
      { armId: '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/myrg' },
      'd4312672-a98e-5ffe-9831-728f273607a3',
    ],
    [
      'a Cosmos DB account',
      'documentdb/v1api20240815/SqlRoleAssignment',
      { name: 'myrg' },
      'd6257e28-3c52-51f1-a98a-d6824b3ebad9',
    ],
  ])('of a grant under %s is the GUID that ASO derives', (_name, type, owner, guid) => {
    expect(nameOf(type, { owner }, { name: 'myroleassignment', namespace: 'default' })).toBe(guid);
  });

  test('of a grant is its object’s, if that is a GUID', () => {
    const name = '0d3c2f6e-1111-4222-8333-444455556666';
    expect(nameOf(GRANT, { owner: { armId: GROUP } }, { name })).toBe(name);
  });

  test('of a singleton is fixed', () => {
    expect(nameOf('sql/v1api20211101/ServersAdministrator')).toBe('ActiveDirectory');
  });

  test('is the one that ASO recorded, for which no owner is looked up', () => {
    const [asked, answered] = ['asked', 'answered'].map((name) => idOf('Microsoft.Network/virtualNetworks', name));
    const live = (metadata: JsonObject) => ({
      ...aso('network/v20250301/VirtualNetwork', 'x', IN_GROUP, metadata),
      status: { id: answered },
    });
    const annotations = { 'serviceoperator.azure.com/resource-id': asked };
    expect(fromAso(live({ annotations }), { subscriptionId: 'other' }).id).toBe(asked);
    expect(fromAso(live({}), { subscriptionId: 'other' }).id).toBe(answered);
  });
});

test.each<[string, JsonObject, string]>([
  ['network.frontdoor/v1api20220501/WebApplicationFirewallPolicy', {}, 'kind: the catalogue has no type'],
  ['sql/v1/User', {}, 'apiVersion: this is no version of an ARM resource'],
  ['network/v20250301/VirtualNetwork', { owner: null }, 'spec.owner: nothing says where'],
  ['network/v20250301/VirtualNetwork', { owner: { name: 'a', armId: GROUP } }, 'spec.owner: this names no owner'],
  ['network/v20250301/VirtualNetworksSubnet', { owner: { armId: GROUP } }, 'cannot be the parent of'],
  ['web/v20250501/Site', { serverFarmReference: { name: 'plan' } }, 'spec.serverFarmReference: this is no'],
  [
    'sql/v20211101/Server',
    { administratorLoginPassword: { name: 'lost', key: 'k' } },
    'the key "k" of the Secret "lost" was not found',
  ],
  ['authorization/v20220401/RoleAssignment', { operatorSpec: { namingConvention: 'random' } }, 'at random'],
  [
    'authorization/v20220401/RoleAssignment',
    { roleDefinitionReference: { wellKnownName: 'Wizard' } },
    '"Wizard" is not among',
  ],
])('refuses %s with %j', (type, spec, message) => {
  expect(() => request(type, spec)).toThrow(message);
});

test('an ASO manifest drives the ARM client through a resource’s life, with no Kubernetes', async () => {
  const azure = await startAzure();
  const { subscriptionId } = azure.emulator.credentials;
  const server = azure.object('', {}, 'orders');
  const apply = (manifest: JsonObject) => {
    const lookups = { subscriptionId, idOf: () => azure.group, secret: () => ({ password: PASSWORD }) };
    const { id, type, apiVersion, body, secretPaths } = fromAso(manifest, lookups);
    const { name, parentId } = parseArmId(id);
    const secrets = Object.fromEntries(secretPaths.map((path) => [path, PASSWORD]));
    return server
      .with({ type: `${type}@${apiVersion}`, externalName: name, placement: { parentId }, body, secrets })
      .settle();
  };
  const id = azure.idOf('Microsoft.DBforPostgreSQL/flexibleServers', 'orders');

  expect(await apply(ESTATE.server)).toMatchObject({ ready: true, atProvider: { id } });
  await apply(ESTATE.server);
  expect(azure.writes()).toEqual(['PUT']);

  await apply({ ...ESTATE.server, spec: { ...(ESTATE.server.spec as JsonObject), storage: { storageSizeGB: 64 } } });
  expect(azure.emulator.stored(id)).toMatchObject({ properties: { storage: { storageSizeGB: 64 } } });
  await server.delete();
  expect([azure.writes(), azure.contents()]).toEqual([['PUT', 'PATCH', 'DELETE'], []]);
});

describeRecordings<{ id: string; type: string; apiVersion: string; sent: JsonObject; source: string }>(
  'settled.jsonl',
  (lines) => {
    /** Does to a body what ASO's generator does to its schema. Only maps and free JSON need the schema here. */
    function flattened(value: Json, field: Field | undefined): Json {
      if (isList(value)) return value.map((item) => flattened(item, field?.items));
      if (!isObject(value) || field?.type === 'any') return value;
      if (field?.type === 'map') return field.ref ? entries(value).map(([armId]) => ({ reference: { armId } })) : value;
      const { properties, id, ...own } = mapMembers(value, (item, key) => flattened(item, declared(field, key)));
      const lifts = isObject(properties) && declared(field, 'properties')?.type === 'object';
      const isTaken = (key: string) =>
        Object.keys(own).includes(key) || (field?.fields?.[key] && !field.fields[key].readOnly && key !== 'properties');
      const lifted = entries(lifts ? properties : { properties }).map(([key, item]) => [
        isTaken(key) ? `properties_${key.toLowerCase()}` : key,
        item,
      ]);
      const reference = typeof id === 'string' && id.startsWith('/') ? { reference: { armId: id } } : { id };
      return { ...own, ...reference, ...Object.fromEntries(lifted) };
    }
    const plain = (value: Json): Json | undefined => {
      if (!isObject(value)) return isList(value) ? value.map((item) => plain(item) ?? null) : (value ?? undefined);
      return mapMembers(value, (item, key) => (key === 'properties' && sameJson(item, {}) ? undefined : plain(item)));
    };

    test('what ASO sent comes back from its flattened form', () => {
      const results = lines.flatMap(({ id, type, apiVersion, sent: whole, source }) => {
        const sent = { ...whole, name: undefined };
        const [kind] = CATALOG.ofType(type);
        if (!kind || !source.includes('azure-service-operator')) return [];
        const spec = flattened(sent, { type: 'object', fields: CATALOG.descriptor(kind).fields }) as JsonObject;
        const object = aso(
          `${kind.service}/v${apiVersion.replaceAll('-', '')}/${type.split('/').slice(1).join('')}`,
          'x',
          spec,
        );
        const { body } = fromAso({ ...object, status: { id } }, LOOKUPS);
        return [{ type, sent: plain(sent), body: plain(body) }];
      });
      const wrong = results.filter(({ sent, body }) => !sameJson(sent, body));
      if (process.env.ARMATURE_REPORT)
        process.stderr.write(
          `${results.length - wrong.length} of ${results.length} bodies come back; not: ${wrong.map(({ type }) => type).join()}\n`,
        );
      expect(results.length).toBeGreaterThan(150);
      expect(wrong.length / results.length).toBeLessThan(0.02);
    });
  },
);
