import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { account, API, manifest, widget } from './support.js';

const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const BAD = widget('', { spec: 'arm: {adpot: true}' });

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'validate-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function write(files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

function validate(args: string[], input = '') {
  const command = [inRepository('dist/cli/main.js'), 'validate', ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: folder, input, encoding: 'utf8' });
  return { status, stdout, stderr };
}

const problemsOf = (...args: string[]) => JSON.parse(validate(['-o', 'json', ...args]).stdout).problems;

test('the examples pass', () => {
  const stdout = expect.stringMatching(/^\d+ objects checked.*: no problems\n$/);
  // These are npm projects, and the providers have other APIs.
  const projects = ['providers', 'modules', 'app-with-modules'];
  const paths = readdirSync(inRepository('examples')).filter((name) => !projects.includes(name));
  expect(validate(paths.map((name) => inRepository(`examples/${name}`)))).toEqual({ status: 0, stdout, stderr: '' });
});

test('reads standard input, and prints the place, the cause and the next step', () => {
  expect(validate(['-'], `${manifest('v1', 'Secret', '')}---\n${BAD}`)).toEqual({
    status: 1,
    stdout: [
      '<stdin>:9:75: ArmResource a: spec.arm.adpot: unknown field',
      '  did you mean adopt?',
      '1 object checked, 1 of other APIs skipped: 1 problem\n',
    ].join('\n'),
    stderr: '',
  });
});

test('reads each manifest under a directory once, in order, whatever links lead back', () => {
  write({ 'b.yml': BAD, 'a/z.yaml': BAD, 'c.json': '[]', 'notes.txt': BAD });
  symlinkSync(folder, join(folder, 'a/loop'));
  symlinkSync('self', join(folder, 'self'));
  expect(problemsOf('.', 'b.yml')).toMatchObject([{ file: 'a/z.yaml' }, { file: 'b.yml' }, { file: 'c.json' }]);
});

test("passes over what else an application's repository holds, unless it is named", () => {
  write({ 'node_modules/a/b.yml': BAD, '.github/ci.yml': BAD, 'package.json': '{"name": "a"}', 'deploy/a.yaml': BAD });
  expect(problemsOf('.', '.github')).toMatchObject([{ file: 'deploy/a.yaml' }, { file: '.github/ci.yml' }]);
});

test('a file that cannot be read does not hide the others', () => {
  const latin1 = Buffer.from(widget('body: {city: Zürich}'), 'latin1');
  write({ 'huge.yaml': Buffer.alloc(16 * 1024 * 1024 + 1, '#'), 'latin1.yaml': latin1, 'bad.txt': BAD });
  expect(problemsOf('missing.yaml', 'huge.yaml', 'latin1.yaml', 'bad.txt')).toMatchObject([
    { file: 'missing.yaml', cause: 'it cannot be read: no such file or directory' },
    { file: 'huge.yaml', cause: 'it is larger than 16 MiB' },
    { file: 'latin1.yaml', line: 4, next: 'save the file as UTF-8' },
    { file: 'bad.txt', path: 'spec.arm.adpot' },
  ]);
});

test('reads what Windows saves', () => {
  const text = `\uFEFF${account().replaceAll('\n', '\r\n')}`;
  write({
    'bom.yaml': text,
    'le.yaml': Buffer.from(text, 'utf16le'),
    'be.yaml': Buffer.from(text, 'utf16le').swap16(),
  });
  expect(validate(['.'])).toMatchObject({ status: 0, stdout: '3 objects checked: no problems\n' });
});

test('a reader that stops early, as head does, leaves the failure standing', async () => {
  const child = spawn(process.execPath, [inRepository('dist/cli/main.js'), 'validate', '-']);
  await once(child.stdout.destroy(), 'close');
  child.stdin.end(BAD);
  const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect({ status, errors }).toEqual({ status: 1, errors: [] });
});

test('finding no manifest is a failure', () => {
  write({ 'empty.yaml': '# nothing yet\n' });
  expect(validate(['.'])).toMatchObject({ status: 1, stdout: expect.stringContaining('no manifest was found') });
});

test.each(['text', 'json'])('no control character reaches the terminal in %s', (format) => {
  write({ 'a\x1b[2J.yaml': widget(String.raw`"\x9b\u202e": 1`, { metadata: String.raw`name: "\e[31m\r\a"` }) });
  const { stdout } = validate(['-o', format, '.']);
  expect(stdout).toContain(String.raw`a\u001b[2J.yaml`);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
});

test("--catalog checks against one's own kinds", () => {
  const kind = {
    service: 'example',
    kind: 'Widget',
    plural: 'widgets',
    type: 'Microsoft.Example/widgets',
    apiVersion: '2026-01-01',
  };
  write({
    'kinds/index.json': JSON.stringify([kind]),
    'kinds/example/Widget.json': JSON.stringify({
      ...kind,
      scopes: ['subscription'],
      fields: { size: { type: 'number' } },
    }),
    'widget.yaml': manifest(`example.${API}`, 'Widget', 'forProvider: {sise: 1}'),
  });
  expect(problemsOf('--catalog', 'kinds', 'widget.yaml')).toMatchObject([{ next: 'did you mean size?' }]);
});
