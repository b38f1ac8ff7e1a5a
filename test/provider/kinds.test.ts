import { expect, test } from '@jest/globals';
import { CATALOG, type Catalog } from '../../src/azure/catalog/catalog.js';
import type { KindSummary } from '../../src/azure/catalog/descriptor.js';
import { Provider } from '../../src/runtime/library/provider.js';
import { toRunnable } from '../../src/runtime/library/runnable.js';
import { azureProvider } from '../../src/provider/provider.js';

test('the provider knows every kind, and reads a descriptor only when its kind is used', () => {
  const read: string[] = [];
  const catalog = {
    kinds: CATALOG.kinds,
    ofType: (type: string) => CATALOG.ofType(type),
    descriptor(kind: KindSummary) {
      read.push(kind.kind);
      return CATALOG.descriptor(kind);
    },
  } as Catalog;
  const { kinds } = toRunnable(Provider.definitionOf(azureProvider({ catalog })));
  expect([kinds.length, read]).toEqual([CATALOG.kinds.length + 2, []]);

  const subnet = kinds.find(({ type }) => type.kind === 'Subnet');
  expect(subnet?.references).toContainEqual(
    expect.objectContaining({ path: 'parentId', targets: [expect.objectContaining({ kind: 'VirtualNetwork' })] }),
  );
  expect(read).toEqual(['Subnet']);
});
