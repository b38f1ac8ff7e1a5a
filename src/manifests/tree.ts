import { isAlias, isMap, isScalar, type Alias, type ParsedNode, type YAMLMap } from 'yaml';
import type { Segment } from '../json/path.js';
import { isList, isObject, type Json } from '../json/value.js';
import { Flaw, MAX_ALIASED, MAX_DEPTH, MIB, tooDeep } from './manifest.js';
import { scalarValue } from './scalars.js';

/** A value, and where it and its parts are written. A member is where its key is. */
export interface Tree {
  readonly value: Json;
  readonly offset: number;
  readonly height: number;
  readonly children?: ReadonlyMap<Segment, Tree>;
}

/** Builds the trees of one file. An alias shares its anchor's tree, so a bomb is measured without being set off. */
export class TreeBuilder {
  readonly #anchors = new Map<string, { readonly tree: Tree; readonly size: number }>();
  #flaws: Flaw[] = [];
  #aliased = 0;

  /** Throws a flaw that ends the document, and returns those that do not. */
  build(root: ParsedNode): { tree: Tree; flaws: readonly Flaw[] } {
    const aliased = this.#aliased;
    this.#anchors.clear();
    this.#flaws = [];
    try {
      return { tree: this.#node(root), flaws: this.#flaws };
    } catch (error) {
      // Nobody will walk a refused document, so it does not count against the others.
      this.#aliased = aliased;
      throw error;
    }
  }

  #node(node: ParsedNode): Tree {
    if (isAlias(node)) return this.#alias(node);
    const [offset, end] = node.range;
    const aliased = this.#aliased;
    const tree = isScalar(node)
      ? { value: scalarValue(node), offset, height: 0 }
      : isMap(node)
        ? objectOf(this.#members(node), offset)
        : listOf(
            node.items.map((item) => this.#node(item)),
            offset,
          );
    if (tree.height > MAX_DEPTH) throw tooDeep(offset);
    if (node.anchor) this.#anchors.set(node.anchor, { tree, size: end - offset + this.#aliased - aliased });
    return tree;
  }

  #alias({ source, range: [offset] }: Alias.Parsed): Tree {
    const anchor = this.#anchors.get(source);
    // The name is not shown: it may be an unquoted password that begins with an asterisk.
    if (!anchor)
      throw new Flaw(offset, 'this alias has no finished anchor before it', 'if it is text, put it in quotes');
    this.#aliased += anchor.size;
    if (this.#aliased <= MAX_ALIASED) return { ...anchor.tree, offset };
    throw new Flaw(offset, `the file's aliases stand for more than ${MAX_ALIASED / MIB} MiB`, 'use fewer of them');
  }

  #members({ items }: YAMLMap.Parsed): Map<string, Tree> {
    const members = new Map<string, Tree>();
    const written = new Set<string>();
    for (const pair of items) {
      const { value: key, offset } = this.#node(pair.key);
      const tree = { ...(pair.value ? this.#node(pair.value) : { value: null, height: 0 }), offset };
      if (typeof key === 'object') {
        throw new Flaw(offset, 'a key must be text', 'put it in quotes, or render the file first if it is a template');
      }
      if (key === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') {
        // Against the standard, kubectl lets a merge replace the keys that are written before it.
        for (const [name, member] of merged(tree)) members.set(name as string, member);
        continue;
      }
      const name = String(key);
      if (written.has(name))
        this.#flaws.push(new Flaw(offset, 'this key is given twice', 'remove one, or add a missing ---'));
      written.add(name);
      members.set(name, tree);
    }
    return members;
  }
}

/** The members that `<<` brings in. Of several objects, the first wins. */
function merged(tree: Tree): [Segment, Tree][] {
  const sources = isList(tree.value) ? [...(tree.children?.values() ?? [])] : [tree];
  if (sources.every(({ value }) => isObject(value)))
    return sources.reverse().flatMap(({ children = [] }) => [...children]);
  throw new Flaw(tree.offset, 'only objects can be merged', 'give << an object, or a list of them');
}

function objectOf(children: ReadonlyMap<string, Tree>, offset: number): Tree {
  const value = Object.fromEntries([...children].map(([key, child]) => [key, child.value]));
  return { value, offset, height: heightAbove([...children.values()]), children };
}

function listOf(items: readonly Tree[], offset: number): Tree {
  const value = items.map((item) => item.value);
  return { value, offset, height: heightAbove(items), children: new Map(items.entries()) };
}

function heightAbove(trees: readonly Tree[]): number {
  return 1 + trees.reduce((most, { height }) => Math.max(most, height), 0);
}
