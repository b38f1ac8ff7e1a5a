/** What an update tries next, once Azure has refused one or left its change undone. */
import { fieldAt, schemaOf } from '../../../azure/catalog/facts.js';
import { isShared } from '../../../azure/drift/drift.js';
import { carriedOver } from '../../../azure/drift/update/bodies.js';
import type { Sending } from '../../../azure/drift/update/ways.js';
import type { ArmError } from '../../../azure/http/errors/errors.js';
import { EVERY, formatPath, type Path } from '../../../json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../../json/value.js';
import { covers, expand, getAt } from '../../../json/access.js';
import type { Wanted } from '../wanted.js';
import { failureOf, type State, type Tried, type Write } from './state.js';

/** Azure's ways of saying that no request can set a field, which is then nobody's setting. */
const NOT_WRITABLE =
  /read.?only|immutable|not (writable|settable)|(cannot|can't|must not|should not|may not) be (set|specified|sent|provided|included|modified|updated|changed)|not allowed in|must be (null|omitted|empty)|(unknown|unrecognized|unexpected) (field|property|member)|could not find member/i;
/** What stands beyond one of these is a reason or a remark, and the fields that it names may well be settings. */
const END_OF_CLAUSE = /[.;]\s|\s(?:when|while|because|since|so|if|unless|until|once|after|with|without)\s/i;
const MOST_LEFT_OUT = 10;

export function triedBy({ tried }: State, attempt: string | undefined): Tried {
  return tried && tried.attempt === attempt ? tried : { attempt: attempt ?? '', ways: [], without: [] };
}

/** The narrowest way that has not been tried, and whether another is left after it. Once all have been, they take turns. */
export function chooseWay(state: State, wanted: Wanted, ways: readonly Sending[]): [Sending, hasNext: boolean] {
  const tried = triedBy(state, wanted.attempt).ways;
  const [untried, ...rest] = ways.filter(({ way }) => !tried.includes(way));
  const usual = ways.filter(({ way }) => way !== 'undeclaredPatch');
  return [untried ?? (usual[(failureOf(state)?.count ?? 0) % usual.length] as Sending), rest.length > 0];
}

export function withWayTried<S extends State>(state: S, { attempt, way = 'put' }: Write): S {
  const tried = triedBy(state, attempt);
  return { ...state, tried: { ...tried, ways: [...new Set([...tried.ways, way])] } };
}

/** The state from which another request follows soon, if the refusal gives reason to try one. */
export function afterRefusal<S extends State>(
  state: S,
  write: Write,
  error: ArmError,
  wanted: Wanted | undefined,
  body: JsonObject | undefined,
): S | undefined {
  if (!wanted || write.verb !== 'update') return undefined;
  const tried = triedBy(state, write.attempt);
  const blamed = body && error.class === 'terminal' ? blamedPaths(wanted, body, error) : [];
  const without = [...new Set([...tried.without, ...blamed.map(formatPath)])];
  if (without.length > tried.without.length && without.length <= MOST_LEFT_OUT) {
    return { ...state, tried: { ...tried, without } };
  }
  return write.way !== undefined && write.fallback && refusesTheWay(error) ? withWayTried(state, write) : undefined;
}

/** A role may allow a PUT and not the Tags API, and a service may lack a route that its schema promises. A policy judges all ways alike. */
export function refusesTheWay(error: ArmError): boolean {
  const isAboutTheRoute = [403, 404, 405, 501].includes(error.status ?? 0);
  return (error.class === 'terminal' || isAboutTheRoute) && !error.codes.includes('RequestDisallowedByPolicy');
}

/** What the error names of the values that were only carried over, as far as leaving them out drops nobody's setting. */
function blamedPaths(wanted: Wanted, body: JsonObject, { message, targets }: ArmError): Path[] {
  const clauses = message.split(END_OF_CLAUSE).filter((clause) => NOT_WRITABLE.test(clause));
  const isNamed = namedIn([message, ...targets]);
  const isNotWritable = namedIn(clauses.length > 0 ? [...clauses, ...targets] : []);
  const isNoSetting = (path: Path): boolean =>
    isNotWritable(path) || expand(body, path).every((each) => isEmpty(getAt(body, each)));
  const mayGo = (path: Path): boolean =>
    path.length > 1 && path[0] !== 'tags' && !isShared(wanted, path) && !fieldAt(schemaOf(wanted), path)?.required;

  const carried = carriedOver(body, wanted.desired).flatMap((path) => pathsWithin(getAt(body, path), path));
  const named = carried.filter((path) => isNamed(path) && mayGo(path));
  // A message that spells out `a.b.c` names all three, and blames only the last.
  const innermost = named.filter((path) => !named.some((other) => other.length > path.length && covers(path, other)));
  return innermost.filter(isNoSetting);
}

function namedIn(texts: readonly string[]): (path: Path) => boolean {
  const words = new Set(texts.flatMap((text) => text.toLowerCase().match(/[a-z]\w*/g) ?? []));
  return (path) => words.has(String(path.at(-1) as string).toLowerCase());
}

function pathsWithin(value: Json | undefined, path: Path): Path[] {
  if (isList(value)) return [path, ...value.flatMap((item) => pathsWithin(item, [...path, EVERY]).slice(1))];
  return [path, ...entries(isObject(value) ? value : {}).flatMap(([key, item]) => pathsWithin(item, [...path, key]))];
}

function isEmpty(value: Json | undefined): boolean {
  return ['""', '[]', '{}'].includes(JSON.stringify(value));
}
