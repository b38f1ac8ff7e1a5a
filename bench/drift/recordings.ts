import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { findDrift } from 'crossplane-armature/azure';

export type Body = Parameters<typeof findDrift>[0]['observed'];

/** A PUT, and a GET of the same resource: the first one after it, or for a `Changed`, the last one before it. */
export interface Recorded {
  readonly id?: string;
  readonly type: string;
  readonly apiVersion: string;
  readonly sent: Body;
  readonly observed: Body;
}

export interface Changed extends Recorded {
  /** JSON Pointers into `sent`, to what the write changed. */
  readonly paths?: readonly string[];
  /** The first GET after the PUT. */
  readonly after: Body;
}

export interface Reread extends Recorded {
  /** Another GET, with no write in between. */
  readonly later: Body;
}

export interface Recordings {
  readonly settled: readonly Recorded[];
  readonly changed: readonly Changed[];
  readonly patches: readonly Changed[];
  readonly reread: readonly Reread[];
}

export function readRecordings(folder: string): Recordings {
  return {
    settled: readCases<Recorded>(join(folder, 'settled.jsonl'), []),
    changed: readCases<Changed>(join(folder, 'changed.jsonl'), ['after']),
    patches: readCases<Changed>(join(folder, 'patches.jsonl'), ['after']),
    reread: readCases<Reread>(join(folder, 'reread.jsonl'), ['later']),
  };
}

function readCases<T extends Recorded>(file: string, bodies: readonly (keyof T & string)[]): T[] {
  const required = ['type', 'sent', 'observed', ...bodies];
  const lines = readText(file).split('\n');
  const cases = lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    const parsed = parse(line);
    if (required.every((name) => parsed?.[name])) return [parsed as unknown as T];
    throw new Error(`${file}:${index + 1}: expected a JSON object with ${required.join(', ')}`);
  });
  if (cases.length === 0) throw new Error(`${file} has no cases`);
  return cases;
}

function readText(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (cause) {
    throw new Error(
      `cannot read ${file}. Name a folder that has settled.jsonl, changed.jsonl, patches.jsonl and reread.jsonl`,
      {
        cause,
      },
    );
  }
}

function parse(line: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(line) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}
