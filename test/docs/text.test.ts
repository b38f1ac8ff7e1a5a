/** What can be checked of the manual without a cluster. */
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createProgram } from '../../src/cli/program.js';
import { ARMATURE, inRepository, node, temporaryFolder } from '../runtime/library/support.js';
import { NOT_CODE, NOT_RUN, reasonsNotToRun } from './not-run.js';
import { BLOCKS, blocksIn, COMMANDS, PAGES, proseOf } from './pages.js';

const all = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, first]) => first!);

/** Command lines, and the code within sentences and tables. */
const CODE = [
  ...COMMANDS,
  ...PAGES.flatMap((page) => all(proseOf(page), /`([^`]+)`/g).map((line) => ({ page, line }))),
];

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  all(proseOf(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const broken = all(proseOf(page), /\]\((?!https:)([^)]+)\)/g).filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(inRepository(target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README's table has every page", () => {
  const listed = all(proseOf('README.md').split('## Documentation')[1]!, /\]\(([^)]+)\)/g);
  expect(PAGES.filter((page) => !listed.includes(page))).toEqual(['README.md']);
});

test('every block is of a sort that is checked, or is listed', () => {
  const others = BLOCKS.filter(({ language }) => !['sh', 'console', 'yaml', 'ts'].includes(language));
  expect(others.map(({ language, page }) => `${language} ${page}`).sort()).toEqual(
    ['json docs/modules.md', ...NOT_CODE].sort(),
  );
});

test('every reason not to run a command still applies to one', () => {
  const used = new Set(COMMANDS.flatMap(reasonsNotToRun));
  expect(NOT_RUN.filter((entry) => !used.has(entry))).toEqual([]);
});

test('the scripts and source files that are named exist', () => {
  const { scripts } = JSON.parse(readFileSync(inRepository('package.json'), 'utf8'));
  const missing = CODE.flatMap(({ page, line }) => {
    // The tutorial's paths may lie in its examples.
    const roots =
      page === 'docs/writing-a-provider.md' ? ['examples/providers/queues', 'examples/providers/grafana'] : [];
    const exists = (path: string) => ['.', ...roots].some((root) => existsSync(inRepository(join(root, path))));
    return [
      ...all(line, /npm run ([\w:-]+)/g).filter((script) => !(script in scripts)),
      ...all(line, /(?:^| )((?:src|test|bench|scripts|examples)\/[\w./-]+(?:\.\w+|\/))(?= |$)/g).filter(
        (path) => !exists(path),
      ),
    ].map((name) => `${page}: ${name}`);
  });
  expect(missing).toEqual([]);
});

test('the armature commands and flags that are named exist', () => {
  const flagsIn = (text: string) => all(text, /(?<![\w-])(--?[a-z][\w-]*)/g);
  const flags = new Map(
    createProgram().commands.map((command) => [command.name(), command.options.flatMap((each) => flagsIn(each.flags))]),
  );

  const inCommands = CODE.flatMap(({ page, line }) =>
    [...line.matchAll(/(?<![\w/-])armature ([a-z]+)((?:(?! -- | \| |&&)[^])*)/g)].flatMap(([, command, rest]) =>
      (flags.has(command!) ? flagsIn(rest!).filter((flag) => !flags.get(command!)!.includes(flag)) : ['']).map(
        (flag) => `${page}: armature ${command} ${flag}`,
      ),
    ),
  );
  // These two pages have the flags of scripts.
  const inTables = PAGES.filter((page) => !/chaos|performance/.test(page)).flatMap((page) =>
    flagsIn(all(proseOf(page), /^\| (`-.*?) \| /gm).join(' '))
      .filter((flag) => ![...flags.values()].flat().includes(flag))
      .map((flag) => `${page}: ${flag}`),
  );
  expect([...inCommands, ...inTables]).toEqual([]);
});

/** The names that a page's TypeScript leaves to the reader. */
const GIVEN: Readonly<Record<string, string>> = {
  'docs/conformance.md': `declare const api: {
    list(): Promise<{ id: string; description: string }[]>;
    create(queue: object): Promise<void>;
    patch(id: string, fields: object): Promise<void>;
    remove(id: string): Promise<void>;
  };`,
  'docs/drift.md': 'declare const desired: { location: string }, firstRead: typeof desired, laterRead: typeof desired;',
  'docs/emulator.md': 'declare const id: string;',
  'docs/from-aso.md': `declare const manifest: { kind: string }, subscriptionId: string, ids: Map<string, string>;
    declare const secrets: Map<string, Record<string, string>>, configMaps: typeof secrets;`,
  'docs/templates.md': 'declare const token: string, subscriptionId: string, another: typeof request;',
};

test('the TypeScript compiles against the package', async () => {
  // Inside the repository, where the package can be imported by its own name.
  mkdirSync(inRepository('.cache'), { recursive: true });
  const folder = mkdtempSync(inRepository('.cache/docs-'));
  try {
    const files = new Map<string, string>();
    let file = '';
    // The tutorial's blocks are files of its examples, which test/runtime/library holds them equal to.
    for (const { page, text } of blocksIn('ts').filter((block) => block.page !== 'docs/writing-a-provider.md')) {
      // A block with no imports continues the one before it.
      if (text.startsWith('import ')) file = `${basename(page, '.md')}-${files.size}.ts`;
      files.set(file, `${files.get(file) ?? GIVEN[page] ?? ''}\n${text}`);
    }
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    const config = { extends: '../../examples/modules/tsconfig.json', compilerOptions: { skipLibCheck: true } };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ ...config, include: ['*.ts'] }));
    const result = await node([inRepository('node_modules/typescript/bin/tsc'), '--project', folder]);
    expect(result).toEqual({ status: 0, stdout: '', stderr: '' });
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test('the modules, listed as their page says, compose an App', async () => {
  const folder = temporaryFolder();
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  const [added, wrapper] = blocksIn('ts', 'docs/modules.md');
  write('package.json', blocksIn('json', 'docs/modules.md')[0]!.text);
  write('node_modules/@acme/armature-modules/package.json', '{"name": "@acme/armature-modules", "main": "index.ts"}');
  write('node_modules/@acme/armature-modules/index.ts', added!.text);
  write('modules/postgres.ts', wrapper!.text);
  write('app.yaml', blocksIn('yaml', 'docs/compose.md')[0]!.text);

  for (const command of [['add', 'acme.settings'], ['synth'], ['validate', 'manifests']]) {
    expect(await node([ARMATURE, ...command], folder)).toMatchObject({ status: 0 });
  }
  const manifest = (name: string) => readFileSync(join(folder, `manifests/${name}.yaml`), 'utf8');
  expect(manifest('orders.db-postgres.server')).toMatch(/acmepg.*tier: gold/s);
  expect(manifest('api.host-containerapp.app')).toContain('SETTINGS_URL');
});
