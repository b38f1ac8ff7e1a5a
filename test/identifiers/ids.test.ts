import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { parseArmId, resolveArmId, sameArmId } from '../../src/identifiers/index.js';
import { toUrlPath } from '../../src/identifiers/parse.js';
import { describeRecordings } from '../support/recordings.js';

const S = '11111111-2222-3333-4444-555555555555';
const SUB = `/subscriptions/${S}`;
const RG = `${SUB}/resourceGroups/shop`;
const MG = '/providers/Microsoft.Management/managementGroups/root';
const VNET = `${RG}/providers/Microsoft.Network/virtualNetworks/hub`;
const ACCOUNT = `${RG}/providers/Microsoft.Storage/storageAccounts/assets`;
const SUBNETS = 'Microsoft.Network/virtualNetworks/subnets';
const LOCKS = 'Microsoft.Authorization/locks';
const inGroup = { subscriptionId: S, resourceGroup: 'shop' };

const rebuilt = (id: string) => {
  const { type, parentId, name } = parseArmId(id);
  return resolveArmId({ type, parentId, externalName: name });
};

describe('every scope', () => {
  test.each([
    ['a subscription', SUB, 'Microsoft.Resources/subscriptions', S, '/', { subscriptionId: S }],
    ['a group', RG, 'Microsoft.Resources/resourceGroups', 'shop', SUB, inGroup],
    ['a management group', MG, 'Microsoft.Management/managementGroups', 'root', '/', {}],
    [
      'a tenant resource',
      '/providers/Microsoft.Subscription/aliases/a',
      'Microsoft.Subscription/aliases',
      'a',
      '/',
      {},
    ],
    ['a resource', VNET, 'Microsoft.Network/virtualNetworks', 'hub', RG, inGroup],
    ['a child', `${VNET}/subnets/web`, SUBNETS, 'web', VNET, inGroup],
    ['an extension of a child', `${VNET}/subnets/web/providers/${LOCKS}/l`, LOCKS, 'l', `${VNET}/subnets/web`, inGroup],
    ['an extension of a subscription', `${SUB}/providers/${LOCKS}/l`, LOCKS, 'l', SUB, { subscriptionId: S }],
    ['an extension of a management group', `${MG}/providers/${LOCKS}/l`, LOCKS, 'l', MG, {}],
    [
      'a registration',
      `${SUB}/providers/Microsoft.App`,
      'Microsoft.Resources/providers',
      'Microsoft.App',
      SUB,
      { subscriptionId: S },
    ],
    ['a child named providers', `${VNET}/subnets/providers`, SUBNETS, 'providers', VNET, inGroup],
    [
      'a child of the type subscriptions',
      `${MG}/subscriptions/${S}`,
      'Microsoft.Management/managementGroups/subscriptions',
      S,
      MG,
      {},
    ],
  ])('%s parses, and its parts give it back', (_case, id, type, name, parentId, scope) => {
    expect(parseArmId(id)).toEqual({ type, name, parentId, ...scope });
    expect(rebuilt(id)).toBe(id);
  });

  test('keywords match in any case, and names keep theirs', () => {
    expect(parseArmId(`/SUBSCRIPTIONS/${S}/resourcegroups/Shop/PROVIDERS/microsoft.web/Sites/Www`)).toMatchObject({
      type: 'microsoft.web/Sites',
      name: 'Www',
      resourceGroup: 'Shop',
    });
  });

  test('IDs are the same whatever their case or final slash, and not otherwise', () => {
    expect(sameArmId(VNET, `${VNET.toUpperCase()}/`)).toBe(true);
    expect(sameArmId(VNET, `${VNET}2`)).toBe(false);
  });
});

describe('external names', () => {
  test('a full ID needs no placement, and may repeat it in another case', () => {
    const externalName = `${VNET}/subnets/web`;
    expect(resolveArmId({ type: SUBNETS, externalName })).toBe(externalName);
    expect(resolveArmId({ type: SUBNETS, externalName, parentId: VNET.toLowerCase() })).toBe(externalName);
  });

  test('a fixed middle segment is filled in', () => {
    const type = 'Microsoft.Storage/storageAccounts/blobServices/containers';
    const id = `${ACCOUNT}/blobServices/default/containers/logs`;
    expect(resolveArmId({ type, parentId: ACCOUNT, externalName: 'logs' })).toBe(id);
    expect(resolveArmId({ type, parentId: ACCOUNT, externalName: id })).toBe(id);
  });

  test.each(['@', '*.apps', 'cpu high', 'a#b', 'MyApp:Key', 'a;b', '$Default', 'größe'])(
    '%j is a legal name',
    (name) => {
      expect(parseArmId(resolveArmId({ type: SUBNETS, parentId: VNET, externalName: name })).name).toBe(name);
    },
  );
});

