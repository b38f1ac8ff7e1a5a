import type { Descriptor, Field, Fields, KindSummary } from '../../../azure/catalog/descriptor.js';

/** A field's facts, in the order in which they are printed. What nests comes last. */
const FACTS = [
  'type',
  'required',
  'readOnly',
  'writeOnly',
  'secret',
  'ref',
  'children',
  'open',
  'enum',
  'known',
  'variants',
] as const satisfies readonly (keyof Field)[];

export function printIndex(kinds: readonly KindSummary[]): string {
  const lines = kinds.map(({ service, kind, plural, type, apiVersion, fixedName }) =>
    JSON.stringify({ service, kind, plural, type, apiVersion, fixedName }),
  );
  return `[\n${lines.join(',\n')}\n]\n`;
}

/** One field to a line: compact, and a change to a field is a change to its line. */
export function printDescriptor({ fields, versions, ...head }: Descriptor): string {
  const others = versions ? `,"versions":[\n${versions.map(printDescriptor).join(',')}]` : '';
  return `${JSON.stringify(head).slice(0, -1)},"fields":${printFields(fields, '')}${others}}\n`;
}

function printFields(fields: Fields, indent: string): string {
  const lines = Object.entries(fields).map(
    ([name, field]) => `${indent} ${JSON.stringify(name)}:${printField(field, `${indent} `)}`,
  );
  return lines.length === 0 ? '{}' : `{\n${lines.join(',\n')}\n${indent}}`;
}

function printField(field: Field, indent: string): string {
  const facts = FACTS.filter((fact) => field[fact] !== undefined).map(
    (fact) => `"${fact}":${JSON.stringify(field[fact])}`,
  );
  if (field.items) facts.push(`"items":${printField(field.items, indent)}`);
  if (field.fields) facts.push(`"fields":${printFields(field.fields, indent)}`);
  return `{${facts.join(',')}}`;
}
