/** What the place of a value in a body says about it, going by the type's descriptor and by the names on the way. */
import type { Field } from '../catalog/descriptor.js';
import { declared, fieldAt } from '../catalog/facts.js';
import type { Path } from '../../json/path.js';
import { isSecretName } from '../../json/secret-name.js';
import type { Json } from '../../json/value.js';

/** All that lies within one of these is secret, whatever its own name. */
const SECRET_HOLDER = /^secrets$|(^p|P)rotected(Settings|Parameters)$/;

const VARIABLES = /(^e|E)nv(Vars?)?$|(^v|V)ariables$|(^a|A)ppSettings$/;
/** Other fields whose text Azure passes on to a program, and the upper-case names that variables have. */
const INPUT =
  /(^c|C)ommand(s|Line|ToExecute)?$|(^a|A)rg(ument)?s$|(^s|S)cript(Content)?$|(^p|P)aram(eter)?s$|^parameterValues$|^headers$|^(custom|user)Data$|^[A-Z\d]+(_[A-Z\d]+)+$/;
const TAGS = /(^t|T)ags$|(^l|L)abels$/;
/** Beside the value of a variable or a parameter, these say which one it is. */
const ABOUT_A_VALUE = ['name', 'key', 'secretRef'];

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
  readonly isWithinSecret: boolean;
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
    isWithinSecret: false,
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
  return { ...list, field, holds, isElement: true, holdsSecrets: list.isWithinSecret };
}

/** `label` is the `name` that stands beside the member. */
export function memberOf(parent: Place, key: string, label: Json | undefined): Place {
  const field = fieldAt(parent.field, [key]);
  const isNamed = isSecretName(key) || (key === 'value' && (isSecretName(parent.key) || /^keys$/i.test(parent.key)));
  const isOrdinary = isDescribed(declared(parent.field, key));
  // In a pair such as an environment variable, the user's `name` says what the value is, and no schema can.
  const isLabelled = key === 'value' && typeof label === 'string' && isSecretName(label);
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
    isWithinSecret: parent.holdsSecrets,
  };
}

function heldBy(parent: Place, key: string, field: Field | undefined, isReadOnly: boolean): Place['holds'] {
  const isDeclared = isDescribed(declared(parent.field, key));
  if (parent.holds === 'tags') return 'tags';
  if (parent.holds === 'input') {
    const isAbout = isDeclared
      ? !/value/i.test(key)
      : key === 'type' || (parent.isElement && ABOUT_A_VALUE.includes(key));
    if (!isAbout) return 'input';
  }
  if (TAGS.test(key)) return 'tags';
  // An object whose members the descriptor lists is judged member by member.
  if ((VARIABLES.test(key) || INPUT.test(key)) && field?.type !== 'object') return 'input';

  const siblings = parent.field?.fields;
  const isPair = key === 'value' && (siblings ? 'name' in siblings || 'key' in siblings : parent.isElement);
  const isInMap = parent.field?.type === 'map' && field?.type !== 'object';
  if (isPair || isInMap) return isReadOnly ? 'unknown' : 'input';
  return isDescribed(field) ? 'described' : 'unknown';
}

/** Whether `path` leads to a variable or a label, whose text is the user's to the letter. */
export function isVariable(path: Path): boolean {
  return path.slice(0, -1).some((step) => typeof step === 'string' && (TAGS.test(step) || VARIABLES.test(step)));
}

/** Whether `""` at `path` is a value. Elsewhere it says "none", or blanks a secret. */
export function mayBeEmpty(path: Path): boolean {
  return isVariable(path) && !path.some((step) => isSecretName(typeof step === 'object' ? step.value : String(step)));
}

function isDescribed(field: Field | undefined): boolean {
  return field !== undefined && field.type !== 'any';
}
