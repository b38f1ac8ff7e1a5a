import { schemaOf, type Subject } from '../../../azure/catalog/facts.js';
import { secretsIn } from '../../../azure/drift/described.js';
import { hiddenPathsIn } from '../../../azure/drift/secrecy.js';
import { isTag } from '../../../azure/drift/spelling.js';
import { missingSecrets } from '../../../azure/drift/update/withheld.js';
import { isMask } from '../../../azure/drift/writable.js';
import { expand } from '../../../json/access.js';
import { formatPath, type Path } from '../../../json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../../json/value.js';
import { leaveOut, toDrop } from '../settings.js';

/** `settings` without what may be secret, and without Azure's masks. `secrets` is what was left out, or was never shown. */
export function withoutAnySecret(
  subject: Subject,
  settings: JsonObject,
  live: JsonObject,
): { body: JsonObject; secrets: string[] } {
  const schema = schemaOf(subject);
  const paths = [
    ...hiddenPathsIn(settings, { schema, texts: secretsIn(schema, live) }),
    ...masksIn(settings, []),
    ...missingSecrets({ ...subject, desired: {}, observed: settings }, settings),
  ].map((path) => toDrop(settings, path));
  const named = paths.map((path) => formatPath(expand(settings, path)[0] ?? path));
  return { body: paths.reduce(leaveOut, settings), secrets: [...new Set(named)] };
}

function masksIn(value: Json, path: Path): Path[] {
  if (isTag(path)) return [];
  if (typeof value === 'string') return value !== '' && isMask(value) ? [path] : [];
  const members = isList(value) ? [...value.entries()] : isObject(value) ? entries(value) : [];
  return members.flatMap(([step, item]) => masksIn(item, [...path, step]));
}
