import { LineCounter } from 'yaml';
import type { Path } from '../json/path.js';
import { isList, isObject, member, type Json, type JsonObject } from '../json/value.js';
import { Flaw, type Contents, type Manifest, type Position, type Problem } from './manifest.js';
import { splitDocuments } from './split.js';
import { parseSyntax } from './syntax.js';
import { TreeBuilder, type Tree } from './tree.js';

type Found = Flaw | { readonly object: JsonObject; readonly tree: Tree; readonly isItem: boolean };

/** The objects that kubectl would find in YAML or JSON, with the items of a `List` in its place. */
export function parseManifests(file: string, source: string): Contents {
  // Joining files with cat leaves their byte-order marks at the start of lines.
  const text = source.replaceAll('\r\n', '\n').replace(/^\uFEFF+/gm, '');
  const positionOf = positionsIn(text);
  const builder = new TreeBuilder();
  const manifests: Manifest[] = [];
  const problems: Problem[] = [];
  let written = '';
  for (const { start, text: part } of splitDocuments(text)) {
    const document = part.replaceAll('\r', '\n');
    // A document of nothing but comments goes with the next.
    written += document.replace(/^---/, '');
    for (const found of readDocument(document, builder)) {
      if (found instanceof Flaw) {
        problems.push({ file, ...positionOf(start + found.offset), cause: found.message, next: found.next });
      } else {
        manifests.push({
          file,
          object: found.object,
          text: found.isItem ? undefined : written,
          locate: (path) => positionOf(start + offsetOf(found.tree, path)),
        });
      }
    }
    if (/^ *[^\s#]/m.test(document.replace(/^---/, ''))) written = '';
  }
  return { manifests, problems };
}

function readDocument(text: string, builder: TreeBuilder): Found[] {
  try {
    const root = parseSyntax(text);
    if (!root) return [];
    const { tree, flaws } = builder.build(root);
    return tree.value === null ? [] : [...flaws, ...objectsIn(tree)];
  } catch (error) {
    if (error instanceof Flaw) return [error];
    throw error;
  }
}

function objectsIn(tree: Tree): Found[] {
  const { value, offset } = tree;
  if (isList(value)) {
    const next = 'separate the objects with ---, or make them the items of {"apiVersion": "v1", "kind": "List"}';
    return [new Flaw(offset, 'kubectl takes no bare list', next)];
  }
  const itemKind = kindOfItems(value);
  if (itemKind === undefined) return [objectAt(tree)];

  const items = tree.children?.get('items');
  if (items && items.value !== null && !isList(items.value)) {
    return [new Flaw(items.offset, 'items must be a list', 'begin each item with "- "')];
  }
  // The API server leaves the type out of the items of a list of one kind.
  const implied = itemKind ? { apiVersion: member(value, 'apiVersion'), kind: itemKind } : {};
  return [...(items?.children?.values() ?? [])].map((item) =>
    kindOfItems(item.value) === undefined
      ? objectAt(item, implied)
      : new Flaw(item.offset, 'kubectl takes no List inside a List', 'move its items to the outer one'),
  );
}

/** Empty for a `List`, which holds any kinds, and nothing for an object that is no list. */
function kindOfItems(value: Json): string | undefined {
  const kind = member(value, 'kind');
  const holdsItems = typeof kind === 'string' && kind.endsWith('List') && member(value, 'items') !== undefined;
  return holdsItems ? kind.slice(0, -'List'.length) : undefined;
}

function objectAt(tree: Tree, implied?: JsonObject): Found {
  if (isObject(tree.value)) return { object: { ...implied, ...tree.value }, tree, isItem: implied !== undefined };
  return new Flaw(
    tree.offset,
    'this is not a Kubernetes object',
    'give it apiVersion, kind and metadata, or remove it',
  );
}

function offsetOf(tree: Tree, [step, ...rest]: Path): number {
  const child = step === undefined ? undefined : tree.children?.get(step);
  return child ? offsetOf(child, rest) : tree.offset;
}

function positionsIn(text: string): (offset: number) => Position {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/[\n\r]/g)) lines.addNewLine(index + 1);
  return (offset) => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };
}
