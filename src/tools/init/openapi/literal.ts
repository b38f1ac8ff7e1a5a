/** Writes values as TypeScript. They come from someone's document, so nothing in them may become code. */
import { printable } from '../../../json/printable.js';

const WIDTH = 120;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** Goes into a literal as it is. */
export class Code {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** `taken` is how much of the first line is used already. */
export function literal(value: unknown, indent = '', taken: number = indent.length): string {
  if (value instanceof Code) return value.text;
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);

  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const items = Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .map(([name, each]) => {
      const label = isList ? '' : `${keyOf(name)}: `;
      return label + literal(each, inner, inner.length + label.length);
    });
  const line = isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`.replace(/^\{ {2}\}$/, '{}');
  if (taken + line.length < WIDTH && !line.includes('\n')) return line;
  return `${isList ? '[' : '{'}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${isList ? ']' : '}'}`;
}

export function keyOf(name: string): string {
  if (name === '__proto__') return `[${quoted(name)}]`;
  return IDENTIFIER.test(name) ? name : quoted(name);
}

/** What follows a value to get its member. */
export function accessOf(name: string): string {
  return IDENTIFIER.test(name) ? `.${name}` : `[${quoted(name)}]`;
}

function quoted(text: string): string {
  const json = printable([JSON.stringify(text)]).trimEnd();
  return /['"]/.test(text) ? json : `'${json.slice(1, -1)}'`;
}
