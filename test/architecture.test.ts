import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));
const CONTRACT = 'external/client.ts';
const PURE = ['json', 'identifiers', 'serializers', 'drift'];

/** What each part may import besides itself. A file belongs to the first part that its path begins with. */
const MAY_IMPORT: Record<string, string[]> = {
  'node-version.ts': [],
  json: [],
  kube: ['json'],
  identifiers: ['json'],
  catalog: ['json'],
  serializers: ['json', 'identifiers', 'catalog', 'drift'],
  drift: ['json', 'identifiers', 'catalog'],
  arm: ['json', 'identifiers'],
  [CONTRACT]: ['json'],
  'external/arm': [...PURE, 'catalog', 'arm', CONTRACT],
  runtime: ['json', 'kube', CONTRACT],
  library: ['node-version.ts', 'json', 'kube', 'runtime', CONTRACT],
  'index.ts': ['json', 'library', CONTRACT],
  provider: [...PURE, 'catalog', 'kube', 'runtime', 'library', 'index.ts', 'arm', 'external/arm', CONTRACT],
  'testing/certificate.ts': [],
  'testing/emulator': ['testing/certificate.ts'],
  'testing/programs': ['node-version.ts'],
  'testing/control-plane': ['testing/certificate.ts', 'testing/programs'],
  'testing/sandbox': ['json', 'catalog', 'kube', 'runtime', 'provider', 'testing/control-plane', 'testing/emulator'],
  'testing/conformance': ['json', 'kube', 'manifests', 'testing/control-plane', 'testing/emulator'],
  testing: ['testing/conformance', 'testing/control-plane', 'testing/emulator'],
  generator: ['json', 'identifiers', 'catalog'],
  manifests: ['json'],
  validate: [...PURE, 'catalog', 'manifests', 'kube', 'runtime', 'external/arm', 'provider'],
  convert: [...PURE, 'catalog', 'manifests', 'runtime', 'provider', 'validate'],
  stack: [
    ...PURE,
    'catalog',
    'manifests',
    'kube',
    'runtime',
    'external/arm',
    'provider',
    'validate',
    'convert',
    'compose',
  ],
  template: [...PURE, 'catalog', 'manifests', 'stack'],
  plan: [
    ...PURE,
    'catalog',
    'manifests',
    'kube',
    'runtime',
    'arm',
    'external/arm',
    CONTRACT,
    'provider',
    'stack',
    'validate',
  ],
  import: [...PURE, 'catalog', 'manifests', 'runtime', 'arm', 'external/arm', 'provider', 'validate', 'convert'],
  status: ['json', 'identifiers', 'catalog', 'kube', 'runtime', 'external/arm', 'provider', 'validate'],
  compose: ['json', 'identifiers', 'catalog', 'manifests', 'kube', 'runtime', 'library', 'provider', 'validate'],
  packaging: ['json', 'manifests'],
  cli: [
    'convert',
    'stack',
    'template',
    'plan',
    'import',
    'status',
    'compose',
    'packaging',
    'library',
    'node-version.ts',
    'manifests',
    'validate',
    'json',
    'catalog',
    'generator',
    'kube',
    'runtime',
    'provider',
    'testing/sandbox',
  ],
  demo: ['json', 'kube', 'runtime', 'cli', 'testing/sandbox'],
};

const partOf = (file: string) => Object.keys(MAY_IMPORT).find((part) => file === part || file.startsWith(`${part}/`));
const imports = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) => {
    const found = readFileSync(join(SOURCE, file), 'utf8').matchAll(/(?:from |import\(?\s*)'([^'\s]+)'/g);
    return [...found].map(([, target = '']) => ({ file, part: partOf(file) ?? '', target }));
  });

test('imports point one way', () => {
  const inward = imports.filter(({ target }) => target.startsWith('.'));
  const forbidden = inward.filter(({ file, part, target }) => {
    const imported = partOf(relative(SOURCE, join(SOURCE, dirname(file), target)).replace(/\.js$/, '.ts')) ?? '?';
    return imported !== part && !MAY_IMPORT[part]?.includes(imported);
  });
  expect(inward.length).toBeGreaterThan(300);
  expect(forbidden).toEqual([]);
});

test("only the ARM client uses Azure's libraries, and only the Kubernetes layer uses Kubernetes's", () => {
  const users = (prefix: string) =>
    new Set(imports.filter(({ target }) => target.startsWith(prefix)).map(({ part }) => part));
  expect(users('@azure/')).toEqual(new Set(['arm']));
  expect(users('@kubernetes/')).toEqual(new Set(['kube']));
});

test('the pure parts do no input or output', () => {
  const builtIn = imports.filter(({ part, target }) => PURE.includes(part) && target.startsWith('node:'));
  expect(new Set(builtIn.map(({ target }) => target))).toEqual(new Set(['node:crypto']));
});
