/** Writes an edited Composition with the comments and the layout of what has not changed. */
import { isMap, isNode, isSeq, parseDocument, visit, type Node } from 'yaml';
import { entries, isList, isObject, member, sameJson, type Json, type JsonObject } from '../../../json/value.js';
import { toDocument, toYaml } from '../../../json/yaml.js';
import type { Manifest } from '../../../manifests/manifest.js';
import { successorKey } from './entries.js';

/** Nothing where the text cannot be edited in place, since a part of it that changes may be used elsewhere. */
export function editedText({ text, object }: Manifest, edited: JsonObject): string | undefined {
  if (text === undefined) return undefined;
  const document = parseDocument(text, { version: '1.1' });
  let hasAlias = false;
  visit(document, { Alias: () => void (hasAlias = true) });
  if (hasAlias || document.errors.length > 0) return undefined;
  revise(document.contents, object, edited);
  return toYaml(document, { directives: false, flowCollectionPadding: true });
}

function revise(node: unknown, before: Json | undefined, after: Json): unknown {
  if (sameJson(before, after)) return node;
  if (isMap(node) && isObject(before) && isObject(after)) {
    for (const key of Object.keys(before)) if (after[key] === undefined) node.delete(key);
    for (const [key, value] of entries(after)) node.set(key, revise(node.get(key, true), member(before, key), value));
    const order = Object.keys(after);
    node.items.sort((a, b) => order.indexOf(String(a.key)) - order.indexOf(String(b.key)));
    return node;
  }
  if (isSeq(node) && isList(before) && isList(after)) {
    const unused = new Set(before.keys());
    node.items = after.map((element) => {
      const index = [...unused].find((each) => isCounterpart(before[each], element)) ?? -1;
      unused.delete(index);
      return revise(node.items[index], before[index], element);
    });
    return node;
  }
  const { comment, commentBefore } = isNode(node) ? node : {};
  return Object.assign(toDocument(after).contents as Node, { comment, commentBefore });
}

/** Steps and entries go by their names, and patches by their sources. */
function isCounterpart(before: Json | undefined, after: Json): boolean {
  const nameOf = (element: Json | undefined): Json | undefined =>
    ['step', 'name', 'fromFieldPath'].map((key) => member(element, key)).find(Boolean);
  const name = nameOf(before);
  return (
    sameJson(before, after) ||
    (typeof name === 'string' && [name, successorKey(name)].includes(nameOf(after) as string))
  );
}
