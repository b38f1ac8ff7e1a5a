/** Turns the resources and values in a draft into references and `valuesFrom`. */
import { formatPath, type Path, type Segment } from '../../json/path.js';
import { entries, type Json, type JsonObject } from '../../json/value.js';
import { API_VERSION } from '../../provider/api.js';
import { Draft, isPlain, nameIn } from './draft.js';
import type { KindName } from '../modules/kinds.js';
import { isSecret, isValue, partsOf, type Source, type Value } from '../modules/values.js';

export interface Wiring {
  readonly forProvider: JsonObject;
  readonly valuesFrom: readonly JsonObject[];
  /** What it sits in, or is attached to. */
  readonly refersTo: readonly Draft[];
  /** What it only takes values from. */
  readonly reads: readonly Draft[];
}

export function typeOfKind(kind: KindName): { readonly apiVersion: string; readonly kind: string } {
  const [service, name] = kind.split('/');
  return name ? { apiVersion: `${service}.${API_VERSION}`, kind: name } : { apiVersion: API_VERSION, kind };
}

export function wire(draft: Draft): Wiring {
  const refersTo: Draft[] = [];
  const values: { readonly path: Path; readonly value: Value }[] = [];

  function visit(node: unknown, path: Path): Json | undefined {
    if (node instanceof Draft) {
      refersTo.push(node);
      return path.at(-1) === 'resourceGroupNameRef' ? { name: node.place.objectName } : referenceTo(node);
    }
    if (isValue(node)) return void values.push({ path, value: node });
    // An element holds its place until its value comes.
    if (Array.isArray(node)) return node.map((element, at) => visit(element, [...path, stepTo(node, at)]) ?? '');
    if (!isPlain(node)) return node as Json | undefined;
    const members = Object.entries(node).map(([key, value]) => {
      const field = isValue(value) ? key.replace(/SecretRef$/, '') : key;
      return [key, visit(value, [...path, field])] as const;
    });
    return Object.fromEntries(entries(Object.fromEntries(members)));
  }

  const forProvider = visit(draft.forProvider, []) as JsonObject;
  // Secrets come last: the resource that writes one is then awaited first, where a missing Secret would be an error.
  const ordered = values.toSorted((a, b) => Number(isSecret(a.value)) - Number(isSecret(b.value)));
  const sources = values.flatMap(({ value }) => partsOf(value)).filter((part) => typeof part !== 'string');
  const targets = (list: readonly Source[]): Draft[] =>
    list.flatMap((each) => ('of' in each ? [each.of as Draft] : []));
  return {
    forProvider,
    valuesFrom: ordered.map(({ path, value }) => ({ path: formatPath(inBody(draft, path)), ...valueFrom(value) })),
    refersTo: [...refersTo, ...targets(sources.filter(({ awaited }) => awaited))],
    reads: targets(sources),
  };
}

function inBody({ kind }: Draft, path: Path): Path {
  if (kind !== 'ArmResource') return path;
  if (path[0] !== 'body')
    throw new Error(`${formatPath(path)} of an ArmResource cannot take a value; use its Ref field`);
  return path.slice(1);
}

/** By name where that is unambiguous, so that a path outlives the elements before it. */
function stepTo(list: readonly unknown[], at: number): Segment {
  const value = nameIn(list[at]);
  const isUnique = list.filter((other) => nameIn(other)?.toLowerCase() === value?.toLowerCase()).length === 1;
  return value !== undefined && isUnique ? { key: 'name', value } : at;
}

function referenceTo({ kind, place }: Draft): JsonObject {
  return { ...typeOfKind(kind), name: place.objectName };
}

function valueFrom(value: Value): JsonObject {
  const parts = partsOf(value);
  const [only] = parts;
  if (parts.length === 1 && typeof only === 'object' && !only.awaited) return sourceOf(only);

  const sources = new Map<string, JsonObject>();
  const template = parts.map((part, at) => {
    if (typeof part === 'string') {
      if (part.endsWith('$') && at < parts.length - 1) throw new Error('a template cannot have $ just before a value');
      return part.replaceAll('${', () => '$${');
    }
    const word =
      (part.awaited ? 'after' : 'of' in part ? part.path : part.secret.key).match(/[A-Za-z\d]+/g)?.at(-1) ?? 'value';
    const name = sources.has(word) ? `${word}_${at}` : word;
    sources.set(name, sourceOf(part));
    // The provider waits for every one of the values, whether or not the template uses it.
    return part.awaited ? '' : `\${${name}}`;
  });
  return { template: template.join(''), values: Object.fromEntries(sources) };
}

function sourceOf({ encode, ...source }: Source): JsonObject {
  const from =
    'of' in source
      ? { resourceRef: referenceTo(source.of as Draft), fieldPath: `status.atProvider.${source.path}` }
      : { secretKeyRef: { ...source.secret } };
  return { ...from, ...(encode && { encode }) };
}
