/** Edits that someone could make in the portal to a settled resource. It shares no code with what it judges. */
import type { Body, Recorded } from './recordings.ts';

export interface Edit {
  readonly kind: 'value changed' | 'value removed' | 'element removed';
  readonly pointer: string;
  /** The resource after the edit. */
  readonly observed: Body;
}

type Steps = readonly (string | number)[];

/** What no user can edit, though the recorded clients send it back. */
const AZURES_OWN =
  /^\/(id|name|type|systemData)(\/|$)|^\/identity\/.*(principal|tenant|client)Id$|\/(etag|provisioningState)$/i;

/**
 * For each value that was sent and that Azure showed, one edit that changes it and one that removes it. For each list that
 * was sent and came back no longer, one for each element, whatever Azure made of it.
 */
export function editsOf({ sent, observed }: Recorded): Edit[] {
  const edit = (kind: Edit['kind'], steps: Steps, value?: unknown): Edit => ({
    kind,
    pointer: `/${steps.join('/')}`,
    observed: withValue(observed, steps, value) as Body,
  });
  function visit(want: unknown, have: unknown, steps: Steps): Edit[] {
    if ([want, have].some((value) => value === undefined || value === null || value === '')) return [];
    if (Array.isArray(want) && Array.isArray(have)) {
      if (want.length !== have.length) return [];
      const partner = (item: unknown, at: number): unknown =>
        want.find((each) => nameOf(each) !== undefined && nameOf(each) === nameOf(item)) ?? want[at];
      return have.flatMap((item, at) => [
        edit('element removed', [...steps, at]),
        ...visit(partner(item, at), item, [...steps, at]).filter(
          ({ kind }) => isRecord(item) || kind === 'value changed',
        ),
      ]);
    }
    if (isRecord(want) && isRecord(have))
      return Object.keys(have).flatMap((key) => visit(want[key], have[key], [...steps, key]));
    if (want !== have) return [];
    const other = typeof have === 'boolean' ? !have : typeof have === 'number' ? have + 1 : `${have as string}7x`;
    // A resource cannot lose its region, and one with no identity loses nothing with the word for that.
    const stays = steps.join('/') === 'location' || (steps[0] === 'identity' && /^none$/i.test(have as string));
    return [edit('value changed', steps, other), ...(stays ? [] : [edit('value removed', steps)])];
  }
  return visit(sent, observed, []).filter(({ pointer }) => !AZURES_OWN.test(pointer));
}

function withValue(node: unknown, [step, ...rest]: Steps, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValue((node as Record<string, unknown>)[step], rest, value);
  if (Array.isArray(node)) return node.toSpliced(Number(step), 1, ...(inner === undefined ? [] : [inner]));
  return Object.fromEntries(
    Object.entries({ ...(node as object), [step]: inner }).filter(([, each]) => each !== undefined),
  );
}

function nameOf(element: unknown): unknown {
  return isRecord(element) ? element.name : undefined;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
