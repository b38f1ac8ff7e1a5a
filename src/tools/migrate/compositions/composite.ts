/** What the pipeline step is given, and what it gives. */
import type { JsonObject } from '../../../json/value.js';

export interface Composite {
  readonly object: JsonObject;
  /** The composed objects that exist, by the names of their entries. */
  readonly observed: ReadonlyMap<string, JsonObject>;
  /** Those that the earlier steps ask for. */
  readonly rendered: ReadonlyMap<string, JsonObject>;
  /** The Secrets that an earlier answer asked for, by `namespace/name`. */
  readonly secrets: ReadonlyMap<string, JsonObject>;
}

export interface Desired {
  readonly object: JsonObject;
  /** Absent where the earlier steps have said. */
  readonly isReady?: boolean;
}

export const CONDITIONS = ['ArmatureObserves', 'UpjetReleased', 'ArmatureManages'] as const;

export interface Answer {
  /** All of the composite's entries. Crossplane deletes any other. */
  readonly desired: ReadonlyMap<string, Desired>;
  /** For each condition of the composite, what keeps it from holding. */
  readonly unmet: Readonly<Record<(typeof CONDITIONS)[number], readonly string[]>>;
  /** The Secrets that the next call needs, as `namespace/name`. */
  readonly secrets: readonly string[];
}
