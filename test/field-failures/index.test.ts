import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';

const at = (path: string) => new URL(path, import.meta.url);

function sourceOf(file: string): string {
  const stem = file.includes('/') ? `../${file}` : file;
  const found = [at(`${stem}.test.ts`), at(`${stem}.ts`)].find((each) => existsSync(each));
  return found ? readFileSync(found, 'utf8') : '';
}

test('every row of the README leads to a test', () => {
  const rows = [...readFileSync(at('README.md'), 'utf8').matchAll(/^\|.*\| `(.+)` +\| (.+?) +\|$/gm)];
  expect(rows.length).toBeGreaterThan(100);
  const lost = rows.filter(([, file, words]) => !sourceOf(file!).includes(words!));
  expect(lost.map(([, file, words]) => `${file}: ${words}`)).toEqual([]);
});
