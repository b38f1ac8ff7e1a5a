import { createInterface, type Interface } from 'node:readline';
import { messageOf } from '../../kube/errors.js';
import { printable } from '../../json/printable.js';

/** Asks a person questions. */
export class Terminal {
  readonly #readline: Interface;
  /** Unlike `question`, this keeps the lines that were typed ahead. */
  readonly #lines: AsyncIterator<string>;
  readonly #output: NodeJS.WritableStream;
  #closed = false;

  constructor(input: NodeJS.ReadableStream, output: NodeJS.WritableStream) {
    this.#readline = createInterface({ input, output }).on('close', () => (this.#closed = true));
    this.#lines = this.#readline[Symbol.asyncIterator]();
    this.#output = output;
  }

  say(lines: readonly string[]): void {
    this.#output.write(printable(lines));
  }

  /** Asks until `read` accepts the answer. */
  async ask<T>(question: string, fallback: string | undefined, read: (answer: string) => T): Promise<T> {
    const prompt = `${printable([fallback ? `${question} [${fallback}]:` : `${question}:`]).trimEnd()} `;
    for (;;) {
      if (!this.#closed) {
        this.#readline.setPrompt(prompt);
        this.#readline.prompt();
      }
      const line = await this.#lines.next();
      if (line.done) {
        this.say(['']);
        throw new Error('cancelled; nothing was changed');
      }
      try {
        const answer = line.value.trim() || fallback;
        if (answer !== undefined) return read(answer);
      } catch (error) {
        this.say([`  ${messageOf(error)}`]);
      }
    }
  }

  confirm(question: string, fallback: boolean): Promise<boolean> {
    return this.ask(question, fallback ? 'yes' : 'no', (answer) => {
      if (!/^(y|yes|n|no)$/i.test(answer)) throw new Error('answer yes or no');
      return /^y/i.test(answer);
    });
  }

  close(): void {
    this.#readline.close();
  }
}
