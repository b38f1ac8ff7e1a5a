import { sameArmId } from '../../../identifiers/parse.js';
import { sameJson } from '../../../json/value.js';
import { owns, UNCLAIMED, type State } from '../machine/state.js';
import type { ArmCall } from '../spec.js';
import { decodeState, encodeState } from './format.js';

/** One call's view of what is stored about one resource, and the one place that saves. */
export class Store {
  /** As it was first pinned, whatever its spelling since. */
  readonly id: string;
  readonly #call: ArmCall;
  #state: State;

  constructor(call: ArmCall, id: string) {
    // An object that owns nothing may be pointed at another resource, and then nothing that it knew applies.
    const pin = call.pin && sameArmId(call.pin.resourceId, id) ? call.pin : undefined;
    this.id = pin?.resourceId ?? id;
    this.#call = call;
    this.#state = pin ? decodeState(call.state, pin.owned, call.wasCreated) : UNCLAIMED;
  }

  get state(): State {
    return this.#state;
  }

  /** Skips a save that changes nothing, so a state in an older format stays as it is until something happens. */
  async save(state: State, endsWrite = false): Promise<void> {
    if (sameJson(state, this.#state)) return;
    const save = (endsWrite && this.#call.saveWithOutcome) || this.#call.saveState;
    await save(encodeState(state), { resourceId: this.id, owned: owns(state) });
    this.#state = state;
  }
}
