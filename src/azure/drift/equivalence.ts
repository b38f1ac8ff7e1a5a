/** Azure's other ways of saying what it was sent. To drop one costs a write for each object that relies on it. */
import type { Field } from '../catalog/descriptor.js';
import { fieldAt, isFreeText } from '../catalog/facts.js';
import { formatPath, type Path } from '../../json/path.js';
import { canonical, sameJson, type Json } from '../../json/value.js';
import { KEYS } from './lists.js';
import { isVariable, mayBeEmpty } from './places.js';
import { isTag, mistakenForRegions, respell, respellId } from './spelling.js';

const INSTANT = /^(\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)?$/;
/** Months are left out, since their length varies. */
const DURATION = /^P(?=.)(?:(\d+)Y)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
const SECONDS_IN_UNITS = [365 * 86_400, 7 * 86_400, 86_400, 3600, 60, 1];
const WHOLE_QUANTITY = /^(\d+)\.0+([KMGT]i)$/;
/** Lists of flags, written as one text with commas. */
const FLAGS = ['kind', 'identity.type', 'properties.networkAcls.bypass'];
const SETS = ['zones', 'properties.rights', 'properties.supportedProtocols'];

/** Whether Azure's `observed` is just its way of saying the scalar `desired`. */
export function sameScalar(desired: Json, observed: Json | undefined, path: Path, schema: Field | undefined): boolean {
  if (observed === undefined || observed === null) return desired === null || meansUnset(desired, path);
  if (typeof desired === 'object' || typeof observed === 'object') return false;
  if (isTag(path)) return String(desired) === String(observed);

  const field = fieldAt(schema, path);
  const areTexts = typeof desired === 'string' && typeof observed === 'string' && !isKey(path);
  const isChoice = (field?.enum ?? field?.known) !== undefined;
  // What a program or a build reads is not Azure's to respell.
  if (areTexts && !isChoice && (isVariable(path) || mistakenForRegions(desired, path).length > 0))
    return respellId(desired) === respellId(observed);

  const [a, b] = [respell(desired, path), respell(observed, path)].map(String) as [string, string];
  if (a === b || plainly(a, path) === plainly(b, path)) return true;
  // Unless a schema says that it is free text, a single word is most likely a member of an enumeration.
  const keepsCase = areTexts && isFreeText(field) && !isSku(path) && !isSwitch(a, path);
  return !keepsCase && /^\w+$/.test(a) && a.toLowerCase() === b.toLowerCase();
}

/** Elements pair up in any case. */
function isKey(path: Path): boolean {
  return typeof path.at(-2) === 'object' && KEYS.some((key) => key === path.at(-1));
}

/** A SKU is Azure's vocabulary even where no schema lists it. */
function isSku(path: Path): boolean {
  return path.slice(-2).some((step) => typeof step === 'string' && /^sku|Sku$|^vmSize$/.test(step));
}

/** Whether the lists differ only in an order that is known to mean nothing. */
export function sameSet(desired: readonly Json[], observed: readonly Json[], path: Path): boolean {
  const isSet = path.at(-1) === 'availabilityZones' || SETS.includes(formatPath(path));
  return isSet && sameJson(desired.map(canonical).sort(), observed.map(canonical).sort());
}

/** Schemas type many a switch as plain text. In a pair such as an environment variable, it is the user's own word. */
function isSwitch(text: string, path: Path): boolean {
  return /^(en|dis)abled$/i.test(text) && path.at(-1) !== 'value';
}

/** `false`, `None` and `Disabled` in general do not: what a service does by default may be the opposite. */
function meansUnset(desired: Json, path: Path): boolean {
  if (isTag(path)) return false;
  const isNoIdentity = typeof desired === 'string' && /^none$/i.test(desired) && formatPath(path) === 'identity.type';
  return (desired === '' && !mayBeEmpty(path)) || isNoIdentity;
}

function plainly(text: string, path: Path): string {
  if (FLAGS.includes(formatPath(path))) return flags(text);
  // Nothing more can go from a version: 1.10 is not 1.1.
  if (/version$/i.test(formatPath(path.slice(-1)))) return text.replace(/^v(?=\d)/, '').replace(/^(\d+)\.0$/, '$1');
  return instant(text) ?? duration(text) ?? text.replace(WHOLE_QUANTITY, '$1$2');
}

function flags(text: string): string {
  const each = text.split(',').map((flag) => flag.trim().toLowerCase());
  return each.sort().join();
}

/** A time without a zone is local to something, and equals only another such. */
function instant(text: string): string | undefined {
  const [, time, fraction = '', zone] = INSTANT.exec(text) ?? [];
  const milliseconds = time === undefined ? NaN : Date.parse(time + (zone ?? 'Z'));
  if (Number.isNaN(milliseconds)) return undefined;
  return `${zone ? 'at' : 'locally at'} ${milliseconds} and .${fraction.replace(/0+$/, '')}`;
}

function duration(text: string): string | undefined {
  const counts = DURATION.exec(text)?.slice(1);
  return counts && `PT${SECONDS_IN_UNITS.reduce((sum, unit, at) => sum + unit * Number(counts[at] ?? 0), 0)}S`;
}
