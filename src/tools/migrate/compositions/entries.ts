/** Translates the entries of one composite. The pipeline step and a rewritten Composition both get theirs from here. */
import { catalogInUse } from '../../../azure/catalog/catalog.js';
import { expand, getAt, removeAll, setAt, textIn } from '../../../json/access.js';
import { EVERY, parsePath, type Path } from '../../../json/path.js';
import { digest, isList, type Json, type JsonObject } from '../../../json/value.js';
import { upjetKindOf } from '../../../manifests/upjet.js';
import type { Finding } from '../../../manifests/validate/finding.js';
import { typeOf } from '../../../provider/api.js';
import { armResourceInputs, inputsOf } from '../../../provider/kinds/inputs.js';
import { EXTERNAL_NAME } from '../../../runtime/wire.js';
import { SPEC_DEFAULTS } from '../../stack/member.js';
import { kindNameOf, reasonToStay } from '../identity.js';
import { slugOf } from '../manifests/placement.js';
import { translateAll, type Translated } from '../manifests/translate.js';
import { CONNECTION, connectionSecretOf, inputSecretsOf } from '../secrets.js';

interface Successor {
  /** The name of upjet's entry that it comes from. */
  readonly from: string;
  readonly object: JsonObject;
}

export interface Entries {
  /** By the name of their own entries. */
  readonly successors: ReadonlyMap<string, Successor>;
  /** For the name of each part, that of its holder. */
  readonly holders: ReadonlyMap<string, string>;
  readonly refusals: readonly (Finding & { readonly entry: string })[];
}

export interface Namespaces {
  /** That of the successors of cluster-scoped objects. */
  readonly own: string | undefined;
  /** Where such a successor looks for what is not of its composite. */
  readonly others: string | undefined;
}

/** On an object that a sibling selects, since Crossplane may be the one to name it. */
const ENTRY_LABEL = 'armature.crossplane.io/entry';

/**
 * Crossplane loses track of an object whose entry passes to another kind, so a successor has an entry of its own.
 * Clusters store these names.
 */
export function successorKey(entry: string): string {
  return `${entry}-armature`;
}

/** An object reaches only the Secrets of its namespace, and siblings select each other within one. */
export function namespaceFor(objects: Iterable<JsonObject>): string | undefined {
  const all = [...objects];
  const secrets = [...all.flatMap((each) => connectionSecretOf(each) ?? []), ...all.flatMap(inputSecretsOf)];
  return secrets.find(({ namespace }) => namespace !== '')?.namespace;
}

/** Every object of `entries` has a name. */
export function translateEntries(entries: ReadonlyMap<string, JsonObject>, namespaces: Namespaces): Entries {
  const refusals: Entries['refusals'][number][] = [];
  const given = [...entries].filter(([entry, object]) => {
    const refusal = refusalOf(object, namespaces);
    if (refusal) refusals.push({ entry, ...refusal });
    return !refusal;
  });
  const objects = given.map(([, object]) => object);
  const { manifests, folded, findings } = translateAll(objects, namespaces.own);
  const entryAt = (index: number): string => given[index]?.[0] ?? '';
  for (const { index, severity, ...finding } of findings) {
    if (severity === 'error') refusals.push({ entry: entryAt(index), ...finding });
  }

  const keyed = withOwnSecrets(manifests, objects).map((each, position) => ({
    ...each,
    key: keyOf(manifests, position, entryAt(each.index)),
  }));
  const linked = keyed.map((each) => {
    const others = upjetKindOf(objects[each.index] ?? {})?.isNamespaced ? undefined : namespaces.others;
    return { ...each, ...withPointers(each, keyed, others) };
  });
  const selected = new Set(linked.flatMap((each) => each.selected));
  const successors = linked.map(({ key, index, role, object }): [string, Successor] => {
    const labelled = selected.has(key) ? setAt(object, ['metadata', 'labels', ENTRY_LABEL], labelOf(key)) : object;
    return [key, { from: entryAt(index), object: object.apiVersion === 'v1' ? object : asComposed(labelled, role) }];
  });
  const holders = new Map([...folded].map(([part, holder]) => [entryAt(part), entryAt(holder)]));
  return { successors: new Map(successors), holders, refusals };
}

type Keyed = Translated & { readonly key: string };

function asComposed(translated: JsonObject, role: Translated['role']): JsonObject {
  // The defaults are spelt out, since a patch may set a part of one.
  const { forProvider, ...rest } = translated.spec as JsonObject;
  const object = { ...translated, spec: { forProvider, ...SPEC_DEFAULTS, ...rest } };
  // Two composites may each observe one resource, so Crossplane names what is added.
  if (role === 'added') return removeAll(object, [['metadata', 'name']]);
  return getAt(object, CONNECTION) ? setAt(object, ['spec', 'arm', 'connectionKeys'], 'Upjet') : object;
}