describe('errors show the expected form', () => {
  test.each([
    ['', 'does not begin with "/"'],
    ['/', 'segment 1 is empty'],
    [VNET.slice(1), 'does not begin with "/"'],
    [`${VNET}/subnets`, '"subnets" is not followed by a name'],
    [`${SUB}//providers/A.B/c/d`, 'segment 3 is empty'],
    [`${RG}/virtualNetworks/hub`, '"virtualNetworks" cannot follow'],
    [`${RG}/providers/Microsoft.Network`, '"providers" cannot follow'],
    [`${VNET}/../other`, 'is a relative path'],
    [`${VNET}?api-version=1`, 'contains "?"'],
  ])('the ID %j', (id, problem) => {
    expect(() => parseArmId(id)).toThrow(problem);
    expect(() => parseArmId(id)).toThrow('/providers/{namespace}/{type}/{name}');
  });

  const FORM = '{scope}/providers/Microsoft.Network/virtualNetworks/{name}';
  test.each([
    ...['', '.', '..', 'a/b', 'a?b', 'a%2Fb', 'a\\b', 'a\nb', ' a', '\ud800', 'x'.repeat(261)].map(
      (externalName) => [{ externalName, parentId: VNET }, `${FORM}/subnets/{name}`] as const,
    ),
    [{ externalName: ACCOUNT }, `is the ID of a Microsoft.Storage/storageAccounts: expected ${FORM}/subnets/{name}`],
    [{ externalName: `${VNET}/subnets/a`, parentId: `${VNET}2` }, `expected ${VNET}2/subnets/a`],
    [{ externalName: 'a', parentId: RG }, `cannot be the parent of a ${SUBNETS}: expected ${FORM}`],
    [{ externalName: 'a' }, 'needs a parent ID'],
    [{ externalName: 'a', parentId: RG, type: 'virtualNetworks' }, 'expected {namespace}/{type}'],
    [{ externalName: 'a', parentId: RG, type: 'A.B/c?x=1' }, 'expected {namespace}/{type}'],
    [{ externalName: 'shop.', parentId: SUB, type: 'Microsoft.Resources/resourceGroups' }, 'no final dot'],
  ])('the parts %j', (parts, expected) => {
    expect(() => resolveArmId({ type: SUBNETS, ...parts })).toThrow(expected);
  });
});

describe('properties', () => {
  const seeded = { seed: 20261225, numRuns: 500 };
  const awkward = fc.constantFrom('providers', 'subscriptions', 'resourceGroups', 'default', 'a b', '#', '@', '...');
  const name = fc.oneof(awkward, fc.stringMatching(/^[\w$:;*~é-]{1,12}$/));
  const level = fc.record({ segment: fc.constantFrom('things', 'subscriptions', 'resourceGroups'), name });
  const resource = fc.array(level, { minLength: 1, maxLength: 3 });

  test('building an ID at any depth and parsing it gives the same parts', async () => {
    const scope = fc.constantFrom('/', SUB, RG, MG);
    const property = fc.property(scope, fc.array(resource, { minLength: 1, maxLength: 3 }), (start, resources) => {
      let parentId = start as string;
      for (const [index, levels] of resources.entries()) {
        let type = `Example.Service${index}`;
        for (const { segment, name } of levels) {
          type += `/${segment}`;
          const id = resolveArmId({ type, parentId, externalName: name });
          expect(parseArmId(id)).toMatchObject({ type, parentId, name });
          expect(resolveArmId({ type, parentId, externalName: id })).toBe(id);
          parentId = id;
        }
      }
    });
    await fc.assert(property, seeded);
  });

  test("no name can change a request's path or query: it is refused, or it arrives as one segment", async () => {
    const hostile = fc.constantFrom('/', '\\', '?', '#', '%', '2F', '2e', '.', '..', '&', '=', ' ', '\t', ';', 'a');
    const text = fc.oneof(fc.string({ unit: hostile, maxLength: 4 }), fc.string({ unit: 'binary' }));
    const attempt = (externalName: string) => {
      try {
        return resolveArmId({ type: SUBNETS, parentId: VNET, externalName });
      } catch {
        return undefined;
      }
    };
    const property = fc.property(text, (externalName) => {
      const id = attempt(externalName);
      fc.pre(id !== undefined);
      const url = new URL(`${toUrlPath(id)}?api-version=1`, 'https://arm.invalid');
      expect([url.search, url.hash]).toEqual(['?api-version=1', '']);
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual([...VNET.split('/'), 'subnets', externalName]);
    });
    await fc.assert(property, seeded);
  });
});

describeRecordings<{ requested: string }>('ids.jsonl', (lines) => {
  test('every ID that was requested parses and round-trips', () => {
    expect(lines).toHaveLength(398);
    expect(lines.map(({ requested }) => requested).filter((id) => !sameArmId(rebuilt(id), id))).toEqual([]);
  });
});
