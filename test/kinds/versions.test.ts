/** Kinds that speak several API versions. */
import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { versionsOf } from '../../src/azure/catalog/versions.js';
import { findBreaks } from '../../src/build/generator/compatibility.js';
import { exampleOf } from '../../src/tools/kinds/example.js';
import { HERE, startAzure } from '../external/support/azure.js';
import { Driver } from '../external/support/driver.js';
import { asKind } from '../external/support/kinds.js';
import { API, problemsIn } from '../manifests/validate/support.js';
import { useEstate } from '../tools/import/estate.js';
import { templateFor } from '../tools/template/support.js';

const TYPE = 'Microsoft.Cache/redisEnterprise';
const REDIS = CATALOG.descriptor(CATALOG.ofType(TYPE)[0]!);
const [OLD, NEW] = ['2023-11-01', '2025-07-01'];
const BODY = { ...HERE, sku: { name: 'Enterprise_E10' } };
const PRIVATE = { properties: { publicNetworkAccess: 'Disabled' } };

const manifest = (body: object, spec: object = {}) => ({
  apiVersion: `cache.${API}`,
  kind: 'RedisEnterprise',
  metadata: { name: 'orders' },
  spec: { forProvider: { resourceGroupName: 'shop', ...BODY, ...body }, ...spec },
});

async function start() {
  const azure = await startAzure();
  const cache = new Driver('orders', TYPE, BODY, () => asKind(REDIS, azure.client()));
  let seen = 0;
  /** Of the calls on the resource since the last look. */
  const versions = () => {
    const calls = azure.emulator.requests.slice(seen).filter(({ path }) => path.endsWith('/orders'));
    seen = azure.emulator.requests.length;
    return [...new Set(calls.map(({ url }) => /api-version=([^&]*)/.exec(url)?.[1]))];
  };
  return { azure, versions, cache: cache.with({ placement: { parentId: azure.group } }) };
}

test('an object stays at the first version until it names another, and then settles with no write', async () => {
  const { azure, cache, versions } = await start();
  await cache.settle();
  expect([versions(), azure.writes()]).toEqual([[OLD], ['PUT']]);

  await cache.with({ arm: { apiVersion: NEW } }).settle();
  expect([versions(), azure.writes()]).toEqual([[NEW], ['PUT']]);

  await cache.with({ body: { ...BODY, ...PRIVATE } }).settle();
  expect(azure.emulator.get(cache.pin!.resourceId)).toMatchObject(PRIVATE);
  await cache.delete();
  expect(versions()).toEqual([NEW]);
});

test('a field of another version stops the reconcile before any call, but not a deletion', async () => {
  const { azure, cache, versions } = await start();
  await cache.settle();
  versions();
  expect(await cache.with({ body: { ...BODY, ...PRIVATE } }).error()).toContain(
    `spec.forProvider.properties.publicNetworkAccess: API version ${OLD} does not take this field: ` +
      `remove it, or set spec.arm.apiVersion to ${NEW}`,
  );
  expect(versions()).toEqual([]);
  await cache.delete();
  expect(azure.contents()).toEqual([]);
});

test.each<[object, object, RegExp[]]>([
  [{ properties: {} }, {}, []],
  [PRIVATE, { arm: { apiVersion: NEW } }, []],
  [PRIVATE, {}, [/^spec.forProvider.properties.publicNetworkAccess: API version 2023-11-01 does not take/]],
  [{}, { initProvider: PRIVATE }, [/^spec.initProvider.properties.publicNetworkAccess: API version/]],
  [{ properties: {} }, { arm: { apiVersion: NEW } }, [/publicNetworkAccess: a create needs this field/]],
  [PRIVATE, { arm: { apiVersion: '2020-01-01' } }, [/^spec.arm.apiVersion: .* is not an allowed value/]],
])('validate holds %j to the version of %j', async (body, spec, problems) => {
  expect(await problemsIn(JSON.stringify(manifest(body, spec)))).toEqual(
    problems.map((one) => expect.stringMatching(one)),
  );
});

test.each([
  [OLD, manifest({})],
  [NEW, manifest(PRIVATE, { arm: { apiVersion: NEW } })],
])('a template has %s where the provider would', async (apiVersion, object) => {
  expect(JSON.stringify(await templateFor([object])).match(/202[35]-\d\d-01/g)).toContain(apiVersion);
  expect(JSON.stringify(await templateFor([object]))).not.toContain(apiVersion === OLD ? NEW : OLD);
});

const estate = useEstate();

test('an example and an import are at the newest version, and say so', async () => {
  expect(exampleOf(REDIS, CATALOG).spec).toMatchObject({ arm: { apiVersion: NEW } });
  const group = estate.group('caches');
  group.put('Cache/redisEnterprise/orders', { ...BODY, ...PRIVATE });
  const { spec } = await estate.importing(group.id);
  expect(spec('RedisEnterprise orders')).toMatchObject({ forProvider: PRIVATE, arm: { apiVersion: NEW } });
});

test("a kind's CRD takes all that any of its versions does, so the API server prunes nothing", () => {
  const kinds = ['Microsoft.Sql/managedInstances', TYPE]
    .flatMap((type) => [type, ...CATALOG.typesBelow(type)])
    .flatMap((type) => CATALOG.ofType(type).map((kind) => CATALOG.descriptor(kind)))
    .filter(({ versions }) => versions);
  expect(kinds).toHaveLength(4);
  expect(kinds.flatMap((kind) => findBreaks(versionsOf(kind), [kind]))).toEqual([]);
});
