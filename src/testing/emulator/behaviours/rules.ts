import { isDeepStrictEqual } from 'node:util';
import { refusal } from '../http.js';
import { sameText, valueAt } from '../json.js';
import type { Behaviour, Write } from './behaviour.js';
import { split } from './rewrites.js';

/** Paths under `properties` that an update can neither change nor lose. */
export function fixed(paths: string, code: string): Partial<Behaviour> {
  const full = split(paths).map((path) => `properties.${path}`);
  return {
    kept: full,
    check({ sent, previous }) {
      const changed = previous && full.find((path) => differs(valueAt(sent, path), valueAt(previous, path) ?? false));
      if (changed) throw refusal(400, code, `'${changed}' cannot be changed after creation.`);
    },
  };
}

function differs(sent: unknown, had: unknown): boolean {
  if (sent === undefined || sent === null) return false;
  return typeof sent === 'string' && typeof had === 'string' ? !sameText(sent, had) : !isDeepStrictEqual(sent, had);
}

/** A 400 for a write for which `holds`. */
export function refuses(code: string, message: string, holds: (write: Write) => unknown): Partial<Behaviour> {
  return {
    check(write) {
      if (holds(write)) throw refusal(400, code, message);
    },
  };
}
