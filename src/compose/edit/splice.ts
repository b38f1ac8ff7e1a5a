/** The smallest change of text that inserts, replaces or removes one item of a collection. */
import { isMap, isScalar } from 'yaml';
import { entries, isObject, type Json } from '../../json/value.js';
import { asBlock, asFlow, styleOf } from './emit.js';
import {
  beginsLine,
  breakAt,
  firstLineStart,
  isBlock,
  itemsOf,
  lastLineEnd,
  lineEnd,
  lineStart,
  type Collection,
  type Item,
} from './layout.js';

export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** An element has no key. */
export interface Content {
  readonly key?: string;
  readonly value: Json;
}

const REST_OF_LINE = /^[ \t]*(?<comma>,?)[ \t]*(#.*)?$/;

/** The collection must not be empty. */
export function insert(text: string, collection: Collection, index: number, content: Content): Splice {
  const items = itemsOf(text, collection);
  const neighbour = items[Math.max(index - 1, 0)] as Item;
  const newline = breakAt(text, neighbour.start);
  const ownLine = beginsLine(text, neighbour.start);
  const written = write(text, collection, neighbour, content);
  const at = (offset: number, added: string): Splice => ({ from: offset, to: offset, text: added });

  if (!collection.flow) {
    const second = items[1] && firstLineStart(text, items[1]);
    const gap = second && text[second - 2] === '\n' ? '\n' : '';
    if (index > 0) return at(lastLineEnd(text, neighbour), gap + newline + written);
    if (!ownLine) return at(neighbour.start, written + newline);
    return at(firstLineStart(text, neighbour), `${newline.slice(1)}${written}\n${gap}`);
  }
  if (index === 0) return at(neighbour.start, `${written},${ownLine ? newline : ' '}`);
  const rest = text.slice(neighbour.end, lineEnd(text, neighbour.end));
  const comma = ownLine ? REST_OF_LINE.exec(rest)?.groups?.comma : undefined;
  if (comma === undefined) return at(neighbour.end, `, ${written}`);
  const added = `${comma ? '' : ','}${rest}${newline}${written}${comma}`;
  return { from: neighbour.end, to: neighbour.end + rest.length, text: added };
}

export function replace(text: string, collection: Collection, index: number, content: Content): Splice {
  const item = itemsOf(text, collection)[index] as Item;
  const { value: old, start, end } = item;
  const { value } = content;
  if (isScalar(old) && old.range[0] < end && !old.type?.startsWith('BLOCK') && typeof value !== 'object') {
    const style = styleOf(text);
    const plain = asFlow(value, { ...style, json: style.json || old.type === 'QUOTE_DOUBLE' });
    const single = old.type === 'QUOTE_SINGLE' && plain === value && !plain.includes("'");
    return { from: old.range[0], to: end, text: single ? `'${plain}'` : plain };
  }
  const written = write(text, collection, { ...item, value: null }, content);
  if (collection.flow) return { from: start, to: end, text: written };
  const head = isBlock(old) ? (item.key?.range[1] ?? end) : end;
  const comment = /[ \t]+#.*$/.exec(text.slice(head, lineEnd(text, head)))?.[0] ?? '';
  return { from: start, to: lineEnd(text, end), text: written.replace(/$/m, () => comment) };
}

/** The collection must have another item. Comments above the item stay, since they may speak of more than it. */
export function remove(text: string, collection: Collection, index: number): Splice {
  const items = itemsOf(text, collection);
  const [previous, item, next] = [items[index - 1], items[index] as Item, items[index + 1]];
  const cut = (from: number, to: number): Splice => ({ from, to, text: '' });
  const skip = (offset: number, pattern: RegExp): number =>
    offset + (pattern.exec(text.slice(offset))?.[0].length ?? 0);
  const above = lineStart(text, item.start) - 1;

  if (!collection.flow) {
    const end = lastLineEnd(text, item);
    if (above < 0 || !beginsLine(text, item.start)) return cut(item.start, skip(end, /^\s*/));
    const [blankAbove, blankBelow] = [text[above - 1] === '\n', text.startsWith('\n\n', end)];
    if (previous) return cut(blankAbove && (blankBelow || !next) ? above - 1 : above, end);
    return cut(above, blankBelow ? end + 1 : end);
  }
  const end = lineEnd(text, item.end);
  const comma = beginsLine(text, item.start) ? REST_OF_LINE.exec(text.slice(item.end, end))?.groups?.comma : undefined;
  if (comma) return cut(above, end);
  if (next || !previous) return cut(item.start, skip(item.end, /^(\s|#.*)*,[ \t]*/));
  const between = text.slice(previous.end, item.start);
  if (comma === undefined && !between.includes('#')) return cut(previous.end, item.end);
  const kept = between.replace(/^(\s*),/, '$1');
  return comma === undefined
    ? { from: previous.end, to: item.end, text: kept }
    : { from: previous.end, to: end, text: kept.trimEnd() };
}

/** As `neighbour` is written, and indented to stand in its column. */
function write(text: string, collection: Collection, neighbour: Item, { key, value }: Content): string {
  const style = styleOf(text);
  const lines = (block: string): string => block.replaceAll('\n', breakAt(text, neighbour.start));
  const labelled = (written: string): string => (key === undefined ? written : `${asFlow(key, style)}: ${written}`);
  const padded = (): string =>
    isObject(value) && entries(value).length > 0 && text.includes('{ ')
      ? `{ ${asFlow(value, style).slice(1, -1)} }`
      : asFlow(value, style);

  if (collection.flow) {
    return labelled(style.json && beginsLine(text, neighbour.start) ? lines(asBlock(value, style)) : padded());
  }
  const isTerse = isObject(value) && isMap(neighbour.value) && neighbour.value.flow && neighbour.value.items.length > 0;
  if (isTerse) return key === undefined ? `- ${padded()}` : labelled(padded());
  return lines(asBlock(key === undefined ? [value] : { [key]: value }, style));
}
