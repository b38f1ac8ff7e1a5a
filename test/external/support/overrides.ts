import { randomUUID } from 'node:crypto';
import type { Overrides } from '../../../src/azure/catalog/overrides-format.js';
import { useOverrides } from '../../../src/azure/catalog/overrides.js';

/** A new type with these overrides. In the emulator it keeps whatever it is sent. */
export function behaving(overrides: Overrides): string {
  const type = `Microsoft.Example/widgets${randomUUID().slice(0, 8)}`;
  // Overrides last as long as the process, and other tests check that all of them cite a source.
  useOverrides([[type, { ...overrides, source: ['a test'] }]]);
  return type;
}
