/** Where things stand in the text of a YAML document whose lines end in LF. */
import { isMap, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** A member with its key, or an element with its dash. */
export interface Item {
  readonly start: number;
  /** After its last character, so before any comment. */
  readonly end: number;
  readonly key?: ParsedNode;
  readonly value: ParsedNode | null;
}

export function itemsOf(text: string, collection: Collection): Item[] {
  if (isMap(collection)) {
    return collection.items.map(({ key, value }) => ({
      start: key.range[0],
      end: endOf(text, value ?? key),
      key,
      value,
    }));
  }
  const [first] = collection.range;
  const dash = `\n${' '.repeat(columnOf(text, first))}-`;
  const dashBefore = (offset: number): number => text.lastIndexOf(dash, offset - dash.length) + dash.length - 1;
  return collection.items.map((value, index) => ({
    start: collection.flow ? value.range[0] : index === 0 ? first : dashBefore(value.range[0]),
    end: endOf(text, value),
    value,
  }));
}

export function isBlock(node: ParsedNode | null): node is Collection {
  return (isMap(node) || isSeq(node)) && !node.flow;
}

/** The parser's own end of a block takes in the comments that follow it. */
function endOf(text: string, node: ParsedNode): number {
  if (!isBlock(node)) return text.slice(0, node.range[1]).replace(/(?<![ \t\n])[ \t\n]+$/, '').length;
  if (isSeq(node)) return endOf(text, node.items.at(-1) as ParsedNode);
  const { key, value } = node.items.at(-1) as YAMLMap.Parsed['items'][number];
  return endOf(text, value ?? key);
}

/** The end of an item's last line, or of the comments that are indented under it. */
export function lastLineEnd(text: string, { start, end }: Item): number {
  const from = lineEnd(text, end);
  const under = new RegExp(String.raw`^(\n {${columnOf(text, start) + 1},}#.*)*`);
  return from + (under.exec(text.slice(from))?.[0].length ?? 0);
}

/** The start of an item's line, or of the comments directly above it. */
export function firstLineStart(text: string, { start }: Pick<Item, 'start'>): number {
  const from = lineStart(text, start);
  const above = lineStart(text, from - 1);
  return from > 0 && /^ *#/.test(text.slice(above, from)) ? firstLineStart(text, { start: above }) : from;
}

export function lineStart(text: string, offset: number): number {
  return offset <= 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function beginsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === '';
}

/** A line break, and what stands before `offset` on its line, as blanks. */
export function breakAt(text: string, offset: number): string {
  return `\n${text.slice(lineStart(text, offset), offset).replace(/\S/g, ' ')}`;
}
