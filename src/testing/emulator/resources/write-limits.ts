import { Refusal, type Headers } from '../http.js';
import type { Entry } from '../state/store.js';

const MINUTE_MS = 60_000;

/** Refuses a write that a service's own limit for one resource has no room for. */
export function requireRoom(entry: Entry | undefined): void {
  const limit = entry?.behaviour.writeLimit;
  const recent = entry ? recentWrites(entry) : [];
  if (!limit || recent.length < limit.perMinute) return;
  const seconds = Math.ceil((Math.min(...recent) + MINUTE_MS - Date.now()) / 1000);
  const error = { code: 'OperationNotAllowed', message: 'Too many requests have been received for this resource.' };
  throw new Refusal(429, error, { ...remaining(limit.name, 0), 'retry-after': String(seconds) });
}

/** Counts a write, and returns the header that says how many are left. */
export function countWrite(entry: Entry): Headers {
  const limit = entry.behaviour.writeLimit;
  if (!limit) return {};
  entry.writtenAt = [...recentWrites(entry), Date.now()];
  return remaining(limit.name, limit.perMinute - entry.writtenAt.length);
}

function recentWrites({ writtenAt = [] }: Entry): number[] {
  return writtenAt.filter((time) => time > Date.now() - MINUTE_MS);
}

function remaining(name: string, count: number): Headers {
  return { 'x-ms-ratelimit-remaining-resource': `${name};${count}` };
}
