/** A report of drift, as `-o json` prints it. Scripts rely on these members, so they may only be added to. */
import type { Json } from '../../json/value.js';

/**
 * - `uncompared`: the provider could not compare it either, as while a reference does not resolve.
 * - `error`: Azure could not be read.
 */
export const STATES = ['differs', 'missing', 'uncompared', 'error', 'same'] as const;

export interface Finding {
  readonly state: (typeof STATES)[number];
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  readonly id: string | undefined;
  /** Paths lead into the ARM body. A side is absent where it has no value. */
  readonly fields: readonly {
    readonly path: string;
    readonly spec?: Json | undefined;
    readonly azure?: Json | undefined;
  }[];
  /** What keeps the provider from repairing it, if anything. */
  readonly heldBy: 'pause' | 'policies' | 'freeze' | undefined;
  readonly lastModifiedBy?: string | undefined;
  readonly lastModifiedAt?: string | undefined;
  /** For `uncompared` and `error`. */
  readonly reason: string | undefined;
}

export interface Report {
  readonly summary: Readonly<Record<Finding['state'], number>>;
  /** All but those that are the same. */
  readonly objects: readonly Finding[];
  /** Every object that was asked for could be listed. */
  readonly complete: boolean;
  readonly warnings: readonly string[];
}
