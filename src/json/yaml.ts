import { Document, visit, type ToStringOptions } from 'yaml';
import { printableJson } from './printable.js';
import type { Json, JsonObject } from './value.js';

/** Writes YAML that kubectl reads back unchanged. What it reads lies between YAML 1.1 and 1.2. */

/** kubectl refuses some of these and takes others for line breaks, and a terminal acts on them. */
const NEEDS_ESCAPE = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\ufffe\uffff]/gu;

/** kubectl takes these for numbers or for a merge, and a tab that opens a block of text for indentation. */
const MISREAD = /^[-+]?0_*[xob]|^[-+.\d][-+.\d_e]*$|^<<$|^\s*\t/i;

export interface Layout {
  readonly flow?: boolean;
  /** No text may span lines. */
  readonly singleLines?: boolean;
}

export function toDocument(value: Json, { flow, singleLines }: Layout = {}): Document {
  const document = new Document(value, { aliasDuplicateObjects: false, compat: 'yaml-1.1', flow });
  const needsQuotes = (text: string): boolean =>
    MISREAD.test(text) || text.search(singleLines ? /[\p{C}\p{Zl}\p{Zp}]/u : NEEDS_ESCAPE) >= 0;
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && needsQuotes(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document;
}

export function toYaml(document: Document, options: ToStringOptions = {}): string {
  return document.toString({ lineWidth: 0, ...options }).replace(NEEDS_ESCAPE, escaped);
}

function escaped(character: string): string {
  const digits = (character.codePointAt(0) ?? 0).toString(16);
  return digits.length > 4 ? `\\U${digits.padStart(8, '0')}` : `\\u${digits.padStart(4, '0')}`;
}

/** As one stream of YAML documents, or as a `List` in JSON. */
export function formatObjects(items: readonly JsonObject[], format: 'yaml' | 'json'): string {
  if (format === 'json') return printableJson({ apiVersion: 'v1', kind: 'List', items });
  return items.map((item) => toYaml(toDocument(item))).join('---\n');
}

/** One document of a stream. */
export function yamlDocument(value: Json): string {
  return `---\n${toYaml(toDocument(value))}`;
}
