/** Telling the secrets in a body that nobody has pointed out. */
import type { Field } from '../catalog/descriptor.js';
import { declared, fieldAt } from '../catalog/facts.js';
import type { Path } from '../json/path.js';
import { entries, isList, isObject, mapMembers, type Json, type JsonObject } from '../json/value.js';
import { SECRET } from './secret.js';

/** Where no schema says what is secret, names and telltale contents have to do. A creation token is a volume's path. */
const SECRET_NAME =
  /(password|passphrase|secret|(?<!creation)token|connection[_-]?string|(primary|secondary|access|account|shared|private|admin|api|master|auth|authorization|instrumentation|secret)[_-]?key|^(secrets|keys)\.value)$/i;
const SECRET_CONTENT =
  /\b(AccountKey|SharedAccessKey|Password|Pwd)=|[?&]sig=|BEGIN [A-Z ]*PRIVATE KEY|:\/\/[^\s/:@]*:[^\s/@]+@/i;

/** All that lies within one of these is secret, whatever its own name. */
const SECRET_HOLDER = /^secrets$|(^p|P)rotected(Settings|Parameters)$/;

/** A shorter secret turns up inside other values by chance. */
const SHORTEST_SEARCHED = 6;

export interface Secrecy {
  readonly schema: Field | undefined;
  /** The secret inputs. */
  readonly texts: readonly string[];
}

/** What is known of the place where a value sits. */
interface Place {
  readonly field: Field | undefined;
  readonly key: string;
  /** Its name suggests a secret, and no schema says otherwise. */
  readonly suspect: boolean;
  /** So are all its members. */
  readonly holder: boolean;
}

/** `value`, found at `path`, without the parts that may be secret. */
export function withoutSecrets(value: Json, path: Path, { schema, texts }: Secrecy): Json | undefined {
  return screen(value, placeAt(schema, path), texts);
}

/** The paths of the smallest parts of `body` that may be secret. */
export function secretPathsIn(body: JsonObject, { schema, texts }: Secrecy): Path[] {
  const search = (value: Json, place: Place, path: Path): Path[] => {
    if (place.field?.secret) return [path];
    if (isList(value)) return value.flatMap((item, at) => search(item, elementOf(place), [...path, at]));
    if (!isObject(value)) return screen(value, place, texts) === undefined ? [path] : [];
    return entries(value).flatMap(([key, item]) => search(item, memberOf(place, key, value.name), [...path, key]));
  };
  return search(body, placeAt(schema, []), []);
}

/** Whether `value` is a secret because of where it is. A name makes none of a switch, such as `requirePassword`. */
export function isSecretAt(value: Json, path: Path, schema: Field | undefined): boolean {
  const { field, suspect } = placeAt(schema, path);
  return (suspect && typeof value !== 'boolean') || field?.secret === true;
}

function placeAt(schema: Field | undefined, path: Path): Place {
  const step = path.at(-1);
  if (step === undefined) return { field: schema, key: '', suspect: false, holder: false };
  const [parent, previous] = [placeAt(schema, path.slice(0, -1)), path.at(-2)];
  if (typeof step !== 'string') return elementOf(parent);
  return memberOf(parent, step, typeof previous === 'object' ? previous.value : undefined);
}

function elementOf(list: Place): Place {
  // In a list of secrets, each has a name that is none.
  return { ...list, field: fieldAt(list.field, [0]), holder: list.holder && list.suspect };
}

function memberOf(parent: Place, key: string, label: Json | undefined): Place {
  const isNamed = SECRET_NAME.test(`${parent.key}.${key}`) || (key === 'value' && SECRET_NAME.test(parent.key));
  const isOrdinary = (declared(parent.field, key)?.type ?? 'any') !== 'any';
  // In a pair such as an environment variable, the user's `name` says what the value is, and no schema can.
  const isLabelled = key === 'value' && typeof label === 'string' && SECRET_NAME.test(label);
  const suspect = parent.holder || isLabelled || (isNamed && !isOrdinary);
  const holder = parent.holder || (SECRET_HOLDER.test(key) && !isOrdinary);
  return { field: fieldAt(parent.field, [key]), key, suspect, holder };
}

function screen(value: Json, place: Place, texts: readonly string[]): Json | undefined {
  if (place.field?.secret) return undefined;
  if (isList(value))
    return value.map((item) => screen(item, elementOf(place), texts)).filter((item) => item !== undefined);
  if (isObject(value)) return screenMembers(value, place, texts);
  if (typeof value !== 'string') return value;
  const isKnown = texts.some((text) => (text.length < SHORTEST_SEARCHED ? value === text : value.includes(text)));
  return value === SECRET || place.suspect || isKnown || SECRET_CONTENT.test(value) ? undefined : value;
}

function screenMembers(object: JsonObject, place: Place, texts: readonly string[]): JsonObject {
  return mapMembers(object, (item, key) => screen(item, memberOf(place, key, object.name), texts));
}
