/** Changes what a document says, and no more of its text than that takes. */
import { isMap, isScalar, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import { canonical, entries, isList, isObject, member, sameJson } from '../../json/value.js';
import type { Json, JsonObject } from '../../json/value.js';
import { parseManifests } from '../../manifests/parse.js';
import { scalarValue } from '../../manifests/scalars.js';
import { splitDocuments, type Part } from '../../manifests/split.js';
import { parseSyntax } from '../../manifests/syntax.js';
import type { Collection } from './layout.js';
import { keyOf } from './lists.js';
import { lineEndingOf, type Source } from './source.js';
import { insert, remove, replace, type Content, type Splice } from './splice.js';

type Text = Pick<Source, 'file' | 'text'>;

/** What the reader of manifests passes over. */
const IGNORED = /\r(?=\n)|^\uFEFF/gm;
const MAX_STEPS = 5000;

/**
 * The text of a file in which the object `from` has become `to`. It mends one difference at a time and reads the result
 * again as kubectl would, so it cannot return a text that says anything else, and an alias of what it changed is mended too.
 */
export function rewrite({ file, text: original }: Text, from: JsonObject, to: JsonObject): string {
  const index = indexOf({ file, text: original }, from);
  let text = original;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const part = partsOf(text)[index] as Part;
    const now = objectIn(part);
    if (sameJson(now, to)) return text;
    const root = now && parseSyntax(part.text);
    const splice = now && isMap(root) && inMap(part.text, root, now, to);
    if (!splice) break;
    text = apply(text, { ...splice, from: part.start + splice.from, to: part.start + splice.to });
  }
  throw new Error(
    `cannot edit ${file} safely; write out the anchors (&), aliases (*) and merges (<<) of the part that changes`,
  );
}

/** The text of the document that holds `object`, and that of the file without it. */
export function cutOut(source: Text, object: JsonObject): { readonly document: string; readonly rest: string } {
  const { start, text } = partsOf(source.text)[indexOf(source, object)] as Part;
  return { document: text, rest: apply(source.text, { from: start, to: start + text.length, text: '' }) };
}

function indexOf({ file, text }: Text, object: JsonObject): number {
  const index = partsOf(text).findIndex((part) => sameJson(objectIn(part), object) && !isListed(part));
  if (index < 0) throw new Error(`cannot edit an item of the List in ${file}; make it a document of its own`);
  return index;
}

function isListed({ text }: Part): boolean {
  const root = parseSyntax(text);
  return isMap(root) && root.has('items');
}

function partsOf(text: string): Part[] {
  return splitDocuments(text.replace(IGNORED, '').replaceAll('\r', '\n'));
}

function objectIn({ text }: Part): JsonObject | undefined {
  const { manifests, problems } = parseManifests('', text);
  return problems.length === 0 ? manifests[0]?.object : undefined;
}

/** The splice's offsets do not count what is ignored. */
function apply(text: string, splice: Splice): string {
  const ignored = [...text.matchAll(IGNORED)];
  const real = (offset: number): number => ignored.reduce((at, { index }) => (index < at ? at + 1 : at), offset);
  return (
    text.slice(0, real(splice.from)) + splice.text.replaceAll('\n', lineEndingOf(text)) + text.slice(real(splice.to))
  );
}

/** New members come first, so that the map is never empty on the way. */
function inMap(text: string, map: YAMLMap.Parsed, now: JsonObject, wanted: JsonObject): Splice | undefined {
  const written = map.items.map(({ key }) => (isScalar(key) ? String(scalarValue(key)) : undefined));
  const isLeft = (key: string | undefined, value: Json): boolean =>
    key !== undefined && member(wanted, key) === undefined && sameJson(member(now, key), value);
  let after = -1;
  for (const [key, value] of entries(wanted)) {
    const index = written.indexOf(key);
    const had = member(now, key);
    if (!sameJson(had, value)) {
      const renamed = index < 0 && isObject(value) && map.items[written.findIndex((old) => isLeft(old, value))];
      if (renamed) return rekey(text, renamed.key, key);
      if (index < 0) return insert(text, map, Math.max(after, written.lastIndexOf('<<')) + 1, { key, value });
      // A later merge overrides it, so it has to move behind that.
      if (index < written.lastIndexOf('<<')) return remove(text, map, index);
      return inItem(text, map, index, map.items[index]?.value ?? null, had, { key, value });
    }
    if (index >= 0) after = index;
  }
  const extra = written.findIndex((key) => key !== undefined && key !== '<<' && member(wanted, key) === undefined);
  return extra < 0 ? undefined : remove(text, map, extra);
}

/** What stands under the key stays as it is written. */
function rekey(text: string, { range: [from, to] }: ParsedNode, key: string): Splice {
  const isPlain =
    /^\w/.test(text.slice(from, to)) &&
    /^[a-z][\w-]*$/.test(key) &&
    objectIn({ start: 0, text: `key: ${key}` })?.key === key;
  return { from, to, text: isPlain ? key : JSON.stringify(key) };
}

function inList(text: string, list: YAMLSeq.Parsed, now: readonly Json[], wanted: readonly Json[]): Splice | undefined {
  const key = keyOf(now, wanted);
  const identity = (element: Json): string => canonical(key ? member(element, key) : element);
  const index = [...wanted, undefined].findIndex((element, at) => !sameJson(element, now[at]));
  const [had, value] = [now[index], wanted[index]];
  if (value === undefined) return remove(text, list, index);
  if (had === undefined) return insert(text, list, index, { value });

  const comesIn = (others: readonly Json[], element: Json): boolean =>
    others.slice(index).some((other) => identity(other) === identity(element));
  const [stays, isNew] = [comesIn(wanted, had), !comesIn(now, value)];
  if (identity(had) === identity(value) || (!key && !stays && isNew)) {
    return inItem(text, list, index, list.items[index] ?? null, had, { value });
  }
  return stays || now.length === 1 ? insert(text, list, index, { value }) : remove(text, list, index);
}

function inItem(
  text: string,
  parent: Collection,
  index: number,
  node: ParsedNode | null,
  now: Json | undefined,
  content: Content,
): Splice | undefined {
  const { value } = content;
  if (isMap(node) && node.items.length > 0 && isObject(now) && isObject(value) && entries(value).length > 0) {
    return inMap(text, node, now, value) ?? replace(text, parent, index, content);
  }
  if (isSeq(node) && node.items.length > 0 && isList(now) && isList(value) && value.length > 0) {
    return inList(text, node, now, value);
  }
  return replace(text, parent, index, content);
}