/** An added observer's Secret would have the same name in every composite, so it gains that of upjet's object. */
function withOwnSecrets(manifests: readonly Translated[], olds: readonly JsonObject[]): Translated[] {
  const renamings = manifests.flatMap(({ index, role, object }) => {
    const { name } = (role === 'added' ? connectionSecretOf(object) : undefined) ?? {};
    return name ? [[`"${name}"`, `"${textIn(olds[index], 'metadata', 'name')}-${name}"`] as const] : [];
  });
  return manifests.map((each) => {
    const text = renamings.reduce(
      (json, [before, after]) => json.replaceAll(before, after),
      JSON.stringify(each.object),
    );
    return { ...each, object: JSON.parse(text) as JsonObject };
  });
}

/** Selects the siblings whose names are not known, and looks in `others` for the kinds that are not in the composite. */
function withPointers(
  from: Keyed,
  all: readonly Keyed[],
  others: string | undefined,
): { object: JsonObject; selected: string[] } {
  let { object } = from;
  const selected: string[] = [];
  for (const { path, kind } of pointersIn(object)) {
    const { name, ...pointer } = getAt(object, path) as JsonObject;
    const siblings = all.filter((each) => kindOf(each.object) === kind);
    const named = siblings.find((each) => textIn(each.object, 'metadata', 'name') === name);
    const field = path.at(-1);
    if (named && typeof field === 'string' && (from.role === 'added' || named.role === 'added')) {
      const selector = { ...pointer, matchControllerRef: true, matchLabels: { [ENTRY_LABEL]: labelOf(named.key) } };
      object = setAt(removeAll(object, [path]), [...path.slice(0, -1), field.replace(/Ref$/, 'Selector')], selector);
      selected.push(named.key);
    } else if (others !== undefined && siblings.every(({ role }) => role === 'added')) {
      object = setAt(object, [...path, 'namespace'], others);
    }
  }
  return { object, selected };
}

function refusalOf(object: JsonObject, { own }: Namespaces): Finding | undefined {
  const reason = reasonToStay(object);
  const name = kindNameOf(object);
  if (reason !== undefined) return { path: ['kind'], cause: `${name} cannot move: ${reason}`, next: toKeep(name) };
  if (upjetKindOf(object)?.isNamespaced) return undefined;
  if (own === undefined)
    return { path: [], cause: 'its successor needs a namespace', next: 'give one, with --namespace' };
  const { namespace } = connectionSecretOf(object) ?? {};
  if (!namespace || namespace === own) return undefined;
  const cause = `this is not in ${own}, where the composite's other objects go`;
  return { path: CONNECTION, cause, next: 'write all of its connection Secrets to one namespace' };
}

export function toKeep(kind: string): string {
  return `to move the rest, leave it with upjet: --keep ${kind}`;
}

/** A child goes by its name in Azure. What comes before the main object of its entry only observes, and goes by position. */
function keyOf(manifests: readonly Translated[], position: number, entry: string): string {
  const { index, role, object } = manifests[position] as Translated;
  if (role === 'main') return successorKey(entry);
  const isObserver = position < manifests.findIndex((each) => each.index === index && each.role === 'main');
  const first = manifests.findIndex((each) => each.index === index);
  const name = isObserver
    ? `observer-${position - first + 1}`
    : textIn(object, 'metadata', 'annotations', EXTERNAL_NAME);
  return [successorKey(entry), textIn(object, 'kind').toLowerCase(), ...(name ? [slugOf(name)] : [])].join('-');
}

function labelOf(key: string): string {
  return /^[a-z\d][\w.-]{0,61}[a-z\d]$/i.test(key) ? key : slugOf(digest(key));
}

function kindOf(object: Json | undefined): string {
  return `${textIn(object, 'apiVersion')} ${textIn(object, 'kind')}`;
}

/** Each reference and selector of one of our objects, with the kind of its target. */
function pointersIn(object: JsonObject): { path: Path; kind: string }[] {
  const catalog = catalogInUse();
  const summary = catalog.kinds.find(
    (each) => each.kind === object.kind && typeOf(each).apiVersion === object.apiVersion,
  );
  const { references = [] } = summary ? inputsOf(catalog.descriptor(summary), catalog) : armResourceInputs(catalog);
  const inFields = references.flatMap(({ path, suffixes = ['Ref', 'Selector'], targets: [implied] }) =>
    suffixes.map((suffix) => ({ pattern: ['spec', 'forProvider', ...parsePath(path + suffix)], implied })),
  );
  const sources: Path[] = [[EVERY], [EVERY, 'values', EVERY]];
  const inValues = sources.flatMap((source) =>
    ['resourceRef', 'resourceSelector'].map((key) => ({
      pattern: ['spec', 'valuesFrom', ...source, key],
      implied: undefined,
    })),
  );
  return [...inFields, ...inValues].flatMap(({ pattern, implied }) =>
    expand(object, pattern)
      .flatMap((path) => {
        const value = getAt(object, path);
        return isList(value) ? value.map((_, index) => [...path, index]) : [path];
      })
      .map((path) => ({ path, kind: kindOf(getAt(object, [...path, 'kind']) ? getAt(object, path) : { ...implied }) })),
  );
}
