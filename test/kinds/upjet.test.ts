/** Holds the kinds' secrets and references against provider-upjet-azure's. `ARMATURE_SHOW_AGREEMENT=1` prints the figures. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import type { Field } from '../../src/azure/catalog/descriptor.js';
import { placementOf } from '../../src/azure/catalog/reference-fields.js';
import { parentType } from '../../src/identifiers/types.js';
import { targetOf } from '../../src/provider/kinds/inputs.js';
import { flatten } from '../build/generator/fixtures.js';
import { describeShared } from '../support/recordings.js';

const show = (text: string) => process.env.ARMATURE_SHOW_AGREEMENT && process.stderr.write(`${text}\n`);
const kindsOf = (type = '') => CATALOG.ofType(type).map((kind) => CATALOG.descriptor(kind));
const fieldsOf = (type?: string) => kindsOf(type).flatMap(({ fields }) => [...flatten(fields)]);

/** `subnetId`, `subnetResourceIds` and `subnet.id` are one name. */
const plain = (path: string) =>
  path
    .replace(/s?(\[\*\])?\.id$/, 'Id')
    .replace(/.*\./, '')
    .replace(/(arm)?(resource)?ids?$/i, 'id')
    .toLowerCase();

const keysIn = (value: unknown): string[] =>
  typeof value === 'object' && value ? Object.entries(value).flatMap(([key, inner]) => [key, ...keysIn(inner)]) : [];

describeShared("provider-upjet-azure's", 'upjet', (folder) => {
  const read = (file: string) => readFileSync(`${folder}/${file}`, 'utf8');
  const table = (file: string) =>
    read(file)
      .split('\n')
      .map((line) => line.split('\t'));
  const types = () => new Map(table('kinds.tsv').map(([group, kind, , , type]) => [`${kind}.${group}`, type]));

  test('parents can be referred to by name alone', () => {
    const children = new Set(
      table('kinds.tsv').flatMap(([, , , what, type]) => (what === 'resource' ? kindsOf(type) : [])),
    );
    const nested = [...children].filter(({ type }) => parentType(type));
    const loose = nested.filter((kind) => !targetOf(placementOf(kind).parentId!, CATALOG));
    show(`${nested.length - loose.length} of ${nested.length} parents: ${loose.map(({ type }) => type).join(' ')}`);
    expect(loose.length / nested.length).toBeLessThan(0.05);
  });

  test('sensitive attributes that a GET shows are secrets', () => {
    const typeOf = types();
    const shown = table('connection-keys.tsv')
      .filter(([, , key, source]) => source === 'GET' && key!.startsWith('attribute.'))
      .flatMap(([group, kind, , , value]) =>
        fieldsOf(typeOf.get(`${kind}.${group}`)).filter(([path]) => path === value),
      );
    const open = shown.filter(([, { secret }]) => !secret).map(([path]) => path);
    show(`${shown.length - open.length} of ${shown.length} attributes`);
    expect(shown.length).toBeGreaterThan(open.length);
    // It is for publishing in DNS.
    expect(new Set(open)).toEqual(new Set(['properties.customDomainVerificationId']));
  });

  test('examples take from a Secret or a reference only what can come from one here', () => {
    const typeOf = types();
    const examples = 'examples/namespaced-v1beta1';
    const used = new Set(
      readdirSync(`${folder}/${examples}`, { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.yaml'))
        .flatMap((file) => parseAllDocuments(read(`${examples}/${file}`)).map((document) => document.toJS()))
        .flatMap((object) => {
          const type = typeOf.get(`${object?.kind}.${object?.apiVersion.split('.')[0]}`);
          return type ? keysIn(object.spec.forProvider).map((key) => `${type} ${key}`) : [];
        }),
    );
    const unmarked = (suffix: RegExp, mark: keyof Field) => {
      const named = [...used].flatMap((use) => {
        const [type, key = ''] = use.split(' ');
        const fields = suffix.test(key) ? fieldsOf(type) : [];
        const same = fields.filter(([path]) => plain(path) === plain(key.replace(suffix, '')));
        return same.length > 0 ? [{ use, isMarked: same.some(([, field]) => field[mark]) }] : [];
      });
      const missed = named.filter(({ isMarked }) => !isMarked).map(({ use }) => use);
      show(`${mark}: ${named.length - missed.length} of ${named.length}`);
      expect(named.length).toBeGreaterThan(1);
      return missed;
    };
    expect([unmarked(/SecretRef$/, 'secret'), unmarked(/(?<=Ids?)(Refs?|Selector)$/, 'ref')]).toEqual([[], []]);
  });
});
