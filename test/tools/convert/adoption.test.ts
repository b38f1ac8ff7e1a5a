import { expect, test } from '@jest/globals';
import { convertAll } from '../../../src/tools/convert/convert.js';
import { getAt } from '../../../src/json/access.js';
import { fromAso, type AsoTarget } from '../../../src/serializers/index.js';
import { useSandbox } from '../../conformance/rig.js';
import { ESTATE, PASSWORD } from '../../serializers/aso-objects.js';
import { eventually } from '../../support/eventually.js';

const rig = useSandbox(undefined, { kinds: ['roleassignments.*', 'flexibleservers.dbforpostgresql.*'] });
const OBJECTS = Object.values(ESTATE);

/** Makes each resource as ASO would: one PUT of the whole spec, after its owner's. */
function createAsAso() {
  const { azure } = rig;
  const ids = new Map<string, string>();
  const idOf = ({ type, name }: AsoTarget) => ids.get(`${type} ${name}`);
  const identity = () => azure.get(idOf({ type: 'Microsoft.ManagedIdentity/userAssignedIdentities', name: 'api' })!);
  for (const object of OBJECTS) {
    const { id, type, body } = fromAso(object, {
      subscriptionId: azure.credentials.subscriptionId,
      idOf,
      secret: () => ({ password: PASSWORD }),
      configMap: () => ({ principal: getAt(identity(), ['properties', 'principalId']) as string }),
    });
    azure.put(id, body);
    ids.set(`${type} ${getAt(object, ['metadata', 'name']) as string}`, id);
  }
  return [...ids.values()];
}

test('converted manifests adopt what the ASO shape created, and write only the password that cannot be read', async () => {
  const t = await rig.tenant('shop');
  const ids = createAsAso();
  const before = rig.azure.ids();

  await t.setSecret('admin', { password: PASSWORD });
  await rig.cluster.apply(...convertAll(OBJECTS).manifests.map(({ object }) => object));
  await t.kubectl('wait', 'managed', '--all', '--for=condition=Ready', '--timeout=100s');
  await t.kubectl('wait', 'managed', '--all', '--for=condition=Synced', '--timeout=100s');

  const adopted = await t.kubectl('get', 'managed', '--output=jsonpath={.items[*].status.atProvider.id}');
  expect(adopted.split(' ').sort()).toEqual(ids.toSorted());
  expect(rig.azure.ids()).toEqual(before);
  const server = ids.at(-1);
  const reads = () => rig.azure.requests.filter(({ method, path }) => method === 'GET' && path === server).length;
  const seen = reads();
  await eventually(() => expect(reads()).toBeGreaterThan(seen + 2));
  const writes = rig.azure.requests.filter(({ method }) => ['PUT', 'PATCH', 'DELETE'].includes(method));
  expect(writes.map(({ method, path }) => [method, path])).toEqual([['PATCH', server]]);
  expect(await t.secret('storage')).toMatchObject({
    key: expect.any(String),
    url: expect.stringContaining('shop.blob.'),
  });
});
