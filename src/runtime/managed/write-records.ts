import type { FieldChange, WriteRecord } from '../../external/client.js';
import { truncate } from '../../json/text.js';
import type { Json } from '../../json/value.js';
import { LISTED_PATHS, RECORDED_VALUE_LENGTH } from '../limits.js';
import type { ManagedResource } from '../resource.js';

export interface ShownRecord extends WriteRecord {
  readonly error?: string | undefined;
  /** How many of the changes were left out. */
  readonly moreChanges?: number | undefined;
}

/** Where the records go, beside the log. */
export interface ChangeLog {
  /** `resource` is the object as it was observed just before the write. */
  send(resource: ManagedResource, record: ShownRecord): void;
}

/** A record that a log can take: a body may have megabytes. `safe` gives an error's words without secrets. */
export function toShown({ changes, error, ...record }: WriteRecord, safe: (error: unknown) => string): ShownRecord {
  const listed = changes
    ?.slice(0, LISTED_PATHS)
    .map(({ path, from, to }): FieldChange => ({ path, from: shortened(from), to: shortened(to) }));
  const moreChanges = Math.max((changes?.length ?? 0) - LISTED_PATHS, 0) || undefined;
  return { ...record, error: error === undefined ? undefined : safe(error), changes: listed, moreChanges };
}

function shortened(value: Json | undefined): Json | undefined {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? null);
  return text.length > RECORDED_VALUE_LENGTH ? truncate(text, RECORDED_VALUE_LENGTH) : value;
}
