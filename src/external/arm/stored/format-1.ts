/** Format 1 had no phase. It was told from which of these members were there. */
import type { Operation } from '../../../azure/http/operations.js';
import type { Baseline } from '../../../azure/drift/baseline.js';
import type { AtRest, Failure, Phase, State, Write } from '../machine/state.js';
import type { Inputs } from '../wanted.js';

interface Format1 {
  readonly apiVersion?: string;
  readonly watched?: boolean;
  readonly write?: Write & {
    readonly phase: 'unanswered' | 'running' | 'lost' | 'done' | 'failed';
    readonly since: number;
    readonly operation?: Operation;
    readonly repeat?: boolean;
  };
  readonly openCreateSince?: number;
  readonly applied?: Inputs;
  readonly baseline?: Baseline;
  readonly failedCreate?: boolean;
  readonly failure?: Failure;
  readonly deployment?: string;
}

/** The result is checked like any other state, so `stored` need not be. */
export function fromFormat1(stored: Format1, owned: boolean, wasCreated: boolean): State {
  const known = knownIn({ ...stored, baseline: baselineIn(stored, wasCreated) }, owned);
  return { ...phaseOf(stored, known), apiVersion: stored.apiVersion, deployment: stored.deployment };
}

/**
 * Format 1 took a missing field for `false`, and `v: 1` keeps it so. That is sound only if the `false` was ever sent: by a
 * create, or by the write that a sent secret or an accepted difference proves.
 */
function baselineIn({ baseline, applied }: Format1, wasCreated: boolean): Baseline | undefined {
  const hasAccepted = Object.values(baseline?.differences ?? {}).some((entry) => entry !== 'unexplained');
  const wasWritten = wasCreated || hasAccepted || Object.keys(applied?.secrets ?? {}).length > 0;
  return baseline && wasWritten ? { ...baseline, v: 1 } : baseline;
}

function phaseOf({ write: old, failure }: Format1, known: AtRest): Phase {
  if (old?.phase === 'running' || (old?.verb !== 'purge' && (old?.phase === 'done' || old?.phase === 'lost'))) {
    const { verb, attempt, inputs, repairs, removals, echoesSecrets, since, operation } = old;
    const writing = { write: { verb, attempt, inputs, repairs, removals, echoesSecrets }, since, known, failure };
    if (old.phase === 'running') return { phase: 'accepted', ...writing, operation };
    return { phase: 'verifying', ...writing, outcome: old.phase === 'done' ? 'done' : 'lost' };
  }
  const failedDelete = (old?.verb === 'delete' && old.phase === 'failed') || undefined;
  return failure ? { phase: 'backingOff', failure, known, failedDelete } : known;
}

function knownIn(
  { watched, write, openCreateSince, applied, baseline, failedCreate }: Format1,
  owned: boolean,
): AtRest {
  const failed = failedCreate || undefined;
  if (!owned) return watched ? { phase: 'observing' } : { phase: 'unclaimed', failedCreate: failed };

  const repeats = write?.repeat || undefined;
  const create = write?.verb === 'create' ? write : undefined;
  if (create || failed || openCreateSince !== undefined) {
    const isOpen = create?.phase === 'unanswered' || create?.phase === 'lost';
    const mayLandSince = isOpen ? create.since : openCreateSince;
    const written = { baseline: baseline ?? { paths: {}, differences: {} }, repeats };
    return { phase: 'claimed', ...written, inputs: create?.inputs, mayLandSince, failed };
  }
  if (!baseline) return { phase: 'adopted' };
  const spec = write?.verb === 'update' ? undefined : applied?.spec;
  return { phase: 'settled', baseline, repeats, applied: { spec, secrets: applied?.secrets ?? {} } };
}
