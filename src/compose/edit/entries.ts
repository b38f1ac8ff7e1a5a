/** What each command does to an App. Pure: each gives the App as it should be. */
import { quoted } from '../../identifiers/names.js';
import { getAt, membersIn, removeAll, replaceAt, setAt, textIn } from '../../json/access.js';
import { EVERY, formatPath, type Path } from '../../json/path.js';
import { listSome } from '../../json/text.js';
import { entries, isList, isObject, member, type Json, type JsonObject } from '../../json/value.js';
import { closest, didYouMean } from '../../manifests/validate/suggest.js';
import { ENTRY_NAME, HOST_FIELDS } from '../document.js';
import { parseEntry } from '../app/entry.js';
import { environmentsOf, inEnvironment } from '../app/environments.js';
import { FIRST_SETTINGS } from '../built-in/index.js';
import { entryPath, InvalidApp, orInvalid } from '../errors.js';
import type { Module, Modules } from '../modules/module.js';
import { parseApp } from '../app/parse.js';
import { withSettings } from './settings.js';

export interface Edit {
  readonly app: JsonObject;
  /** What was decided on the user's behalf. */
  readonly notes: readonly string[];
  /** A step on the way there, by which the file keeps more of its text. */
  readonly via?: JsonObject;
  readonly renamed?: readonly [from: string, to: string];
}

export interface Choice {
  readonly name: string;
  readonly type: string;
  /** Each is `field=value`. */
  readonly settings: readonly string[];
  /** The level for the hosts that use it. */
  readonly access?: string | undefined;
}

export interface Addition extends Choice {
  /** The default is `defaultUsers`. */
  readonly usedBy?: readonly string[] | undefined;
}

export function addEntry(app: JsonObject, { name, type, settings, ...users }: Addition, modules: Modules): Edit {
  const module = moduleOf(type, modules);
  checkNewName(app, name, type, modules);
  const usedBy = [...new Set(users.usedBy ?? defaultUsers(app, module, modules))];
  const added = setAt(app, entryPath(name), newEntry({ type }, settings, module));
  for (const host of usedBy) entryOf(app, host);
  const wired = usedBy.reduce((rest, host) => withUse(rest, host, name), added);

  const isIdle = module.connect && !module.configure && usersOf(wired, name).length === 0;
  const notes = [
    ...(users.usedBy ? [] : usedBy.map((host) => `${host} uses it, being the only host. --unused prevents that.`)),
    ...(isIdle ? [`No host uses it. To have one do so: armature link HOST ${name}`] : []),
  ];
  return { app: withAccess(wired, name, users.access), notes };
}

/** The entry keeps its name, so its users keep `{NAME}_URL`, and keeps each field that the new type accepts. */
export function swapEntry(app: JsonObject, { name, type, settings, access }: Choice, modules: Modules): Edit {
  const module = moduleOf(type, modules);
  const entry = entryOf(app, name);
  if (entry.type === type) throw new Error(`${name} is a ${type} already; to change its inputs, edit the file`);

  // These speak of the old resource, whatever the new type accepts. Another server's password must not become a new one's.
  const described = (entry.existing ? modules.get(entry.type as string)?.existing?.inputs : undefined) ?? [];
  const outdated = ['existing', 'adopt', 'deleteData', ...described].map((field) => [field]);
  const carried = { ...removeAll(entry, outdated), type };
  const existing = member(withSettings({}, settings, module), 'existing');
  const trial = setAt(app, entryPath(name), { ...carried, existing });
  const kept = removeAll(carried, refusedFields(trial, name, modules));
  const swapped = environmentsOf(app).reduce(
    (rest, environment) => {
      const below = (fields: readonly Path[]): Path[] =>
        fields.map((field) => [...settingsPath(environment, name), ...field]);
      const current = removeAll(rest, below(outdated));
      return removeAll(current, below(refusedFields(inEnvironment(current, environment), name, modules)));
    },
    setAt(app, entryPath(name), newEntry(kept, settings, module)),
  );

  const users = usersOf(app, name);
  const rewired = !module.connect ? unwire(swapped, name) : module.access ? swapped : withoutAccess(swapped, name);
  // A host that could only read by the old type's default must not write by the new one's.
  const isWidened =
    modules.get(entry.type as string)?.access?.[0] === 'read' && (module.access?.[0] ?? 'read') !== 'read';
  const readers = isWidened ? users.filter((host) => !has(app, [host, 'access', name])) : [];
  const levelled = readers.reduce((rest, host) => setAt(rest, entryPath(host, 'access', name), 'read'), rewired);
  const result = withAccess(levelled, name, access);
  const fields = [
    ...Object.keys(entry).map((field) => [name, field]),
    ...users.map((host) => [host, 'access', name]),
  ].filter((path) => has(app, path) && !has(result, path));
  const elsewhere = environmentsOf(app).flatMap((environment) =>
    membersIn(app, ...settingsPath(environment, name))
      .filter(([field]) => getAt(result, [...settingsPath(environment, name), field]) === undefined)
      .map(([field]) => `${name}.${field} in ${environment}`),
  );
  const dropped = [...fields.map(formatPath), ...elsewhere];
  const notes = dropped.length > 0 ? [`Dropped, as not applying to ${type}: ${dropped.join(', ')}.`] : [];
  return { app: result, notes };
}

