import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A write that Azure accepted, and its next GET. */
export interface Write {
  readonly method: 'PUT' | 'PATCH';
  readonly id: string;
  readonly type: string;
  readonly apiVersion: string;
  readonly sent: object;
  /** The last GET before it, if the recording has one. */
  readonly before: object | undefined;
  readonly after: object;
}

type Line = Pick<Write, 'id' | 'type' | 'apiVersion' | 'sent'> & { observed: object; after?: object };

const FILES = { 'settled.jsonl': 'PUT', 'changed.jsonl': 'PUT', 'patches.jsonl': 'PATCH' } as const;

export function readWrites(folder: string): Write[] {
  return Object.entries(FILES).flatMap(([file, method]) =>
    readFileSync(join(folder, file), 'utf8')
      .trim()
      .split('\n')
      .map((line) => {
        const { id, type, apiVersion, sent, observed, after } = JSON.parse(line) as Line;
        return { method, id, type, apiVersion, sent, before: after && observed, after: after ?? observed };
      }),
  );
}
