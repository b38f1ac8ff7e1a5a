import { expect, test } from '@jest/globals';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { readExamples } from '../../../src/build/packaging/sources.js';
import { API_VERSION, typeOf } from '../../../src/provider/api.js';
import { defaultKinds } from '../../../src/provider/kinds/default-kinds.js';
import { commonKinds } from '../../../src/testing/sandbox/common-kinds.js';
import { inRepository } from './support.js';

const kinds = defaultKinds(CATALOG);
const nameOf = ({ apiVersion, kind }) => `${apiVersion} ${kind}`;

test('the default package has at most 150 kinds, among them all that a sandbox has', () => {
  expect(kinds.length).toBeLessThanOrEqual(150);
  expect(kinds).toEqual(expect.arrayContaining(commonKinds(CATALOG)));
});

test('it has every kind in the examples', async () => {
  const used = (await readExamples(inRepository(''))).filter(({ apiVersion }) =>
    (apiVersion as string).endsWith(`.${API_VERSION}`),
  );
  expect(used.length).toBeGreaterThan(30);
  expect(kinds.map(typeOf).map(nameOf)).toEqual(expect.arrayContaining(used.map(nameOf)));
});
