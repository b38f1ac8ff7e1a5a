import { expect, test } from '@jest/globals';
import { parseManifests } from '../../../src/manifests/parse.js';

const read = (text: string) => parseManifests('file', text);
const objectsIn = (text: string) => read(text).manifests.map(({ object }) => object);
const [A, B] = [{ kind: 'A' }, { kind: 'B' }];

test.each([
  ['documents among empty ones', '---\n# nothing\n---\nkind: A\n...\n--- # next\nnull\n---\nkind: B\n---\n'],
  ['CRLF', 'kind: A\r\n---\r\nkind: B\r\n'],
  ['files with byte-order marks, joined', '\uFEFFkind: A\n\uFEFF---\nkind: B\n'],
  ['a List', 'kind: List\nitems: [{kind: A}, {kind: B}]'],
  ['JSON objects in a row', '{"kind":"A"}{\n\t"kind": "B"\n}\n'],
])('reads %s', (_name, text) => {
  expect(read(text).problems).toEqual([]);
  expect(objectsIn(text)).toEqual([A, B]);
});

test('braces and quotes in a JSON string do not end the object', () => {
  const object = { text: '\\"}{"😀\\' };
  expect(objectsIn(JSON.stringify(object).repeat(2))).toEqual([object, object]);
});

test.each([
  ['a tab', 'a:\n\tb: 1', 2, 'a tab is used to indent'],
  ['an open quote', 'a: "b', 2, 'is missing'],
  ['a Markdown fence', '```yaml\na: 1', 1, 'Markdown fence'],
  ['a comment in JSON', '// note\n{"a": 1}', 1, 'such comments'],
  ['a no-break space', 'a: 1\nb:\u00A02\nc: 3', 2, 'no-break space'],
  ['a bare list', '- kind: A', 1, 'no bare list'],
  ['plain text', 'hello', 1, 'not a Kubernetes object'],
  ['a template', 'a: {{ .Values.b }}', 1, 'a key must be text'],
  ['a document that kubectl would drop', 'a: 1\n...\nb: 2', 3, 'would ignore'],
  ['an alias inside its own anchor', 'a: &a [*a]', 1, 'no finished anchor'],
  ['a control character', 'a: \x1b[2J', 1, 'control character'],
  ['deep flow nesting', `a: ${'['.repeat(100_000)}`, 1, 'more than 100 levels'],
  ['deep block nesting', `${'- '.repeat(100_000)}a`, 1, 'more than 100 levels'],
  [
    'deep nesting by aliases',
    `a: &a ${'['.repeat(60)}${']'.repeat(60)}\nb: ${'['.repeat(60)}*a${']'.repeat(60)}`,
    2,
    'more than 100 levels',
  ],
  ['a flood of tokens', `a: [${'1,'.repeat(600_000)}]`, 1, 'more than 1,000,000 tokens'],
])('refuses %s, and reads on', (_name, text, line, cause) => {
  const { manifests, problems } = read(`${text}\n---\nkind: B\n`);
  expect(problems).toMatchObject([{ line, cause: expect.stringContaining(cause) }]);
  expect(manifests.map(({ object }) => object)).toEqual([B]);
});

test('refuses an alias bomb, but not the many aliases of a real file', () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
  const { manifests, problems } = read(
    `a0: &a0 x\n${levels.join('\n')}\n---\na: &a {b: c}\nd: [${'*a,'.repeat(5000)}]`,
  );
  expect(problems).toMatchObject([{ cause: "the file's aliases stand for more than 4 MiB" }]);
  expect(manifests).toHaveLength(1);
});

test('a duplicate key is a problem, and its object is still read', () => {
  const { manifests, problems } = read('---\nkind: A\nkind: B\n');
  expect(problems).toMatchObject([{ line: 3, column: 1, cause: 'this key is given twice' }]);
  expect(manifests).toMatchObject([{ object: B }]);
});

test('locates a path in a later document, through a merge, or else at what would hold it', () => {
  const { locate } = read('a: 1\r\n---\r\nbase: &base\r\n  size: 1\r\nlist:\r\n  - x\r\n  - <<: *base\r\n')
    .manifests[1]!;
  expect(locate(['list', 0])).toEqual({ line: 6, column: 5 });
  expect(locate(['list', 1, 'size'])).toEqual({ line: 4, column: 3 });
  expect(locate(['list', 2, 'size'])).toEqual({ line: 5, column: 1 });
});
