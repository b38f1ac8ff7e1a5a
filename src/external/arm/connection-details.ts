import type { ArmClient } from '../../arm/client.js';
import { isMask } from '../../drift/writable.js';
import { getAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import type { Json, JsonObject } from '../../json/value.js';
import type { ArmTarget } from '../../serializers/request.js';
import type { ConnectionDetails } from '../client.js';
import type { ConnectionDetail } from './spec.js';

export interface DetailSources {
  readonly target: ArmTarget;
  readonly live: JsonObject;
  /** What Azure was given, for values that it never shows again. Absent while a write is due. */
  readonly applied: JsonObject | undefined;
}

/** Gathers the details, running each action once. Resolves to `undefined` while an action is still running. */
export async function readConnectionDetails(
  arm: ArmClient,
  details: readonly ConnectionDetail[],
  { target, live, applied }: DetailSources,
  signal: AbortSignal,
): Promise<ConnectionDetails | undefined> {
  const results = new Map<string, Json | undefined>();
  for (const { action } of details) {
    if (action === undefined || results.has(action)) continue;
    // Anything else may change the resource, and these run on every poll.
    if (!/^list\w*$/i.test(action)) throw new Error(`the action ${JSON.stringify(action)} must begin with "list"`);
    const progress = await arm.action(target, action, signal);
    if (progress.phase === 'failed') throw progress.error;
    if (progress.phase === 'lost') {
      throw new Error(
        `Azure accepted ${action}, but its result cannot be read. Reading it needs rights on the resource group`,
      );
    }
    if (progress.phase === 'running') return undefined;
    results.set(action, progress.result);
  }

  return Object.fromEntries(
    details.map(({ name, path, action }) => {
      const sources = action === undefined ? [live, applied] : [results.get(action)];
      const value = sources.map((source) => getAt(source, parsePath(path))).find(isRevealed);
      if (value !== undefined) return [name, typeof value === 'string' ? value : JSON.stringify(value)];
      throw new Error(
        `the connection detail ${name} has no value: ${action ? `the result of ${action}` : 'the resource'} ` +
          `has nothing at ${path}. Correct the path in spec.arm.connectionDetails`,
      );
    }),
  );
}

function isRevealed(value: Json | undefined): boolean {
  return value !== undefined && value !== null && !isMask(value);
}
