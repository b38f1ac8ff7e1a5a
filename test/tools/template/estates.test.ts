import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { getAt } from '../../../src/json/access.js';
import { canonical, type JsonObject } from '../../../src/json/value.js';
import { readManifests } from '../../../src/manifests/read.js';
import { fromAso, toPutBody, type ArmRequest, type AsoTarget } from '../../../src/serializers/index.js';
import type { Member } from '../../../src/tools/stack/member.js';
import { readStack } from '../../../src/tools/stack/read.js';
import { requestOf } from '../../../src/tools/stack/request.js';
import type { Outside } from '../../../src/tools/stack/resolve.js';
import { stepsOf } from '../../../src/tools/stack/steps.js';
import { templateOf } from '../../../src/tools/template/template.js';
import type { Rig } from '../../testing/emulator/rig.js';
import { ESTATE, PASSWORD } from '../../serializers/aso-objects.js';
import { deploy, history, startAzure, templateFor, type Deployable } from './support.js';

const EXAMPLES = fileURLToPath(new URL('../../../examples/', import.meta.url));
const GUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** What Azure chooses at random. */
const MADE_UP = /^(etag|keys|\w*fqdn|defaultDomain|staticIp|ipAddress|secretUriWithVersion)$/i;
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;

async function put({ send, finish }: Rig, request: ArmRequest) {
  const answer = await send('PUT', `${request.id}?api-version=${request.apiVersion}`, toPutBody(request));
  expect(answer.body.error).toBeUndefined();
  if (answer.headers['azure-asyncoperation'] ?? answer.headers.location) await finish(answer);
}

/** Every resource, secrets included. GUIDs are numbered as they appear, which keeps which of them are equal. */
function contentsOf({ emulator }: Rig) {
  const guids: string[] = [];
  const number = (guid: string) => `guid-${guids.includes(guid) ? guids.indexOf(guid) : guids.push(guid) - 1}`;
  const ids = emulator.ids().sort((a, b) => a.replace(GUID, '').localeCompare(b.replace(GUID, '')));
  const all = ids.map((id) => emulator.stored(id));
  const text = JSON.stringify(all, (key, value) => (MADE_UP.test(key) ? undefined : value)).replaceAll(
    emulator.url,
    '',
  );
  return JSON.parse(canonical(JSON.parse(text)).replace(GUID, number).replace(TIME, 'time'));
}

/** Operations take a moment, so that what is not made to wait collides. */
async function deployed({ template, scope }: Deployable) {
  const rig = await startAzure(5);
  const parameters = Object.keys(template.parameters as JsonObject).map((name) => [name, { value: PASSWORD }]);
  await deploy(rig, { template, scope, parameters: Object.fromEntries(parameters) });
  expect(history(rig)).not.toContain(PASSWORD);
  return contentsOf(rig);
}

test.each([
  ['*.yaml', readdirSync(EXAMPLES).filter((name) => name.endsWith('.yaml'))],
  ...readdirSync(`${EXAMPLES}stacks`).map((name): [string, string[]] => [`stacks/${name}`, [`stacks/${name}`]]),
])('the template of examples/%s makes what direct PUTs make', async (_title, files) => {
  const paths = files.map((file) => EXAMPLES + file);
  const { stack } = await readStack(
    readManifests(paths, () => process.stdin),
    { catalog: CATALOG },
  );

  const direct = await startAzure();
  const ids = new Map<Member, string>();
  const outside: Outside = {
    observed: (member, path) => getAt({ ...direct.emulator.get(ids.get(member)!), id: ids.get(member) }, path),
    secret: () => PASSWORD,
  };
  for (const { member } of await stepsOf(stack)) {
    const request = await requestOf(stack, member, outside, direct.emulator.credentials);
    await put(direct, request);
    ids.set(member, request.id);
  }

  expect(ids.size).toBeGreaterThan(1);
  expect(await deployed(await templateOf(stack))).toEqual(contentsOf(direct));
});

test('the template of ASO manifests makes what PUTs of the ASO shape make', async () => {
  const direct = await startAzure();
  const ids = new Map<string, string>();
  const idOf = ({ type, name }: AsoTarget) => ids.get(`${type} ${name}`);
  const identity = () =>
    direct.emulator.get(idOf({ type: 'Microsoft.ManagedIdentity/userAssignedIdentities', name: 'api' })!)!;
  for (const object of Object.values(ESTATE)) {
    const request = fromAso(object, {
      subscriptionId: direct.emulator.credentials.subscriptionId,
      idOf,
      secret: () => ({ password: PASSWORD }),
      configMap: () => ({ principal: identity().properties.principalId as string }),
    });
    await put(direct, request);
    ids.set(`${request.type} ${getAt(object, ['metadata', 'name']) as string}`, request.id);
  }

  expect(await deployed(await templateFor(Object.values(ESTATE).toReversed()))).toEqual(contentsOf(direct));
});
