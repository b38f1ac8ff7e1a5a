import { expect, test } from '@jest/globals';
import { builtIn } from '../../src/compose/index.js';
import { appOf, composed, problemsOf } from './support.js';

test('every built-in type, with its defaults, fits the CRDs', async () => {
  const entries = Object.fromEntries(Object.keys(builtIn).map((type, at) => [`e${at}`, { type }]));
  const resources = composed(appOf({ ...entries, api: { type: 'host.containerapp', uses: Object.keys(entries) } }));
  expect(await problemsOf(resources)).toEqual([]);
  expect(new Set(resources.map(({ entry }) => entry))).toEqual(new Set([undefined, 'api', ...Object.keys(entries)]));
});
