/** Writes values in the style of the document that they go into. */
import { isScalar, visit, type Document } from 'yaml';
import type { Json } from '../../json/value.js';
import { toDocument, toYaml } from '../../json/yaml.js';
import { printable } from '../../json/printable.js';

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
  return toYaml(documentOf(value, false), { ...OPTIONS, indent, indentSeq }).slice(0, -1);
}

/** On one line, and fit to stand between brackets. */
export function asFlow(value: Json, { json }: Style): string {
  if (json)
    return escaped(JSON.stringify(value, undefined, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ', '));
  return toYaml(documentOf([value], true), OPTIONS).slice(1, -2);
}

const OPTIONS = { doubleQuotedAsJSON: true, flowCollectionPadding: false };

function documentOf(value: Json, flow: boolean): Document {
  const document = toDocument(value, { flow, singleLines: true });
  visit(document, {
    Seq(key, node) {
      if (key !== null && node.items.every(isScalar)) node.flow = true;
    },
  });
  return document;
}

function escaped(text: string): string {
  return printable(text.split('\n')).slice(0, -1);
}
