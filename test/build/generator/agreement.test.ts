import { beforeAll, expect, test } from '@jest/globals';
import type { Descriptor, Field, Fields } from '../../../src/azure/catalog/descriptor.js';
import { bicepOffers } from '../../../src/build/generator/bicep/folder.js';
import { fieldsOf } from '../../../src/build/generator/fields.js';
import { kindsOf } from '../../../src/build/generator/kinds.js';
import { identityOf, type Resource } from '../../../src/build/generator/model.js';
import { flatten } from './fixtures.js';
import { BICEP, describeBicepSamples, sdk } from './sources.js';

/** The least that each figure may be, in percent. `ARMATURE_SHOW_AGREEMENT=1` prints them. */
const GROUPS = [
  {
    name: 'modular packages at the same version',
    packages: ['cosmosdb', 'keyvault'],
    least: { precision: 99.7, recall: 99.98, type: 99.9, readOnly: 100, required: 99.2, values: 99.8, variants: 100 },
  },
  {
    name: 'AutoRest packages at the same version',
    packages: ['authorization', 'eventgrid', 'msi', 'postgresql-flexible'],
    least: { precision: 99.5, recall: 98.1, type: 99.9, readOnly: 99.3, required: 93.3, values: 96.8, variants: 96 },
  },
  {
    name: 'modular packages at a newer version',
    packages: ['containerservice', 'storage'],
    least: { precision: 95.2, recall: 99.5, type: 99.9, readOnly: 99.9, required: 98, values: 99.5, variants: 100 },
  },
  {
    name: 'Python packages at a newer version',
    packages: ['mgmt/containerservice', 'mgmt/eventgrid', 'mgmt/keyvault', 'mgmt/postgresqlflexibleservers'],
    least: { precision: 85, recall: 99.5, type: 99.9, readOnly: 99, required: 98, values: 96, variants: 96 },
  },
];

interface Pair {
  path: string;
  ours: Field;
  theirs: Field;
  /** Both sources let something write the objects that hold it. So a read-only object counts once, not once per member. */
  reachable: boolean;
}

function pairsOf(ours: Fields, theirs: Fields, path = '', reachable = true): Pair[] {
  const inside = (field: Field): Fields => (field.items ? inside(field.items) : (field.fields ?? {}));
  return Object.entries(ours).flatMap(([name, a]) => {
    const b = theirs[name];
    if (!b) return [];
    const pair = { path: `${path}.${name}`, ours: a, theirs: b, reachable };
    return [pair, ...pairsOf(inside(a), inside(b), pair.path, reachable && !a.readOnly && !b.readOnly)];
  });
}

const valuesOf = (field: Field): readonly string[] =>
  field.items ? valuesOf(field.items) : (field.enum ?? field.known ?? []);
const tagsOf = (field: Field): string[] =>
  field.items ? tagsOf(field.items) : Object.keys(field.variants?.members ?? {});

describeBicepSamples(() => {
  const shared = new Map<string, { ours: Resource; theirs: Resource }[]>();
  beforeAll(() => {
    const bicep = Map.groupBy(
      bicepOffers(BICEP).flatMap((offer) => offer.read()),
      identityOf,
    );
    const withTheirs = (ours: Resource) => (bicep.get(identityOf(ours)) ?? []).map((theirs) => ({ ours, theirs }));
    for (const { name, packages } of GROUPS) shared.set(name, packages.flatMap(sdk).flatMap(withTheirs));
  });
  const kindsFrom = (side: 'ours' | 'theirs') =>
    kindsOf(
      GROUPS.slice(0, -1)
        .flatMap(({ name }) => shared.get(name)!)
        .map((pair) => pair[side]),
    ).map(({ descriptor }) => descriptor);

  // Without the per-type overrides, which would make the two agree by decree.
  test.each(GROUPS)('$name agree with Bicep', ({ name, least }) => {
    const bodies = shared
      .get(name)!
      .map(({ ours, theirs }) => [fieldsOf(ours).fields, fieldsOf(theirs).fields] as const);
    const both = bodies.flatMap(([ours, theirs]) => pairsOf(ours, theirs));
    const count = (side: 0 | 1) => bodies.reduce((sum, body) => sum + flatten(body[side]).size, 0);
    const same = (fact: keyof Field, among = both.filter(({ reachable }) => reachable)) => [
      among.filter(({ ours, theirs }) => ours[fact] === theirs[fact]).length,
      among.length,
    ];
    const covers = (of: (field: Field) => readonly string[]) => {
      const listed = both.filter(({ theirs }) => of(theirs).length > 0);
      return [
        listed.filter(({ ours, theirs }) => of(theirs).every((one) => of(ours).includes(one))).length,
        listed.length,
      ];
    };
    const figures = {
      precision: [both.length, count(0)],
      recall: [both.length, count(1)],
      type: same('type', both),
      readOnly: same('readOnly'),
      required: same('required'),
      values: covers(valuesOf),
      variants: covers(tagsOf),
    };
    if (process.env.ARMATURE_SHOW_AGREEMENT)
      process.stderr.write(`${name}, ${bodies.length} kinds: ${JSON.stringify(figures)}\n`);

    expect(bodies.length).toBeGreaterThan(20);
    const short = Object.entries(figures).filter(
      ([key, [part, whole]]) => 100 * part! < least[key as keyof typeof least] * whole!,
    );
    expect(short).toEqual([]);
  });

  test('both sources give a kind the same name and place', () => {
    const place = ({ kind, scopes, fixedParentName }: Descriptor) => ({ kind, scopes, fixedParentName });
    expect(kindsFrom('ours').map(place)).toEqual(kindsFrom('theirs').map(place));
  });

  test("every one of Bicep's secrets is found, and nothing is stricter than in Bicep", () => {
    const bicep = kindsFrom('theirs');
    const both = kindsFrom('ours').flatMap(({ kind, fields }, index) => pairsOf(fields, bicep[index]!.fields, kind));
    expect(both.filter(({ theirs }) => theirs.secret).length).toBeGreaterThan(10);
    const wrong = both.filter(
      ({ ours, theirs }) =>
        (theirs.secret && !ours.secret) || (ours.required && !theirs.required) || (ours.enum && !theirs.enum),
    );
    expect(wrong.map(({ path }) => path)).toEqual([]);
  });
});
