import { schemaOf, type Subject } from '../../catalog/facts.js';
import type { Difference } from '../../drift/compare.js';
import { mayBeSecret } from '../../drift/secrecy.js';
import { holdsSecret } from '../../drift/secret.js';
import { formatPath } from '../../json/path.js';
import { listSome, truncate } from '../../json/text.js';
import { canonical, type Json } from '../../json/value.js';

/** Names fields for a message, each with both its values unless either may be secret. */
export function describeChanges(subject: Subject, changes: readonly Difference[], texts: readonly string[]): string {
  const secrecy = { schema: schemaOf(subject), texts };
  const show = (value: Json): string => truncate(canonical(value), 250);
  return listSome(
    changes.map(({ kind, path, desired = null, observed = null }) =>
      holdsSecret(desired) || [desired, observed].some((value) => mayBeSecret(value, path, { ...secrecy, desired }))
        ? formatPath(path)
        : `${formatPath(path)} (wanted ${kind === 'changed' ? show(desired) : 'none'}, still ${show(observed)})`,
    ),
  );
}
