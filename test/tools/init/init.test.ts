import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { initProject, type InitOptions } from '../../../src/tools/init/init.js';
import { findResources } from '../../../src/tools/init/openapi/resources.js';
import { sourceOfArmature } from '../../../src/tools/init/source.js';
import { inRepository, link, node, temporaryFolder } from '../../runtime/library/support.js';

const text = { type: 'string' };
const json = (schema: object) => ({ content: { 'application/json': { schema } } });
const taking = (properties: object, required?: string[]) => ({ requestBody: json({ properties, required }) });
const showing = (schema: object) => ({ get: { responses: { 200: json(schema) } }, delete: {} });
const TEAM = { $ref: '#/components/schemas/Team' };
const ODD = 'it\'s "${odd}" `*/\n\\';

const DOCUMENT = {
  openapi: '3.1.0',
  paths: {
    '/teams': { post: { requestBody: json(TEAM) } },
    '/teams/{team_id}': { ...showing({ properties: { team: TEAM } }), patch: taking({ size: { type: 'integer' } }) },
    '/teams/{team_id}/labels': { post: taking({ name: text, color: text, [ODD]: { ...text, description: ODD } }) },
    '/teams/{team_id}/labels/{name}': { ...showing({ properties: { color: text } }), put: taking({ color: text }) },
    '/labels/{label-name}': { ...showing({}), put: taking({ api_key: text, note: text }, ['api_key']) },
    '/runs/{id}': showing({}),
    '/jobs': { post: taking({ title: text }) },
    '/jobs/{id}': showing({ properties: { title: text } }),
    '/files/{id}': { ...showing({}), put: { requestBody: json({ $ref: 'files.yaml' }) } },
  },
  components: {
    securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } },
    schemas: {
      Team: {
        allOf: [{ required: ['title'], properties: { title: { type: ['string', 'null'], default: 'x' } } }],
        properties: {
          id: { type: 'integer', readOnly: true },
          token: { ...text, readOnly: true },
          url: { ...text, readOnly: true },
          size: { type: 'integer', minimum: 3 },
          lead: { oneOf: [{ type: 'null' }, { properties: { user: text } }, { properties: { group: text } }] },
          parent: TEAM,
        },
      },
    },
  },
};

function init(options: Partial<InitOptions> = {}, document?: object) {
  const [folder, openapi] = ['Provider Acme', 'api.yaml'].map((name) => join(temporaryFolder(), name));
  if (document) writeFileSync(openapi!, stringify(document));
  const done = initProject({ folder: folder!, home: inRepository(''), openapi: document && openapi, ...options });
  return { folder: folder!, done, read: (path: string) => readFileSync(join(folder!, path), 'utf8') };
}

test('the project has the name of its folder, and installs Armature by path', async () => {
  const { done, read } = init({ group: 'acme.example.com' });
  expect(await done).toEqual({ kinds: ['Widget'], skipped: [] });
  expect(JSON.parse(read('package.json'))).toMatchObject({
    name: 'provider-acme',
    dependencies: { 'crossplane-armature': `file:${inRepository('').slice(0, -1)}` },
  });
  expect(read('src/provider.ts')).toContain("group: 'acme.example.com'");
  expect(read('examples/widget.yaml') + read('test/conformance.test.ts')).not.toContain('starter');
});

test('an installed copy hands on where it came from', () => {
  const modules = join(temporaryFolder(), 'node_modules');
  const home = join(modules, 'crossplane-armature');
  mkdirSync(home, { recursive: true });
  expect(() => sourceOfArmature({ home })).toThrow('give --armature');
  const resolved = 'git+https://git.example.org/armature.git#abc';
  const packages = { 'node_modules/crossplane-armature': { resolved } };
  writeFileSync(join(modules, '.package-lock.json'), JSON.stringify({ packages }));
  expect(sourceOfArmature({ home })).toBe(resolved);
});

test.each<[string, Partial<InitOptions>, object?]>([
  ['is not empty', { folder: inRepository('examples') }],
  ['cannot be a group', { group: 'acme' }],
  ['a path, a tarball or a git URL', { armature: '^1.0.0' }],
  ['give that too', { kinds: ['Team'] }],
  ['convert it from Swagger 2', {}, { swagger: '2.0' }],
  ['has no path such as', {}, { openapi: '3.0.0' }],
  ['there are Team, TeamLabel, Label', { kinds: ['User'] }, DOCUMENT],
])('it refuses, and writes nothing: %s', async (message, ...given) => {
  const { folder, done } = init(...given);
  await expect(done).rejects.toThrow(message);
  expect(existsSync(folder)).toBe(false);
});

test('resources are found, with who names them and what can change', () => {
  const { resources, skipped } = findResources(DOCUMENT);
  expect(resources).toMatchObject([
    { kind: 'Team', namedBy: 'server', idField: 'id', envelope: 'team', compared: ['size'] },
    { kind: 'TeamLabel', namedBy: 'object', idField: 'name', parents: ['team_id'], update: { method: 'PUT' } },
    { kind: 'Label', namedBy: 'object', create: { method: 'PUT' }, compared: [] },
  ]);
  expect(skipped.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
    expect.stringMatching(/^\/runs.*neither a POST/),
    expect.stringMatching(/^\/jobs.*which field/),
    expect.stringMatching(/^\/files.*another file/),
  ]);

  const [team, , label] = resources;
  const { title, size, lead } = team!.forProvider.properties!;
  expect(title).toEqual({ type: 'string', 'x-kubernetes-validations': [expect.anything()] });
  expect(size).toEqual({ type: 'integer', minimum: 3 });
  expect(Object.keys(lead!.properties!).sort()).toEqual(['group', 'user']);
  expect(Object.keys(team!.atProvider.properties!)).toEqual(['id', 'url']);
  expect(label!.forProvider.properties).toEqual({
    api_key: { ...text, secret: true },
    note: { ...text, writeOnly: true },
  });
});

test('the kinds of a document compile and pass their tests, whatever its words', async () => {
  const { folder, done, read } = init({}, DOCUMENT);
  await done;
  link(folder);
  expect(read('src/api.ts')).toContain("'X-Key': token");
  const tsc = inRepository('node_modules/typescript/bin/tsc');
  expect(await node([tsc, '--skipLibCheck'], folder)).toMatchObject({ status: 0, stdout: '' });
  const { stdout } = await node(['--test-reporter=tap', 'test/handlers.test.ts'], folder);
  expect(stdout).toContain('# pass 3\n# fail 0');
});
