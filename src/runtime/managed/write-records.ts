import type { FieldChange, WriteRecord } from '../../external/client.js';
import { truncate } from '../../json/text.js';
import type { Json } from '../../json/value.js';
import { LISTED_PATHS, RECORDED_VALUE_LENGTH } from '../limits.js';

/** A record that a log can take: a body may have megabytes. */
export function withinRecordLimits(record: WriteRecord): WriteRecord & { readonly moreChanges?: number } {
  const { changes } = record;
  if (!changes) return record;
  const listed = changes
    .slice(0, LISTED_PATHS)
    .map(({ path, from, to }): FieldChange => ({ path, from: shortened(from), to: shortened(to) }));
  return { ...record, changes: listed, moreChanges: changes.length - listed.length || undefined };
}

function shortened(value: Json | undefined): Json | undefined {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? null);
  return text.length > RECORDED_VALUE_LENGTH ? truncate(text, RECORDED_VALUE_LENGTH) : value;
}
