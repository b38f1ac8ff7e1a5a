import { withoutSecrets, type Secrecy } from '../../drift/secrecy.js';
import { SECRET } from '../../drift/secret.js';
import { replaceAt } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { sameJson, type Json, type JsonObject } from '../../json/value.js';

/** The live resource as status shows it: under the ID that we worked out, and with no secret. */
export function toAtProvider(id: string, live: JsonObject, paths: readonly string[], secrecy: Secrecy): JsonObject {
  // Marked first and dropped later, since dropping an element moves those that the other paths name by position.
  const marked = paths.reduce((body, path) => replaceAt(body, parsePath(path), () => SECRET), live);
  return { ...(withoutSecrets(marked, [], secrecy) as JsonObject), id };
}

/** Whether status would leave out any part of `value`, found at `path`. */
export function mayBeSecret(value: Json, path: Path, secrecy: Secrecy): boolean {
  return !sameJson(withoutSecrets(value, path, secrecy), value);
}
