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
  drift: ['json', 'catalog'],
  arm: ['json', 'identifiers'],
  [CONTRACT]: ['json'],
  'external/arm': [...PURE, 'catalog', 'arm', CONTRACT],
  runtime: ['json', 'kube', CONTRACT],
  library: ['node-version.ts', 'json', 'report', 'kube', 'runtime', CONTRACT],
  'index.ts': ['json', 'library', CONTRACT],
  provider: [...PURE, 'catalog', 'kube', 'runtime', 'library', 'index.ts', 'arm', 'external/arm', CONTRACT],
  'testing/certificate.ts': [],
  'testing/emulator': ['testing/certificate.ts'],
  'testing/programs': ['node-version.ts'],
  'testing/control-plane': ['testing/certificate.ts', 'testing/programs'],
  'testing/crossplane': [
    'json',
    'kube',
    'packaging',
    'testing/certificate.ts',
    'testing/programs',
    'testing/control-plane',
  ],
  'testing/sandbox': [
    'json',
    'catalog',
    'kube',
    'runtime',
    'provider',
    'packaging',
    'testing/programs',
    'testing/control-plane',
    'testing/crossplane',
    'testing/emulator',
  ],
  'testing/conformance': ['json', 'kube', 'manifests', 'testing/control-plane', 'testing/emulator'],
  testing: ['testing/conformance', 'testing/control-plane', 'testing/emulator'],
  generator: ['json', 'identifiers', 'catalog'],
  report: [],
  manifests: ['json', 'report'],
  validate: [
    'json',
    'identifiers',
    'serializers',
    'catalog',
    'report',
    'manifests',
    'kube',
    'runtime',
    'external/arm',
    'provider',
  ],
  convert: ['json', 'identifiers', 'serializers', 'catalog', 'report', 'manifests', 'runtime', 'provider', 'validate'],
  stack: [
    'json',
    'serializers',
    'catalog',
    'report',
    'manifests',
    'kube',
    'runtime',
    'external/arm',
    'provider',
    'validate',
    'convert',
    'compose',
  ],
  template: [...PURE, 'catalog', 'report', 'stack'],
  plan: [
    ...PURE,
    'catalog',
    'report',
    'manifests',
    'kube',
    'runtime',
    'arm',
    'external/arm',
    CONTRACT,
    'provider',
    'stack',
  ],
  import: [
    'json',
    'identifiers',
    'drift',
    'catalog',
    'report',
    'kube',
    'runtime',
    'arm',
    'external/arm',
    'provider',
    'convert',
  ],
  status: ['json', 'identifiers', 'catalog', 'report', 'kube', 'runtime', 'external/arm', 'provider'],
  compose: [
    'json',
    'identifiers',
    'catalog',
    'report',
    'manifests',
    'kube',
    'runtime',
    'library',
    'provider',
    'validate',
  ],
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
    'report',
    'manifests',
    'validate',
    'json',
    'catalog',
    'generator',
    'kube',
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

const inward = imports
  .filter(({ target }) => target.startsWith('.'))
  .map((each) => {
    const path = relative(SOURCE, join(SOURCE, dirname(each.file), each.target));
    return { ...each, imported: partOf(path.replace(/\.js$/, '.ts')) ?? '?' };
  });

test('imports point one way', () => {
  const forbidden = inward.filter(({ part, imported }) => imported !== part && !MAY_IMPORT[part]?.includes(imported));
  expect(inward.length).toBeGreaterThan(300);
  expect(forbidden).toEqual([]);
});

test("the manual's picture has no circle, implies every import, and shows none that is not there", () => {
  const page = readFileSync(join(SOURCE, '../docs/architecture.md'), 'utf8');
  const arrows = [...page.matchAll(/^ +(\w+)(?:\[".*"\])? --> (\w+)/gm)].map(([, from = '', to = '']) => ({
    from,
    to,
  }));
  function below(box: string) {
    const reached = new Set(arrows.filter(({ from }) => from === box).map(({ to }) => to));
    for (const each of reached) for (const { from, to } of arrows) if (from === each) reached.add(to);
    return reached;
  }
  const boxOf = (part: string) => ({ [CONTRACT]: 'contract', 'index.ts': 'library' })[part] ?? part.replace(/\/.*/, '');
  const real = inward
    .filter(({ imported }) => imported !== 'json' && imported !== 'node-version.ts')
    .map(({ file, part, imported }) => ({ file, from: boxOf(part), to: boxOf(imported) }));

  expect(arrows.filter(({ from }) => below(from).has(from))).toEqual([]);
  expect(real.filter(({ from, to }) => from !== to && !below(from).has(to))).toEqual([]);
  expect(arrows.filter((arrow) => !real.some(({ from, to }) => from === arrow.from && to === arrow.to))).toEqual([]);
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

test("no service's type is named in code, but for the Apps' modules and the emulator", () => {
  // Scopes, deployments and role assignments are ARM's own protocol.
  const named = /Microsoft\\?\.(?!\(?(Resources|Authorization|Management)\b)[(A-Z]/;
  const isExample = /^\s*(\/\/|\/?\*)|such as|^\s*'Microsoft\.\S+@[\d-]+',$/;
  const lines = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !/^(compose|testing\/emulator)\//.test(file))
    .flatMap((file) =>
      readFileSync(join(SOURCE, file), 'utf8')
        .split('\n')
        .map((line) => ({ file, line })),
    );
  expect(lines.filter(({ line }) => named.test(line) && !isExample.test(line))).toEqual([]);
});
