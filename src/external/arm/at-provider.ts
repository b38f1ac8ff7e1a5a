import { SECRET } from '../../drift/secret.js';
import { replaceAt } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { isList, isObject, mapMembers, sameJson, type Json, type JsonObject } from '../../json/value.js';

/** With no schema to say what is secret, names and telltale contents have to do. */
const SECRET_NAME =
  /(password|passphrase|secret|token|connection[_-]?string|(primary|secondary|access|account|shared|private|admin|api|master|auth|authorization|instrumentation|secret)[_-]?key|^(secrets|keys)\.value)$/i;
const SECRET_CONTENT =
  /\b(AccountKey|SharedAccessKey|Password|Pwd)=|[?&]sig=|BEGIN [A-Z ]*PRIVATE KEY|:\/\/[^\s/:@]*:[^\s/@]+@/i;

/** A shorter secret turns up inside other values by chance. */
const SHORTEST_SEARCHED = 6;

/** The live resource as status shows it: under the ID that we worked out, and with no secret. */
export function toAtProvider(
  id: string,
  live: JsonObject,
  secrets: { readonly paths: readonly string[]; readonly texts: readonly string[] },
): JsonObject {
  // Marked first and dropped later, since dropping an element moves those that the other paths name by position.
  const marked = secrets.paths.reduce((body, path) => replaceAt(body, parsePath(path), () => SECRET), live);
  return { ...mapMembers(marked, (value, key) => screen(value, '', key, secrets.texts)), id };
}

/** Whether status would leave out any part of `value`, found at `path`. */
export function mayBeSecret(value: Json, path: Path, texts: readonly string[]): boolean {
  const names = path.flatMap((step) => (typeof step === 'string' ? step : typeof step === 'object' ? step.value : []));
  const [key = '', parent = ''] = names.toReversed();
  return !sameJson(screen(value, parent, key, texts), value);
}

function screen(value: Json, parent: string, key: string, texts: readonly string[]): Json | undefined {
  if (isList(value)) return value.map((item) => screen(item, parent, key, texts)).filter((item) => item !== undefined);
  if (isObject(value)) {
    // In a pair such as an environment variable, it is the `name` beside a value that says what it is.
    const label = typeof value.name === 'string' && SECRET_NAME.test(value.name) ? value.name : key;
    return mapMembers(value, (item, name) => screen(item, name === 'value' ? label : key, name, texts));
  }
  if (typeof value !== 'string') return value;
  const isNamed = SECRET_NAME.test(`${parent}.${key}`) || (key === 'value' && SECRET_NAME.test(parent));
  const isKnown = texts.some((text) => (text.length < SHORTEST_SEARCHED ? value === text : value.includes(text)));
  return value === SECRET || isNamed || isKnown || SECRET_CONTENT.test(value) ? undefined : value;
}
