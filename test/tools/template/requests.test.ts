import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { parseArmId } from '../../../src/identifiers/index.js';
import { nameProblem } from '../../../src/identifiers/names.js';
import type { JsonObject } from '../../../src/json/value.js';
import { toPutBody, toTemplate, type TemplateRequest } from '../../../src/serializers/index.js';
import { HERE } from '../../testing/emulator/rig.js';
import { runs } from '../../support/sample.js';
import { anyText, deploy, history, request, startAzure, templateFor, widget, WIDGETS } from './support.js';

const SUBSCRIPTION = '/subscriptions/s';
const GROUP = `${SUBSCRIPTION}/resourceGroups/g`;
const MANAGEMENT_GROUP = '/providers/Microsoft.Management/managementGroups/m';
const W = `/providers/${WIDGETS}`;
const NOTES = 'Microsoft.Other/notes';

test('the body of a create lays the body over the initial values, without what Azure sets', () => {
  const initialBody = { tags: { a: 'first', b: 'first' }, properties: { pools: [{ name: 'p', count: 2 }] } };
  const body = { id: 'x', sku: null, tags: { a: 'kept' }, properties: { pools: [{ name: 'p', size: 'S' }] } };
  expect(toPutBody({ body, initialBody })).toEqual({
    tags: { a: 'kept', b: 'first' },
    properties: { pools: [{ name: 'p', count: 2, size: 'S' }] },
  });
});

test.each([
  [`${GROUP}${W}/a`, GROUP, '/deploymentTemplate', { name: 'a' }],
  [`${GROUP}${W}/a/parts/b`, GROUP, '/deploymentTemplate', { name: 'a/b' }],
  [
    `${GROUP}${W}/a/parts/b/providers/${NOTES}/c/lines/d`,
    GROUP,
    '/deploy',
    { name: 'c/d', scope: `${WIDGETS}/a/parts/b` },
  ],
  [GROUP, SUBSCRIPTION, '/subscriptionD', { name: 'g' }],
  [`${SUBSCRIPTION}${W}/a`, SUBSCRIPTION, '/subscriptionD', { name: 'a' }],
  [`${MANAGEMENT_GROUP}${W}/a`, MANAGEMENT_GROUP, '/managementGroupD', { name: 'a' }],
  [MANAGEMENT_GROUP, '/', '/tenantD', { name: 'm' }],
  [`${MANAGEMENT_GROUP}/subscriptions/s`, '/', '/tenantD', { name: 'm/s' }],
  [`${W}/a/providers/${NOTES}/c`, '/', '/tenantD', { name: 'c', scope: `${WIDGETS}/a` }],
])('%s alone is deployed at %s, with nothing nested', (id, scope, schema, address) => {
  expect(toTemplate(request(id))).toEqual({
    scope,
    parameters: {},
    template: {
      $schema: expect.stringContaining(schema),
      contentVersion: '1.0.0.0',
      parameters: {},
      resources: [{ type: parseArmId(id).type, apiVersion: '2024-01-01', ...address, ...HERE }],
    },
  });
});

test('one template reaches every scope, and its secrets stay out of the history', async () => {
  const rig = await startAzure(5);
  const [one, two] = [`${rig.subscription}/resourceGroups/one`, `${rig.subscription}/resourceGroups/two`];
  const properties = { text: 'hush-1', object: { a: 'hush-2' }, list: ['hush-3'], env: [{ name: 'hush-4', value: 5 }] };
  const secretPaths = ['text', 'object', 'list', 'env[name=hush-4].name', 'env[name=hush-4].value'];
  const secret = (id: string, dependsOn: string[] = []) =>
    request(id, { ...HERE, properties }, { dependsOn, secretPaths: secretPaths.map((path) => `properties.${path}`) });
  const requests = [
    // Each of the two groups waits for the other.
    secret(`${one}${W}/c`, [`${two}${W}/b`.toUpperCase()]),
    secret(`${two}${W}/b`, [`${one}${W}/a`]),
    secret(`${one}${W}/a/providers/${NOTES}/n`),
    ...[`${one}${W}/a`, `${rig.subscription}${W}/d`, `${MANAGEMENT_GROUP}${W}/e`, `${W}/f`].map((id) => secret(id)),
    ...[one, two, MANAGEMENT_GROUP].map((id) => request(id)),
  ];
  const result = toTemplate(requests);
  await deploy(rig, result);

  expect(result.scope).toBe('/');
  for (const { id } of requests.slice(0, -3)) expect(rig.emulator.stored(id)).toMatchObject({ properties });
  expect(JSON.stringify(result.template) + history(rig)).not.toContain('hush');
  expect(toTemplate(requests)).toEqual(result);
});