export function removeEntry(app: JsonObject, name: string): Edit {
  entryOf(app, name);
  const settings = environmentsOf(app).map((environment) => settingsPath(environment, name));
  return { app: removeAll(unwire(app, name), [entryPath(name), ...settings]), notes: [] };
}

/** The entry keeps its resources, which stay named after its first name. */
export function renameEntry(app: JsonObject, name: string, newName: string, modules: Modules): Edit {
  const entry = entryOf(app, name);
  checkNewName(app, newName, textIn(entry, 'type'), modules);
  const now = <T>(each: T): T | string => (each === name ? newName : each);
  const rekeyed = (map: Json): Json =>
    isObject(map) ? Object.fromEntries(entries(map).map(([key, value]) => [now(key), value])) : map;
  const maps: Path[] = [
    ['spec', 'resources'],
    ['spec', 'environments', EVERY, 'resources'],
  ];
  const via = maps.reduce((rest, path) => replaceAt(rest, path, rekeyed), app);

  const used = replaceAt(via, ['spec', 'resources', EVERY, 'uses', EVERY], now);
  const rewired = replaceAt(used, ['spec', 'resources', EVERY, 'access'], rekeyed);
  const [path, original] = [entryPath(newName, 'originalName'), entry.originalName ?? name];
  const result = original === newName ? removeAll(rewired, [path]) : setAt(rewired, path, original);
  return { app: result, via, renamed: [name, newName], notes: [] };
}

export function linkEntry(app: JsonObject, host: string, name: string, access: string | undefined): Edit {
  for (const each of [host, name]) entryOf(app, each);
  const linked = withUse(app, host, name);
  return { app: access === undefined ? linked : setAt(linked, entryPath(host, 'access', name), access), notes: [] };
}

export function unlinkEntry(app: JsonObject, host: string, name: string): Edit {
  entryOf(app, host);
  if (!usersOf(app, name).includes(host))
    throw new Error(`${host} does not use ${quoted(name)}; check its uses in the file`);
  return { app: unwire(app, name, host), notes: [] };
}

/** A backing service goes to the only host. Among several, a guess would hand out access. */
export function defaultUsers(app: JsonObject, module: Module, modules: Modules): string[] {
  const hosts = hostsOf(app, modules);
  return module.connect && !module.configure && hosts.length === 1 ? hosts : [];
}

export function hostsOf(app: JsonObject, modules: Modules): string[] {
  const isHost = (entry: Json): boolean => modules.get(textIn(entry, 'type'))?.configure !== undefined;
  return namesIn(app, (entry) => !member(entry, 'existing') && isHost(entry));
}

export function namesIn(app: JsonObject, wanted: (entry: Json) => boolean = () => true): string[] {
  const resources = getAt(app, ['spec', 'resources']);
  return entries(isObject(resources) ? resources : {}).flatMap(([name, entry]) => (wanted(entry) ? [name] : []));
}

