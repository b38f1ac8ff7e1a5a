/** Whether the fields that left a spec did leave Azure. */
import { fieldAt, schemaOf } from '../../catalog/facts.js';
import type { Baseline } from '../../drift/baseline.js';
import type { Difference } from '../../drift/compare.js';
import { looksSecret } from '../../drift/secrecy.js';
import { branch, unite, type Shape } from '../../drift/shape.js';
import { isTag, keyIn } from '../../drift/spelling.js';
import { covers } from '../../json/access.js';
import { formatPath, parsePath, type Path } from '../../json/path.js';
import { digest, member } from '../../json/value.js';
import type { ArmState } from './state.js';
import type { Wanted } from './wanted.js';

/** What an update is to take out, with a digest of each value. A digest can be guessed at, so no secret is among them. */
export function toRemovals(wanted: Wanted, state: ArmState, drift: readonly Difference[]): Baseline['differences'] {
  const secretPaths = Object.keys(state.applied?.secrets ?? {}).map(parsePath);
  const isSecret = ({ path, observed = null }: Difference): boolean =>
    secretPaths.some((secret) => covers(secret, path) || covers(path, secret)) ||
    looksSecret(observed, path, { schema: schemaOf(wanted), texts: [] });
  const removed = drift.filter((difference) => difference.kind === 'withdrawn' && !isSecret(difference));
  return Object.fromEntries(removed.map(({ path, observed }) => [formatPath(path), digest(observed)]));
}

/** The update was to take this out, and it is there unchanged. Another value is a default, and so a success. */
export function hasStayed(removals: Baseline['differences'] | undefined, { path, observed }: Difference): boolean {
  return member(removals, formatPath(path)) === digest(observed);
}

/** A switch, a number or a choice always has some value, so the one that stayed may simply be the default. */
export function mayBeDefault(wanted: Wanted, { path, observed }: Difference): boolean {
  const field = fieldAt(schemaOf(wanted), path);
  const isChoice = field?.type === 'string' && (field.enum ?? field.known) !== undefined;
  return !isTag(path) && (typeof observed === 'boolean' || typeof observed === 'number' || isChoice);
}

/** `paths`, and what leads in `before` to each of these differences, so that they go on being noticed. */
export function withPathsOf(differences: readonly Difference[], before: Shape, paths: Shape): Shape {
  return differences.reduce((united, { path }) => unite(towards(before, path), united), paths);
}

function towards(shape: Shape, [step, ...rest]: Path): Shape {
  if (step === undefined) return shape;
  const key = keyIn(shape, typeof step === 'object' ? step.value : String(step));
  return { [key]: towards(branch(shape, key) ?? 0, rest) };
}
