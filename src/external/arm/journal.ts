import { sameArmId } from '../../identifiers/parse.js';
import { sameJson } from '../../json/value.js';
import type { ArmCall } from './spec.js';
import { readState, type ArmState } from './state.js';

/** One call's view of what is stored about one resource. It follows its own saves, and skips those that change nothing. */
export class Journal {
  readonly #call: ArmCall;
  readonly #id: string;
  #state: ArmState;
  #owned: boolean;

  constructor(call: ArmCall, id: string) {
    // An object that owns nothing may be pointed at another resource, and then nothing that it knew applies.
    const pin = call.pin && sameArmId(call.pin.resourceId, id) ? call.pin : undefined;
    this.#call = call;
    this.#id = pin?.resourceId ?? id;
    this.#state = pin ? readState(call.state, Date.now()) : {};
    this.#owned = pin?.owned ?? false;
  }

  /** The ID as it was first pinned, whatever its spelling since. */
  get id(): string {
    return this.#id;
  }

  /** Tells this journal from those of other objects that look at the same resource. */
  get key(): string {
    const { kind, namespace, name } = this.#call.object;
    return [kind, namespace, name, this.#id].join(' ');
  }

  get state(): ArmState {
    return this.#state;
  }

  get owned(): boolean {
    return this.#owned;
  }

  async save(state: ArmState, owned: boolean = this.#owned): Promise<void> {
    if (owned === this.#owned && sameJson(state, this.#state)) return;
    await this.#call.saveState(state, { resourceId: this.#id, owned });
    this.#state = state;
    this.#owned = owned;
  }
}