test('a mix is deployed at the lowest scope that reaches all of it', () => {
  const scopeOf = (...scopes: string[]) => toTemplate(scopes.map((scope, at) => request(`${scope}${W}/w${at}`))).scope;
  expect(scopeOf(GROUP, GROUP.toUpperCase())).toBe(GROUP);
  expect(scopeOf(GROUP, `${GROUP}2`)).toBe(SUBSCRIPTION);
  expect(scopeOf(GROUP, '/subscriptions/other')).toBe(SUBSCRIPTION);
  expect(scopeOf(GROUP, MANAGEMENT_GROUP)).toBe(MANAGEMENT_GROUP);
});

test('a nested deployment above group scope has a location', () => {
  const requests = [request(`${W}/a`), request(GROUP)];
  expect(toTemplate(requests).template.resources).toMatchObject([{}, { location: '[deployment().location]' }]);
  expect(toTemplate(requests, { location: 'uksouth' }).template.resources).toMatchObject([{}, { location: 'uksouth' }]);
});

test('any string survives as a value, a key, a name and a secret, in the outer template and in a nested one', async () => {
  const rig = await startAzure();
  const names = anyText.filter((name) => nameProblem(name) === undefined);
  const property = fc.asyncProperty(
    fc.array(anyText, { minLength: 10, size: 'max', maxLength: 20 }),
    names,
    async (texts, name) => {
      const data = texts.map((text) => Object.fromEntries([[text, [text]]]));
      const body = { ...HERE, properties: { data, secrets: texts, whole: data } };
      const secretPaths = ['properties.secrets[*]', 'properties.whole'];
      const parents = [rig.subscription, rig.group].map((scope) => `${scope}${W}/${name}`);
      const ids = parents.flatMap((id) => [id, `${id}/parts/${name}`, `${id}/providers/${NOTES}/${name}`]);
      await deploy(rig, toTemplate(ids.map((id) => request(id, body, { secretPaths }))));

      for (const id of ids) {
        const { data: kept, secrets, whole } = rig.emulator.stored(id)!.properties;
        expect(JSON.stringify({ data: kept, secrets, whole })).toBe(JSON.stringify(body.properties));
      }
      for (const id of parents) rig.emulator.remove(id);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: runs(25) });
});

test('any string survives beside a value that ARM fills in', async () => {
  const rig = await startAzure();
  const password = { secretKeyRef: { name: 'admin', key: 'password' } };
  const property = fc.asyncProperty(fc.array(anyText, { minLength: 10 }), anyText, async (texts, value) => {
    const valuesFrom = texts.map((text, index) => {
      const literal = text.replaceAll('${', () => '$${');
      return { path: `properties.all[${index}]`, template: `${literal}-\${password}${literal}`, values: { password } };
    });
    const parameters = { admin_password: { value } };
    await deploy(rig, { ...(await templateFor([widget('a', { valuesFrom })])), parameters });
    expect(rig.emulator.stored(rig.id('Example/widgets/a'))!.properties.all).toEqual(
      texts.map((text) => `${text}-${value}${text}`),
    );
  });
  await fc.assert(property, { seed: 4, numRuns: runs(10) });
});

test.each(['dependsOn', 'copy', 'Condition', 'resources', 'scope', 'apiVersion', 'Name', 'resourceGroup', 'other'])(
  "a body's own %s is refused",
  (key) => {
    expect(() => toTemplate(request(`${GROUP}${W}/a`, { [key]: 'x' }))).toThrow(
      `${GROUP}${W}/a: a template has no place for the body's "${key}"`,
    );
  },
);

test("a body's own name and type are dropped, as in a PUT", () => {
  const { resources } = toTemplate(request(`${GROUP}${W}/a`, { name: 'b', type: NOTES })).template;
  expect(resources).toEqual([{ type: WIDGETS, apiVersion: '2024-01-01', name: 'a' }]);
});

const many = (count: number, body: JsonObject = {}, rest = {}) =>
  Array.from({ length: count }, (_, index) => request(`${GROUP}${W}/w${index}`, body, rest));

test.each<[string, () => TemplateRequest[]]>([
  ['at least one resource', () => []],
  ['at most 800 resources in a template, and this has 801', () => many(801)],
  ['at most 256 parameters', () => many(257, { kind: 'x' }, { secretPaths: ['kind'] })],
  ['at most 1048576 bytes in a resource', () => many(1, { kind: 'é'.repeat(2 ** 19) })],
  ['at most 4194304 bytes in a template', () => many(5, { kind: 'x'.repeat(900_000) })],
  ['is given twice', () => [...many(1), ...many(1)]],
  ['each of these waits for the next', () => many(2, {}, { dependsOn: many(2).map(({ id }) => id) })],
  ['cannot be written in a template', () => [request(`${GROUP}/providers/Microsoft.Resources/deployments/d`)]],
])('refuses with "%s"', (message, requests) => {
  expect(() => toTemplate(requests())).toThrow(message);
});
