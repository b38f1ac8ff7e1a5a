import { mergePatch } from '../json.js';
import type { Behaviour, Row } from './behaviour.js';

/** A type with one more row's habits. Lists and tables add up, rules run in turn, and anything else is replaced. */
export function combine(base: Behaviour, row: Row): Behaviour {
  const both = <T>(a: T | undefined, b: T | undefined, join: (a: T, b: T) => T): T | undefined =>
    a && b ? join(a, b) : (a ?? b);
  const lists = <T>(a: readonly T[] | undefined, b: readonly T[] | undefined): readonly T[] | undefined =>
    both(a, b, (first, second) => [...first, ...second]);
  return {
    ...base,
    ...row,
    type: base.type,
    defaults: both(base.defaults, row.defaults, mergePatch),
    kept: lists(base.kept, row.kept),
    merged: lists(base.merged, row.merged),
    withheld: lists(base.withheld, row.withheld),
    rewrites: lists(base.rewrites, row.rewrites),
    comesWith: lists(base.comesWith, row.comesWith),
    parts: both(base.parts, row.parts, (a, b) => ({ ...a, ...b })),
    actions: both(base.actions, row.actions, (a, b) => ({ ...a, ...b })),
    check: both(base.check, row.check, (a, b) => (write) => [a, b].forEach((check) => check(write))),
    assigned: both(base.assigned, row.assigned, (a, b) => (...given) => ({ ...a(...given), ...b(...given) })),
    overruled: both(base.overruled, row.overruled, (a, b) => (...given) => ({ ...a(...given), ...b(...given) })),
    shown: both(base.shown, row.shown, (a, b) => (body, context) => b(a(body, context), context)),
  };
}
