import type { Origin } from '../../azure/catalog/overrides-format.js';
import { overridesFor } from '../../azure/catalog/overrides.js';

/** Where a value is that ASO's hand-written exporters know by name. Any other name is a field of the resource. */
export function namedOutput(type: string, name: string): Origin | undefined {
  const outputs = Object.entries(overridesFor(type).asoOutputs ?? {});
  return outputs.find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
}
