import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { parseArmId } from '../../src/identifiers/index.js';
import { nameProblem } from '../../src/identifiers/names.js';
import { getAt, removeAll, setAt } from '../../src/json/access.js';
import { formatPath } from '../../src/json/path.js';
import { canonical, type JsonObject } from '../../src/json/value.js';
import { readManifests } from '../../src/manifests/read.js';
import { toPutBody, toTemplate } from '../../src/serializers/index.js';
import type { Member } from '../../src/tools/stack/member.js';
import { readStack } from '../../src/tools/stack/read.js';
import { mayCreate, requestOf } from '../../src/tools/stack/request.js';
import type { Outside } from '../../src/tools/stack/resolve.js';
import type { Stack } from '../../src/tools/stack/stack.js';
import { stepsOf } from '../../src/tools/stack/steps.js';
import { templateOf } from '../../src/tools/template/template.js';
import { appOf, EVERYTHING } from '../compose/support.js';
import { ESTATE } from '../serializers/aso-objects.js';
import { anyText, request, stackOf, widget, WIDGETS } from '../tools/template/support.js';
import { useBicep, type Deployment } from './bicep.js';

const { home, evaluate, decompile } = useBicep();
const EXAMPLES = fileURLToPath(new URL('../../examples/', import.meta.url));
const GUID = '11111111-2222-3333-4444-555555555555';
const SUBSCRIPTION = `/subscriptions/${GUID}`;
const GROUP = `${SUBSCRIPTION}/resourceGroups/shop`;
const W = `/providers/${WIDGETS}`;
const SECRET = '[a "secret"/&]';

interface Case extends Deployment {
  /** By ID, the bodies of the PUTs that the provider would send in its place. */
  bodies: Record<string, JsonObject>;
}

async function caseOf(stack: Stack): Promise<Case> {
  const ids = new Map<Member, string>();
  const existing: Record<string, JsonObject> = {};
  const outside: Outside = {
    observed(member, path) {
      const id = ids.get(member)!;
      const known = { id, name: parseArmId(id).name }[formatPath(path)];
      if (known) return known;
      const value = `${formatPath(path)} of ${member.resource.metadata.name}`;
      existing[id] = setAt(existing[id] ?? {}, path, value);
      return value;
    },
    secret: () => SECRET,
  };
  const bodies: Case['bodies'] = {};
  for (const { member } of await stepsOf(stack)) {
    const direct = await requestOf(stack, member, outside, { subscriptionId: GUID });
    ids.set(member, direct.id);
    if (mayCreate(member)) bodies[direct.id] = toPutBody(direct);
  }
  const { template, scope } = await templateOf(stack);
  const parameters = Object.keys(template.parameters as JsonObject).map((name) => [
    name,
    { value: name === 'subscriptionId' ? GUID : SECRET },
  ]);
  return {
    template,
    scope: scope.replace('{subscription}', GUID),
    parameters: Object.fromEntries(parameters),
    existing,
    bodies,
  };
}

const DIRECTIVES = ['apiVersion', 'scope'].map((name) => [name]);

/** By ID, except that ARM's `guid()` names role assignments, which are therefore told apart by what they grant. */
function comparable(resources: Record<string, JsonObject>) {
  const entries = Object.entries(resources).map(([id, resource]) => [
    id
      .replace('/providers/Microsoft.Resources/resourceGroups/', '/resourceGroups/')
      .replace(/(?<=roleAssignments\/).*/i, () => canonical(resource.properties)),
    removeAll(resource, DIRECTIVES),
  ]);
  return Object.fromEntries(entries);
}

const wanted = (cases: readonly Case[]) => cases.map(({ bodies }) => comparable(bodies));
const evaluated = async (cases: readonly Case[]) =>
  (await evaluate(cases)).map((outcome) => ('refused' in outcome ? outcome : comparable(outcome.resources)));

const FILES = [
  readdirSync(EXAMPLES).filter((name) => name.endsWith('.yaml')),
  ...readdirSync(`${EXAMPLES}stacks`).map((name) => [`stacks/${name}`]),
  ['app/app.yaml'],
  ['app-with-modules/app.yaml'],
];
const examples: Case[] = [];

beforeAll(async () => {
  for (const files of FILES) {
    const manifests = readManifests(
      files.map((file) => EXAMPLES + file),
      () => process.stdin,
    );
    examples.push(await caseOf((await readStack(manifests, { catalog: CATALOG })).stack));
  }
});

test('the templates of the examples, of an App of every type and of ASO manifests evaluate to what the provider would send', async () => {
  const others = [[appOf(EVERYTHING)], Object.values(ESTATE)].map(async (objects) => caseOf(await stackOf(objects)));
  const cases = [...examples, ...(await Promise.all(others))];
  expect(await evaluated(cases)).toEqual(wanted(cases));
});

const texts = await fc.sample(anyText, { seed: 4, numRuns: 100 });

const SCOPES = ['', '/providers/Microsoft.Management/managementGroups/m', SUBSCRIPTION, GROUP];

