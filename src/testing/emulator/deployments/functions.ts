import { createHash, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { isObject, type Json } from '../json.js';
import { memberOf, type TemplateFunction } from './evaluate.js';
import { invalidTemplate } from './syntax.js';

const GUID_NAMESPACE = Buffer.from('11fb06fb712d4ddd98c7e71bbd588830', 'hex');

/** The functions that depend on their arguments alone, named in lower case. */
export const PURE_FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries<TemplateFunction>({
    concat: (...parts) => (parts.every(Array.isArray) ? parts.flat() : parts.map(scalar).join('')),
    format,
    tolower: (value) => text(value).toLowerCase(),
    toupper: (value) => text(value).toUpperCase(),
    trim: (value) => text(value).trim(),
    replace: (value, old, fresh) => text(value).split(text(old)).join(text(fresh)),
    split: (value, separator) => text(value).split(text(separator)),
    join: (values, separator) => list(values).map(scalar).join(text(separator)),
    substring: (value, start, length = Infinity) => text(value).slice(Number(start), Number(start) + Number(length)),
    uricomponent: (value) =>
      encodeURIComponent(text(value)).replace(
        /[!'()*]/g,
        (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
      ),
    base64: (value) => Buffer.from(text(value)).toString('base64'),
    base64tostring: (value) => Buffer.from(text(value), 'base64').toString(),
    guid,
    newguid: () => randomUUID(),
    uniquestring: (...parts) => digest(parts).toString('hex').slice(0, 13),
    string: (value) => (value === null ? '' : typeof value === 'object' ? JSON.stringify(value) : scalar(value)),
    int: integer,
    bool: (value) => /^(true|1)$/i.test(scalar(value)),
    json,
    null: () => null,
    true: () => true,
    false: () => false,
    createarray: (...elements) => elements,
    createobject: createObject,
    union: (...parts) => (parts.every(isObject) ? parts.reduce(merge, {}) : distinct(parts.flatMap(list))),
    first: (values) => sequence(values).at(0) ?? null,
    last: (values) => sequence(values).at(-1) ?? null,
    take: (values, count) => sequence(values).slice(0, Math.max(0, integer(count))),
    skip: (values, count) => sequence(values).slice(Math.max(0, integer(count))),
    length: size,
    empty: (value) => value === null || size(value) === 0,
    contains,
    coalesce: (...values) => values.find((value) => value !== null) ?? null,
    equals: (a, b) => isDeepStrictEqual(a, b),
    not: (value) => value === false,
    and: (...values) => values.every((value) => value === true),
    or: (...values) => values.includes(true),
    add: (a, b) => integer(a) + integer(b),
    sub: (a, b) => integer(a) - integer(b),
  }),
);

export function text(value: unknown): string {
  if (typeof value === 'string') return value;
  throw wrongArgument('a string');
}

function scalar(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return typeof value === 'number' ? String(value) : text(value);
}

function integer(value: unknown): number {
  if (/^-?\d+$/.test(scalar(value))) return Number(value);
  throw wrongArgument('an integer');
}

function list(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw wrongArgument('an array');
}

function sequence(value: unknown): string | unknown[] {
  return typeof value === 'string' ? value : list(value);
}

function size(value: unknown): number {
  return (isObject(value) ? Object.keys(value) : sequence(value)).length;
}

function contains(holder: unknown, item: unknown): boolean {
  if (isObject(holder)) return memberOf(holder, text(item)) !== undefined;
  if (typeof holder === 'string') return holder.includes(scalar(item));
  return list(holder).some((element) => isDeepStrictEqual(element, item));
}

/** As .NET formats: a brace that is meant literally is doubled. */
function format(pattern: unknown, ...values: unknown[]): string {
  return text(pattern).replace(/\{\{|\}\}|\{(\d+)\}|[{}]/g, (match, index: string | undefined) => {
    if (index !== undefined && Number(index) < values.length) return scalar(values[Number(index)] ?? '');
    if (match === '{{' || match === '}}') return match.slice(1);
    throw invalidTemplate('The first argument of format is not a valid format string.');
  });
}

function digest(parts: readonly unknown[]): Buffer {
  return createHash('sha1').update(GUID_NAMESPACE).update(parts.map(text).join('-')).digest();
}

/** A version 5 UUID. */
function guid(...parts: unknown[]): string {
  const bytes = digest(parts);
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function json(value: unknown): unknown {
  try {
    return JSON.parse(text(value));
  } catch {
    throw wrongArgument('JSON text');
  }
}

function createObject(...pairs: unknown[]): Json {
  if (pairs.length % 2 !== 0) throw wrongArgument('a value for each key');
  return Object.fromEntries(pairs.flatMap((key, at) => (at % 2 === 0 ? [[text(key), pairs[at + 1]]] : [])));
}

function merge(base: Json, over: Json): Json {
  const merged = Object.entries(over).map(([key, value]) => {
    const old = base[key];
    return [key, isObject(old) && isObject(value) ? merge(old, value) : value] as const;
  });
  return { ...base, ...Object.fromEntries(merged) };
}

function distinct(values: readonly unknown[]): unknown[] {
  return values.filter((value, at) => values.findIndex((other) => isDeepStrictEqual(other, value)) === at);
}

/** It does not quote the argument, which may be a secret. */
function wrongArgument(expected: string): Error {
  return invalidTemplate(`A template function was given something other than ${expected}.`);
}
