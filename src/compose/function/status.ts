/** What an App's status says of its resources. */
import { getAt } from '../../json/access.js';
import { truncate } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';
import type { ObjectSchema } from '../../runtime/library/schema.js';
import { conditionOf, isTrue } from '../../runtime/conditions.js';

interface Part {
  readonly key: string;
  /** Undefined until Crossplane has made it. */
  readonly observed: JsonObject | undefined;
}

const MAX_LISTED = 20;
const MESSAGE_LIMIT = 1000;

export const APP_STATUS: ObjectSchema = {
  type: 'object',
  properties: {
    readyResources: { type: 'string', description: 'How many of its resources are Ready, as in 7/9.' },
    pending: {
      type: 'array',
      description: `Up to ${MAX_LISTED} resources that are not Ready or not Synced, the failing ones first.`,
      items: { type: 'object', properties: { resource: { type: 'string' }, message: { type: 'string' } } },
    },
  },
};

export function isReady(observed: JsonObject | undefined): boolean {
  return observed !== undefined && !isDeleting(observed) && isTrue(observed, 'Ready');
}

export function statusOf(parts: readonly Part[]): JsonObject {
  const pending = parts
    .filter(({ observed }) => !isReady(observed) || failureOf(observed) !== undefined)
    .toSorted((a, b) => rankOf(a.observed) - rankOf(b.observed))
    .slice(0, MAX_LISTED)
    .map(({ key, observed }) => ({ resource: key, message: truncate(explain(observed), MESSAGE_LIMIT) }));
  return { readyResources: `${parts.filter(({ observed }) => isReady(observed)).length}/${parts.length}`, pending };
}

/** One failure keeps many others waiting for their references, and they must not crowd it out. */
function rankOf(observed: JsonObject | undefined): number {
  const failure = failureOf(observed);
  if (failure === undefined) return 1;
  return failure.startsWith('cannot resolve references') ? 2 : 0;
}

function explain(observed: JsonObject | undefined): string {
  if (!observed) return 'not made yet';
  const ready = conditionOf(observed, 'Ready');
  const state = isDeleting(observed) ? 'Deleting' : (ready?.message ?? ready?.reason);
  return failureOf(observed) ?? state ?? 'the provider has not reported on it yet';
}

function failureOf(observed: JsonObject | undefined): string | undefined {
  const synced = observed && conditionOf(observed, 'Synced');
  return synced?.status === 'False' ? (synced.message ?? synced.reason) : undefined;
}

function isDeleting(observed: JsonObject): boolean {
  return typeof getAt(observed, ['metadata', 'deletionTimestamp']) === 'string';
}