function awkward(name: string, some: readonly string[]): Case {
  const data = some.map((text) => Object.fromEntries([[text, [text]]]));
  const body = {
    kind: name,
    tags: Object.fromEntries([[name, name]]),
    properties: { data, secrets: some, whole: data },
  };
  const secretPaths = ['properties.secrets[*]', 'properties.whole'];
  const ids = SCOPES.map((scope) => `${scope}${W}/${name}`).flatMap((id) => [
    id,
    `${id}/parts/${name}`,
    `${id}/providers/Microsoft.Other/notes/${name}`,
  ]);
  const bodies = Object.fromEntries(ids.map((id) => [id, body]));
  return { ...toTemplate(ids.map((id) => request(id, body, { secretPaths }))), bodies };
}

test('any string survives as a value, a key, a name and a secret, at every scope', async () => {
  const names = texts.filter((name) => nameProblem(name) === undefined).slice(0, 25);
  const cases = names.map((name, index) => awkward(name, texts.slice(index * 4, index * 4 + 4)));
  expect(await evaluated(cases)).toEqual(wanted(cases));
});

test('any string survives beside a value that ARM fills in', async () => {
  const values = {
    password: { secretKeyRef: { name: 'admin', key: 'password' }, encode: 'url' },
    host: { resourceRef: { name: 'source' }, fieldPath: "status.atProvider.properties[it's.here][0]" },
  };
  const valuesFrom = texts.map((text, index) => {
    const literal = text.replaceAll('${', () => '$${');
    return { path: `properties.all[${index}]`, template: `${literal}-\${password}\${host}${literal}`, values };
  });
  const cases = [await caseOf(await stackOf([widget('source'), widget('taker', { valuesFrom })]))];
  expect(await evaluated(cases)).toEqual(wanted(cases));
});

test('a body may have just those members that the engine passes on', async () => {
  const id = `${GROUP}${W}/a`;
  const known = CATALOG.kinds.flatMap((kind) => Object.keys(CATALOG.descriptor(kind).fields));
  const others = ['asserts', 'comments', 'managedByExtended', 'metadata', 'originalName', 'scale', 'systemData'];
  const members = [...new Set([...known, ...others].map((name) => name[0]!.toLowerCase() + name.slice(1)))].filter(
    (name) => name !== 'name',
  );
  const bodyWith = (member: string) => ({
    [member]: /zones|Extended/.test(member) ? ['a'] : /^(kind|location|managedBy)$/.test(member) ? 'a' : { name: 'a' },
  });
  const { scope, template } = toTemplate(request(id, {}));
  const outcomes = await evaluate(
    members.map((member) => ({ scope, template: setAt(template, ['resources', 0, member], bodyWith(member)[member]) })),
  );
  const isWritten = (member: string) => {
    try {
      return getAt(toTemplate(request(id, bodyWith(member))).template, ['resources', 0, member]) !== undefined;
    } catch {
      return false;
    }
  };

  expect(members.filter(isWritten)).toEqual(
    members.filter((member, index) => getAt(outcomes[index], ['resources', id, member])),
  );
});

test('the engine refuses faulty templates', async () => {
  const faults = {
    'is not defined in the template': { dependsOn: [`${GROUP}${W}/b`] },
    'is not expected at this location': { tags: { a: `[reference('${GROUP}${W}/b', '2024-01-01').a]` } },
    'is not terminated': { properties: { a: "[it's]" } },
  };
  const { scope, template } = toTemplate(request(`${GROUP}${W}/a`));
  const faulty = Object.values(faults).map((members) => ({
    scope,
    template: { ...template, resources: (template.resources as JsonObject[]).map((each) => ({ ...each, ...members })) },
  }));
  expect(await evaluate(faulty)).toEqual(
    Object.keys(faults).map((text) => ({ refused: expect.stringContaining(text) })),
  );
});

test('bicep decompile makes Bicep with no error of the examples, of awkward text, and of namesakes', async () => {
  const data = texts.map((text) => Object.fromEntries([[text, text]]));
  const odd = toTemplate(request(`${GROUP}${W}/[it's] \${a}`, { properties: { data } }));
  const ids = ['a', 'b', 'c'].flatMap((name) =>
    ['', '/providers/Microsoft.Insights/diagnosticSettings/logs'].map((below) => `${GROUP}${W}/${name}${below}`),
  );
  const namesakes = toTemplate(ids.map((id) => request(id)));
  expect(await evaluate([namesakes])).toMatchObject([{ resources: Object.fromEntries(ids.map((id) => [id, {}])) }]);
  const files = [...examples, odd, namesakes].map(({ template }, index) => {
    const file = join(home, `template-${index}.json`);
    writeFileSync(file, JSON.stringify(template));
    return file;
  });

  await decompile(files);

  for (const file of files)
    expect(readFileSync(file.replace(/json$/, 'bicep'), 'utf8')).toMatch(/^(resource|module) /m);
});
