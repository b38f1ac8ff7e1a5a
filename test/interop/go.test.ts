import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { run } from '../../src/testing/programs/index.js';
import { go, GO_BUILD_MS, GO_MODULE } from './go.js';

test('the Go is formatted', async () => {
  const gofmt = join((await go('env', 'GOROOT')).trim(), 'bin', 'gofmt');
  expect(await run(gofmt, ['-l', GO_MODULE], { env: process.env })).toBe('');
});

test(
  'go vet finds nothing',
  async () => {
    expect(await go('vet', './...')).toBe('');
  },
  GO_BUILD_MS,
);
