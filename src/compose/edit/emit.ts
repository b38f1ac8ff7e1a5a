/** Writes values in the style of the document that they go into. */
import { Document, isScalar, visit } from 'yaml';
import type { Json } from '../../json/value.js';
import { printable } from '../../validate/format.js';

export interface Style {
  readonly indent: number;
  /** The dashes of a list stand to the right of its key. */
  readonly indentSeq: boolean;
  readonly json: boolean;
}

export function styleOf(text: string): Style {
  const bare = text.replace(/(^|\s)#.*$/gm, '').replace(/\s+$/gm, '');
  return {
    indent: /^ *[^\s-].*[:{]\n(?= +[^\s-])( +)/m.exec(bare)?.[1]?.length ?? 2,
    indentSeq: !/^( *)[^\s-].*:\n\1- /m.test(bare),
    json: /^(---)?\s*\{\s*"/.test(bare),
  };
}

/** Over as many lines as it has members, except that a list of scalars takes one. */
export function asBlock(value: Json, { indent, indentSeq, json }: Style = styleOf('')): string {
  if (json) return escaped(JSON.stringify(value, undefined, indent));
  return escaped(documentOf(value, false).toString({ ...OPTIONS, indent, indentSeq }));
}

/** On one line, and fit to stand between brackets. */
export function asFlow(value: Json, { json }: Style): string {
  if (json)
    return escaped(JSON.stringify(value, undefined, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ', '));
  return escaped(documentOf([value], true).toString(OPTIONS)).slice(1, -1);
}

const OPTIONS = { lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false };

/** kubectl also takes these for numbers or for a merge, and the rest would not stay on one line, or visible. */
const NEEDS_QUOTES = /^[-+]?0_*[xob]|^[-+.\d][-+.\d_e]*$|^<<$|[\p{C}\p{Zl}\p{Zp}]/iu;

function documentOf(value: Json, flow: boolean): Document {
  const document = new Document(value, { aliasDuplicateObjects: false, compat: 'yaml-1.1', flow });
  visit(document, {
    Seq(key, node) {
      if (key !== null && node.items.every(isScalar)) node.flow = true;
    },
    Scalar(_key, node) {
      if (typeof node.value === 'string' && NEEDS_QUOTES.test(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document;
}

function escaped(text: string): string {
  return printable(text.replace(/\n$/, '').split('\n')).slice(0, -1);
}