export function moduleOf(type: string, modules: Modules): Module {
  const module = modules.get(type);
  if (!module) throw problemWith('entry', type, modules);
  return module;
}

export function checkNewName(app: JsonObject, name: string, type: string, modules: Modules): void {
  if (!ENTRY_NAME.test(name)) throw problemWith(name, type, modules);
  if (has(app, [name])) throw new Error(`the App has an entry ${name} already; choose another name, or swap that one`);
}

function newEntry(fields: JsonObject, settings: readonly string[], module: Module): JsonObject {
  const entry = withSettings(fields, settings, module);
  return entry.existing || entry.adopt ? entry : { ...entry, ...FIRST_SETTINGS.get(module), ...entry };
}

function entryOf(app: JsonObject, name: string): JsonObject {
  const entry = getAt(app, entryPath(name));
  if (entry !== undefined) return isObject(entry) ? entry : {};
  const names = namesIn(app);
  const next = didYouMean(closest(name, names)) ?? (names.length > 0 ? `name one of ${listSome(names)}` : 'add one');
  throw new Error(`the App has no entry ${quoted(name)}; ${next}`);
}

/** In the words of `validate`. */
function problemWith(name: string, type: string, modules: Modules): Error {
  const [finding] = parseEntry(name, { type }, modules).findings;
  return new Error(`${finding?.cause}; ${finding?.next}`);
}

function refusedFields(app: JsonObject, name: string, modules: Modules): Path[] {
  const parsed = orInvalid(() => parseApp(app, modules));
  const own = (parsed instanceof InvalidApp ? parsed.findings : []).filter(
    ({ path }) => path.length > 3 && path[2] === name,
  );
  // What a host says of others is as right or wrong as before, and a slip in it must not cost the whole list.
  return own.filter(({ path }) => path.length === 4 || !isWiring(path[3])).map(({ path }) => path.slice(3, 4));
}

const isWiring = (field: unknown): boolean => typeof field === 'string' && Object.hasOwn(HOST_FIELDS, field);
const has = (app: JsonObject, path: Path): boolean => getAt(app, ['spec', 'resources', ...path]) !== undefined;

function usersOf(app: JsonObject, name: string): string[] {
  return namesIn(app, (entry) => [member(entry, 'uses')].flat().includes(name));
}

function settingsPath(environment: string, name: string): string[] {
  return ['spec', 'environments', environment, 'resources', name];
}

function withUse(app: JsonObject, host: string, name: string): JsonObject {
  const uses = getAt(app, entryPath(host, 'uses')) ?? [];
  return !isList(uses) || uses.includes(name) ? app : setAt(app, entryPath(host, 'uses'), [...uses, name]);
}

function withAccess(app: JsonObject, name: string, level: string | undefined): JsonObject {
  if (level === undefined) return app;
  const users = usersOf(app, name);
  if (users.length === 0) throw new Error(`no host uses ${name}, so --access has no effect; leave it out`);
  return users.reduce((rest, host) => setAt(rest, entryPath(host, 'access', name), level), app);
}

function withoutAccess(app: JsonObject, name: string, only?: string): JsonObject {
  const hosts = (only ? [only] : namesIn(app)).filter((host) => has(app, [host, 'access', name]));
  return hosts.reduce((rest, host) => {
    const isLast = Object.keys(getAt(app, entryPath(host, 'access')) as JsonObject).length === 1;
    return removeAll(rest, [isLast ? entryPath(host, 'access') : entryPath(host, 'access', name)]);
  }, app);
}

/** From one host, or else from all. */
function unwire(app: JsonObject, name: string, only?: string): JsonObject {
  const unlevelled = withoutAccess(app, name, only);
  return (only ? [only] : usersOf(app, name)).reduce((rest, host) => {
    const path = entryPath(host, 'uses');
    const others = [getAt(app, path) as Json].flat().filter((each) => each !== name);
    return others.length > 0 ? setAt(rest, path, others) : removeAll(rest, [path]);
  }, unlevelled);
}
