import { expect, test } from '@jest/globals';
import { CATALOG } from '../../src/catalog/catalog.js';
import type { Field } from '../../src/catalog/descriptor.js';
import type { Overrides } from '../../src/catalog/overrides-format.js';
import { OVERRIDES } from '../../src/catalog/overrides.js';

/** Azure has these, but the SDK versions that the catalogue comes from do not. An `ArmResource` can still name them. */
const OUTSIDE_THE_CATALOGUE = ['Microsoft.DBforMySQL/flexibleServers/configurations'];

/** The paths that lead into the resource, as against the result of an action. */
function pathsIn({ connection, readiness, softDelete, ...lists }: Overrides): string[] {
  const { embeddedChildren = [], createOnly = [], immutable = [], namedAfter = [] } = lists;
  const parts = Object.values({ ...connection?.details, ...connection?.credentials }).flat();
  const sources = parts.filter((part) => typeof part !== 'string').filter(({ action }) => action === undefined);
  const single = [connection?.off, readiness, softDelete?.recoveredBy, ...sources].flatMap((each) => each?.path ?? []);
  return [...embeddedChildren, ...createOnly, ...immutable, ...namedAfter, ...single];
}

test('every type and path in the table is in the catalogue, or is known not to be', () => {
  const unknown = Object.entries(OVERRIDES).flatMap(([type, overrides]) => {
    const [kind] = CATALOG.ofType(type);
    if (!kind) return overrides.skip ? [] : [type];
    const root: Field = { type: 'object', fields: { name: { type: 'string' }, ...CATALOG.descriptor(kind).fields } };
    const exists = (path: string) =>
      path.split('.').reduce<Field | undefined>((field, name) => field?.fields?.[name], root);
    return pathsIn(overrides).flatMap((path) => (exists(path) ? [] : [`${type} ${path}`]));
  });
  expect(unknown).toEqual(OUTSIDE_THE_CATALOGUE);
});
