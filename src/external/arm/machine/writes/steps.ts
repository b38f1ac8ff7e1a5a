/** The calls that a type's overrides ask for before or after a write, such as stopping a machine and starting it again. */
import { isWithin } from '../../../../azure/catalog/conditions.js';
import { overridesFor } from '../../../../azure/catalog/overrides.js';
import type { Call, Step } from '../../../../azure/catalog/protocol.js';
import type { LiveResource } from '../../../../azure/http/client.js';
import type { Path } from '../../../../json/path.js';
import { toRequest } from '../../requests.js';
import type { Acting, Facts } from '../decision.js';
import { intend } from '../follow.js';
import { knownOf, type State } from '../state.js';

/** Makes the step's first call, or else gives the state in which its write goes ahead. A crash repeats the call. */
export function prepare(
  state: State,
  step: Step | undefined,
  facts: Facts,
  live: LiveResource,
  now: number,
): State | Acting {
  if (!step?.before && !step?.after) return state;
  const of = step.paths.join();
  if (state.step?.of === of && state.step.isPrepared) return state;
  if (!step.before) return { ...state, step: { of, isPrepared: true } };
  return { ...send({ ...state, step: { of } }, 'preparation', step.before, facts, live, now), before: state };
}

/** The step whose last call is still owed, whether or not its change was made. */
export function owedStep(state: State, type: string): Step | undefined {
  return overridesFor(type).steps?.find(({ paths, after }) => after && paths.join() === state.step?.of);
}

/** Makes that call once none of `changes` is the step's. */
export function followUp(
  state: State,
  facts: Facts,
  live: LiveResource,
  changes: readonly Path[],
  now: number,
): Acting | undefined {
  const { after, paths } = owedStep(state, facts.target.type) ?? {};
  if (!after || changes.some((path) => isWithin(paths, path))) return undefined;
  return send(state, 'follow-up', after, facts, live, now);
}

function send(
  state: State,
  verb: 'preparation' | 'follow-up',
  call: Call,
  facts: Facts,
  live: LiveResource,
  now: number,
): Acting {
  const request = toRequest(facts.target, { method: 'POST', ...call }, live.body);
  return intend(state, knownOf(state), { verb }, { is: 'send', request, secrets: [] }, facts, now);
}
