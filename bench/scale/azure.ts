import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Commands, Message } from './azure-process.ts';

/** An unthrottled emulator in another process. Commands take effect in the order in which they are given. */
export class Azure {
  readonly #process = fork(join(import.meta.dirname, 'azure-process.ts'), { serialization: 'advanced' });
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>();
  readonly ended: Promise<unknown> = once(this.#process, 'exit');
  #lastId = 0;

  constructor() {
    this.#process.on('message', ({ id, result, error }: { id: number; result?: unknown; error?: string }) => {
      if (error === undefined) this.#calls.get(id)?.resolve(result);
      else this.#calls.get(id)?.reject(new Error(`The emulator refused a command: ${error}`));
      this.#calls.delete(id);
    });
  }

  /** Never settles once the process has ended: race it with `ended`. */
  call<Name extends keyof Commands>(
    name: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<Awaited<ReturnType<Commands[Name]>>> {
    const call = Promise.withResolvers<unknown>();
    this.#calls.set(++this.#lastId, call);
    this.#process.send({ id: this.#lastId, name, args } satisfies Message, () => {});
    return call.promise as Promise<Awaited<ReturnType<Commands[Name]>>>;
  }

  async stop(): Promise<void> {
    this.#process.kill();
    await this.ended;
  }
}
