import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { asBlock } from '../../src/compose/edit/emit.js';
import { rewrite } from '../../src/compose/edit/rewrite.js';
import { parseManifests } from '../../src/manifests/parse.js';
import { runs } from '../support/sample.js';

function read(text: string) {
  const { manifests, problems } = parseManifests('a.yaml', text);
  expect(problems).toEqual([]);
  return manifests.at(-1)!.object;
}
const edited = (text: string, to) => rewrite({ file: 'a.yaml', text }, read(text), to);

describe.each([
  ['LF', (text: string) => text],
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['no last line break', (text: string) => text.trimEnd()],
  ['another document before it', (text: string) => `z:   1 # odd\r\n\uFEFF---\r\n${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, saved) => {
  test.each([
    ['a scalar keeps its comment and spacing', 'a:   1   # why\nb: 2\n', 'a:   3   # why\nb: 2\n'],
    ['quotes are kept', `a: 'x'\nb: "y"\n`, `a: 'p'\nb: "q"\n`],
    ['text that would be misread gains quotes', 'a: x\nb: x\nc: x\n', 'a: "on"\nb: "0X1F"\nc: "17"\n'],
    ['a member follows its neighbour', 'a: 1 # a\n# of c\nc: 3\n', 'a: 1 # a\nb: 2\n# of c\nc: 3\n'],
    ['a first member goes above the comment', 'm:\n  # of b\n  b: 2\n', 'm:\n  a: 1\n  # of b\n  b: 2\n'],
    ['indented comments stay with their item', 'a:\n  x: 1\n  # w: 2\n', 'a:\n  x: 1\n  # w: 2\nb: 2\n'],
    ['blank lines are copied', 'a: 1\n\nb: 2\n', 'a: 1\n\nb: 2\n\nc: 3\n'],
    ['blank lines are not left over', 'a: 1\n\nb: 2\n\nc: 3\n\nd: 4\n', 'a: 1\n\nc: 3\n'],
    ['the indentation is copied', 'a:\n    b: 1\n', 'a:\n    b: 1\n    c:\n        d: 2\n'],
    ['unindented lists are copied', 'a:\n- p\n', 'a:\n- p\n- q\nb:\n- name: x\n'],
    ['an empty map opens', 'a: {} # none yet\nb: 1\n', 'a: # none yet\n  x: 1\nb: 1\n'],
    ['a null opens', 'a: # none yet\nb: 1\n', 'a: # none yet\n  x: 1\nb: 1\n'],
    ['a map closes', 'a: # all\n  x: 1\nb: 1\n', 'a: {} # all\nb: 1\n'],
    ['a comment above what goes stays', 'a: 1\n# data\nb:\n  x: 1 # gone\nc: 3\n', 'a: 1\n# data\nc: 3\n'],
    ['a flow list grows', 'a: [ p,q ] # c\n', 'a: [ p,q, r ] # c\n'],
    ['a flow list shrinks', 'a: [p, q, r, s]\n', 'a: [q, r]\n'],
    ['a tall flow list grows', 'a: [\n  p, # 1\n  q # 2\n  ]\n', 'a: [\n  p, # 1\n  q, # 2\n  r\n  ]\n'],
    ['a tall flow list shrinks', 'a: [\n  p, # 1\n  q # 2\n  ]\n', 'a: [\n  p # 1\n  ]\n'],
    ['one-line entries are copied', 'a: { t: x }\n', 'a: { t: x }\nb: { t: z }\n'],
    ['the member after a dash goes', 'l:\n  - a: 1\n    b: 2\n', 'l:\n  - b: 2\n'],
    [
      'elements go by name',
      'l:\n  - name: a\n  - name: b # mine\n    v: 1\n',
      'l:\n  - name: c\n  - name: b # mine\n    v: 2\n',
    ],
    ['a block scalar is passed over', 'a: |\n  # text\nc: 1\n', 'a: |\n  # text\nb: 2\nc: 1\n'],
    ['an alias does not change with its anchor', 'a: &u [p]\nb: *u\n', 'a: &u [p, q]\nb: [p]\n'],
    ['a merged member is overridden', 'a: &u { p: 1 }\nb:\n  <<: *u\n', 'a: &u { p: 1 }\nb:\n  <<: *u\n  p: 2\n'],
    ['JSON stays JSON', '{\n  "a": ["p"]\n}\n', '{\n  "a": ["p", "q"],\n  "b": {\n    "c": "d"\n  }\n}\n'],
    ['JSON loses its last comma', '{\n  "a": 1,\n  "b": 2\n}\n', '{\n  "a": 1\n}\n'],
  ])('%s', (_name, before, after) => {
    expect(edited(saved(before), read(after))).toBe(saved(after));
  });
});

test('an anchor that is still needed is not removed', () => {
  expect(() => edited('a: &u [p]\nb: *u\n', { b: ['p'] })).toThrow(/cannot edit a.yaml safely.*anchors/);
});

const AWKWARD = [
  '',
  ' ',
  'no',
  'y',
  '~',
  '1_0',
  '0o7',
  '08',
  '1e3',
  '.5',
  '<<',
  '- a',
  'a: b',
  'a #b',
  '[',
  'a,b',
  "'",
];
const word = fc.oneof(fc.constantFrom('a', 'b', 'c'), fc.constantFrom(...AWKWARD, '---', 'a\nb', '\u2028', '$&', 'é'));
const key = fc.constantFrom('a', 'b', 'c', 'name', 'on', 'x y', '__proto__');
const { object } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, fc.oneof(word, fc.nat(2), fc.constant(null)), tie('list'), tie('object')),
  list: fc.array(tie('value'), { maxLength: 3 }),
  object: fc.dictionary(key, tie('value'), { minKeys: 1, maxKeys: 4 }),
}));
const layouts = fc.constantFrom<(value) => string>(
  (value) => `${asBlock(value)}\n`,
  (value) => asBlock(value, { indent: 4, indentSeq: false, json: false }).replace(/$/gm, ' # note'),
  (value) => asBlock(value).replaceAll('\n', '\r\n\r\n'),
  (value) => JSON.stringify(value),
  (value) => JSON.stringify(value, undefined, '\t'),
  (value) => stringify(value, { collectionStyle: 'flow', lineWidth: 20, defaultStringType: 'QUOTE_DOUBLE' }),
);

test('what is written is read back the same', async () => {
  await fc.assert(
    fc.property(object, (value) => expect(JSON.stringify(read(asBlock(value as never)))).toBe(JSON.stringify(value))),
    { seed: 1, numRuns: runs(200) },
  );
});

test('any document, in any layout, can be made to say anything', async () => {
  await fc.assert(
    fc.property(object, object, layouts, (from, to, layout) => {
      const plain = (value) => JSON.parse(JSON.stringify(value));
      expect(plain(read(edited(layout(from), to)))).toEqual(plain(to));
    }),
    { seed: 1, numRuns: runs(200) },
  );
});
