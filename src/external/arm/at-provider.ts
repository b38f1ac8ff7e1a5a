import { removeAll } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import { isList, isObject, mapMembers, type Json, type JsonObject } from '../../json/value.js';

/** With no schema to say what is secret, names and telltale contents have to do. */
const SECRET_NAME =
  /(password|secret|token|connectionString|(primary|secondary|access|account|shared|private|admin|api|master|auth|authorization|instrumentation)Key|^(secrets|keys)\.value)$/i;
const SECRET_CONTENT = /\b(AccountKey|SharedAccessKey|Password|Pwd)=|[?&]sig=|BEGIN [A-Z ]*PRIVATE KEY/i;

/** A shorter secret turns up inside other values by chance. */
const SHORTEST_SEARCHED = 6;

/** The live resource as status shows it: under the ID that we worked out, and with no secret. */
export function toAtProvider(
  id: string,
  live: JsonObject,
  secrets: { readonly paths: readonly string[]; readonly texts: readonly string[] },
): JsonObject {
  const isSecret = (text: string, name: string): boolean =>
    SECRET_NAME.test(name) ||
    SECRET_CONTENT.test(text) ||
    secrets.texts.some((secret) => (secret.length < SHORTEST_SEARCHED ? text === secret : text.includes(secret)));

  const visit = (value: Json, parent: string, key: string): Json | undefined => {
    if (isObject(value)) return mapMembers(value, (item, name) => visit(item, key, name));
    if (isList(value)) return value.map((item) => visit(item, parent, key)).filter((item) => item !== undefined);
    return typeof value === 'string' && isSecret(value, `${parent}.${key}`) ? undefined : value;
  };
  const shown = mapMembers(removeAll(live, secrets.paths.map(parsePath)), (value, key) => visit(value, '', key));
  return { ...shown, id };
}
