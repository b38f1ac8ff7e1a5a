import type { Reason } from '../../client.js';
import { rotatedSecrets, type Wanted } from '../wanted.js';
import { knownOf, type State } from './state.js';

/**
 * Why a write is due. Once the first write of an edit has been read back, what is left looks like drift, so the state
 * keeps the reason until no write is due any more.
 */
export function reasonFor(state: State, wanted: Wanted): Reason {
  const known = knownOf(state);
  if (known.phase === 'vanished') return 'drift';
  if (known.phase !== 'settled') return state.reason ?? 'edit';
  const { spec, secrets } = known.applied;
  const isEdited = spec === undefined ? state.reason === undefined : spec !== wanted.inputs.spec;
  if (isEdited || state.reason === 'edit') return 'edit';
  return rotatedSecrets(wanted, secrets).length > 0 ? 'rotation' : (state.reason ?? 'drift');
}
