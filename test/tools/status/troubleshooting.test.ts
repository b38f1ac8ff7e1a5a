import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const read = (...path: string[]) => readFileSync(join(ROOT, ...path), 'utf8');

test('each message that the troubleshooting page quotes is in the source', () => {
  const source = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !file.startsWith('testing'))
    .map((file) => read('src', file).replaceAll(/^\s*(\/\/|\/?\*).*/gm, ''))
    .join('\n')
    // Joins a string that is continued on the next line.
    .replaceAll(/['"`] \+\s+['"`]/g, '');
  const fragments = read('docs/troubleshooting.md')
    .split('\n\n')
    .filter((block) => block.startsWith('| Message '))
    .flatMap((table) => table.split('\n').map((row) => row.split('|')[1] ?? ''))
    .flatMap((cell) => [...cell.matchAll(/`([^`]+)`/g)].flatMap(([, quote = '']) => quote.split('…')))
    .map((fragment) => fragment.trim())
    .filter(Boolean);
  expect(fragments.length).toBeGreaterThan(100);
  expect(fragments.filter((fragment) => !source.includes(fragment))).toEqual([]);
});
