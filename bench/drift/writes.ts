/** Judges the client's writes against what Azure did with the recorded ones. It shares no code with what it judges. */
import { isDeepStrictEqual } from 'node:util';
import type { Body, Changed } from './recordings.ts';
import { adopt, type Sent } from './updates.ts';

type Steps = readonly string[];

/** The writes for the recorded change, as an edit of a spec that had Azure's earlier values. */
export async function writesFor(recorded: Changed): Promise<Sent[]> {
  const { sent, observed, paths = [] } = recorded;
  const before = paths.map(stepsOf).reduce<unknown>((body, steps) => withValue(body, steps, at(observed, steps)), sent);
  return (await adopt(recorded, before as Body)).edit(sent);
}

/** The values in the writes that came from the resource, and that Azure changed along with the edit. */
export function staleIn({ sent, observed, after }: Changed, writes: readonly Sent[]): string[] {
  const stale = (written: unknown, own: unknown, before: unknown, later: unknown, pointer: string): string[] => {
    if (typeof written !== 'object' || written === null) {
      const isCarried = (own ?? null) === null && written !== null && written === before;
      return isCarried && (later ?? written) !== written ? [pointer] : [];
    }
    return Object.entries(written).flatMap(([key, value]) => {
      const [a, b, c] = [own, before, later].map((node) => counterpart(node, key, value));
      return stale(value, a, b, c, `${pointer}/${key}`);
    });
  };
  return writes.flatMap(({ body }) => stale(body, sent, observed, after, ''));
}

/** The recorded changes that no write makes. */
export function lackingIn({ sent, paths = [] }: Changed, writes: readonly Sent[]): string[] {
  return paths.filter((pointer) => {
    const wanted = at(sent, stepsOf(pointer));
    return !writes.some(({ body, merges }) => {
      const steps = stepsOf(pointer);
      const written = at(body, steps);
      if (Array.isArray(wanted)) return Array.isArray(written) && written.length === wanted.length;
      if (wanted !== null) return holds(written, wanted);
      return merges
        ? steps.some((_, depth) => at(body, steps.slice(0, depth + 1)) === null)
        : (written ?? null) === null;
    });
  });
}

function holds(written: unknown, wanted: unknown): boolean {
  if (typeof wanted !== 'object' || wanted === null) return wanted === null || isDeepStrictEqual(written, wanted);
  return written !== undefined && Object.entries(wanted).every(([key, value]) => holds(at(written, [key]), value));
}

/** An element of a list is found by its name, if it has one. */
function counterpart(node: unknown, key: string, value: unknown): unknown {
  const name = at(value, ['name']);
  return Array.isArray(node) && name !== undefined ? node.find((each) => at(each, ['name']) === name) : at(node, [key]);
}

export function stepsOf(pointer: string): Steps {
  return pointer
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Keys match in any case. */
export function at(body: unknown, steps: Steps): unknown {
  const child = (node: unknown, key: string): unknown =>
    Object.entries(typeof node === 'object' ? (node ?? {}) : {}).find(
      ([name]) => name.toLowerCase() === key.toLowerCase(),
    )?.[1];
  return steps.reduce(child, body);
}

function withValue(node: unknown, [step, ...rest]: Steps, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValue(at(node, [step]), rest, value) ?? null;
  return Array.isArray(node) ? node.with(Number(step), inner) : { ...(node as object), [step]: inner };
}
