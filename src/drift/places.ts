/** What the place of a value in a body says about it, going by the type's descriptor and by the names on the way. */
import type { Field } from '../catalog/descriptor.js';
import { declared, fieldAt } from '../catalog/facts.js';
import type { Path } from '../json/path.js';
import type { Json } from '../json/value.js';

/** Where no schema says what is secret, names have to do. A creation token is a volume's path. */
const SECRET_NAME =
  /(password|passphrase|secret|(?<!creation)token|connection[_-]?string|(primary|secondary|access|account|shared|private|admin|api|master|auth|authorization|instrumentation|secret)[_-]?key|^(secrets|keys)\.value)$/i;
/** All that lies within one of these is secret, whatever its own name. */
const SECRET_HOLDER = /^secrets$|(^p|P)rotected(Settings|Parameters)$/;

/** Fields whose text Azure passes on to a program, and the upper-case names that variables have. */
const INPUT =
  /(^e|E)nv(Vars?)?$|(^v|V)ariables$|(^a|A)ppSettings$|(^c|C)ommand(s|Line|ToExecute)?$|(^a|A)rg(ument)?s$|(^s|S)cript(Content)?$|(^p|P)aram(eter)?s$|^parameterValues$|^headers$|^(custom|user)Data$|^[A-Z\d]+(_[A-Z\d]+)+$/;
const TAGS = /(^t|T)ags$|(^l|L)abels$/;
/** Beside the value of a variable or a parameter, these say which one it is. */
const ABOUT_A_VALUE = ['name', 'key', 'type', 'secretRef'];

export interface Place {
  readonly field: Field | undefined;
  readonly key: string;
  /** What the value is called: its key, or for a `value`, the name of what has it. */
  readonly name: string;
  /**
   * - `described`: what the descriptor says.
   * - `tags`: words by which people find things.
   * - `input`: whatever a program needs, which is where people put their keys.
   * - `unknown`: nothing says.
   */
  readonly holds: 'described' | 'tags' | 'input' | 'unknown';
  /** Azure wrote it. */
  readonly isReadOnly: boolean;
  readonly isElement: boolean;
  /** Its name suggests a secret, and no schema says otherwise. */
  readonly hasSecretName: boolean;
  /** The same goes for all its members. */
  readonly holdsSecrets: boolean;
}

export function placeAt(schema: Field | undefined, path: Path): Place {
  const root: Place = {
    field: schema,
    key: '',
    name: '',
    holds: schema ? 'described' : 'unknown',
    isReadOnly: false,
    isElement: false,
    hasSecretName: false,
    holdsSecrets: false,
  };
  return path.reduce<Place>((parent, step, depth) => {
    const previous = path[depth - 1];
    if (typeof step !== 'string') return elementOf(parent);
    return memberOf(parent, step, typeof previous === 'object' ? previous.value : undefined);
  }, root);
}

export function elementOf(list: Place): Place {
  const field = fieldAt(list.field, [0]);
  const holds = list.holds === 'described' && !isDescribed(field) ? 'unknown' : list.holds;
  // In a list of secrets, each has a name that is none.
  return { ...list, field, holds, isElement: true, holdsSecrets: list.holdsSecrets && list.hasSecretName };
}

/** `label` is the `name` that stands beside the member. */
export function memberOf(parent: Place, key: string, label: Json | undefined): Place {
  const field = fieldAt(parent.field, [key]);
  const isNamed = SECRET_NAME.test(`${parent.key}.${key}`) || (key === 'value' && SECRET_NAME.test(parent.key));
  const isOrdinary = isDescribed(declared(parent.field, key));
  // In a pair such as an environment variable, the user's `name` says what the value is, and no schema can.
  const isLabelled = key === 'value' && typeof label === 'string' && SECRET_NAME.test(label);
  const isReadOnly = parent.isReadOnly || field?.readOnly === true;
  return {
    field,
    key,
    name: key === 'value' ? parent.name : key,
    holds: heldBy(parent, key, field, isReadOnly),
    isReadOnly,
    isElement: false,
    hasSecretName: parent.holdsSecrets || isLabelled || (isNamed && !isOrdinary),
    holdsSecrets: parent.holdsSecrets || (SECRET_HOLDER.test(key) && !isOrdinary),
  };
}

function heldBy(parent: Place, key: string, field: Field | undefined, isReadOnly: boolean): Place['holds'] {
  const isDeclared = isDescribed(declared(parent.field, key));
  if (parent.holds === 'tags') return 'tags';
  if (parent.holds === 'input') {
    const isAbout = ABOUT_A_VALUE.includes(key) && (parent.isElement || isDeclared || key === 'type');
    if (!isAbout) return 'input';
  }
  if (TAGS.test(key)) return 'tags';
  // An object whose members the descriptor lists is judged member by member.
  if (INPUT.test(key) && field?.type !== 'object') return 'input';

  const siblings = parent.field?.fields;
  const isPair = key === 'value' && (siblings ? 'name' in siblings || 'key' in siblings : parent.isElement);
  const isInMap = parent.field?.type === 'map' && field?.type !== 'object';
  if (isPair || isInMap) return isReadOnly ? 'unknown' : 'input';
  return isDescribed(field) ? 'described' : 'unknown';
}

function isDescribed(field: Field | undefined): boolean {
  return field !== undefined && field.type !== 'any';
}
