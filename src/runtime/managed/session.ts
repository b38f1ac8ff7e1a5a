import type { ExternalCall, ExternalClient, InProgress, Observation, WriteResult } from '../../external/client.js';
import { abortable, withDeadline } from '../../kube/time.js';
import type { TimeLimit } from './time-limit.js';
import type { Memory } from './memory.js';

type Inputs = Omit<ExternalCall, 'externalName' | 'state' | 'pin' | 'saveState' | 'signal'>;

const DISCONNECT_MS = 10_000;

/** One pass's calls to a connected client. Each sees what the one before it saved. */
export class Session {
  readonly #client: ExternalClient;
  readonly #inputs: Inputs;
  readonly #memory: Memory;
  readonly #limit: TimeLimit;

  constructor(client: ExternalClient, inputs: Inputs, memory: Memory, limit: TimeLimit) {
    this.#client = client;
    // The spec is shared with the cache, which a careless client must not be able to corrupt.
    this.#inputs = { ...inputs, spec: structuredClone(inputs.spec) };
    this.#memory = memory;
    this.#limit = limit;
  }

  observe(): Promise<Observation | InProgress | undefined> {
    return this.#call((call) => this.#client.observe(call));
  }

  async write(verb: 'create' | 'update' | 'delete'): Promise<WriteResult> {
    return (await this.#call((call) => this.#client[verb](call))) ?? {};
  }

  async disconnect(): Promise<void> {
    const disconnecting = this.#client.disconnect?.();
    if (disconnecting) await withDeadline(DISCONNECT_MS, undefined, (signal) => abortable(disconnecting, signal));
  }

  async #call<T>(make: (call: ExternalCall) => Promise<T>): Promise<T> {
    const memory = this.#memory;
    let open = true;
    const call: ExternalCall = {
      ...this.#inputs,
      externalName: memory.externalName,
      state: structuredClone(memory.state),
      pin: memory.pin,
      signal: this.#limit.signal,
      saveState: async (state, pin) => {
        if (!open) throw new Error('saveState was called after its call had ended');
        await memory.save(structuredClone(state), pin);
      },
    };
    try {
      return await this.#limit.bound(() => make(call));
    } finally {
      open = false;
    }
  }
}
