import type { Path } from '../../json/path.js';
import type { Field } from '../catalog/descriptor.js';
import { fieldAt } from '../catalog/facts.js';

/** Where no schema says what is read-only, names have to do. */
const REPORTED = [
  /^(created|creation|changed|(last)?(modified|updated?))(At|On|By|Date|Time|Utc|$)/i,
  /^last[A-Z]\w*(At|On|Date|Time|Timestamp|Utc|UTC)$/,
  /^(time(Created|Modified)|systemData|resourceGuid|instanceView)$/i,
  /^(outbound|possibleOutbound)IpAddresses$/i,
  /^(current|actual|effective)[A-Z]|[a-z]Etag$/,
];

/** Whether a field of this name is one that Azure reports, and nobody sets. */
export function isReportedName(key: string): boolean {
  return REPORTED.some((pattern) => pattern.test(key));
}

/** Deeper down, such a name may be a key in a document of the user's. */
export function isReported(schema: Field | undefined, path: Path): boolean {
  const [first, name] = path;
  return (
    path.length === 2 &&
    first === 'properties' &&
    typeof name === 'string' &&
    isReportedName(name) &&
    !fieldAt(schema, path)
  );
}
