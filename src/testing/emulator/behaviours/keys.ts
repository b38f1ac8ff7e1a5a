import { randomBytes } from 'node:crypto';
import { refusal } from '../http.js';
import { valueAt, type Json } from '../json.js';
import type { Action } from './behaviour.js';

export function newKey(bytes = 32): string {
  return randomBytes(bytes).toString('base64');
}

/** Fresh keys by name. A row assigns them to `keys`, which it withholds. */
export function newKeys(...names: string[]): Json {
  return Object.fromEntries(names.map((name) => [name, newKey()]));
}

/** Answers with the stored `keys` as they are. */
export const SHOW_KEYS: Action = { run: ({ keys }) => ({ result: keys }) };

/** The action, refused with 400 while the switch at `path` stands at `off`. */
export function refusedWhen(path: string, off: boolean, code: string, action: Action): Action {
  return {
    ...action,
    run(stored, input, address) {
      if (valueAt(stored, path) === off) throw refusal(400, code, `There are no keys while '${path}' is ${off}.`);
      return action.run(stored, input, address);
    },
  };
}
