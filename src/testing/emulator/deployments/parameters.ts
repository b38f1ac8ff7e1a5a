import { isDeepStrictEqual } from 'node:util';
import { isObject, objectAt, textAt, valueAt, type Json } from '../json.js';
import { evaluate, memberOf, type Functions } from './evaluate.js';
import { invalidTemplate } from './syntax.js';

const isText = (value: unknown): boolean => typeof value === 'string';
const TYPES: Readonly<Record<string, (value: unknown) => boolean>> = {
  String: isText,
  SecureString: isText,
  Int: Number.isInteger,
  Bool: (value) => typeof value === 'boolean',
  Object: isObject,
  SecureObject: isObject,
  Array: Array.isArray,
};

/** A supplied value is literal. A default is part of the template, and so is evaluated. */
export function parameterValue(template: Json, supplied: Json, name: string, functions: Functions): unknown {
  const declaration = memberOf(template['parameters'], name);
  if (!isObject(declaration)) throw invalidTemplate(`The template parameter ${name} is not found.`);
  const given = memberOf(supplied, name);
  if (valueAt(given, 'reference')) throw invalidTemplate('The emulator does not follow Key Vault references.');
  const value = valueAt(given, 'value') ?? evaluate(declaration['defaultValue'], functions);
  if (value === undefined) throw invalidTemplate(`The value for the template parameter ${name} is not provided.`);
  const allowed = declaration['allowedValues'];
  if (Array.isArray(allowed) && !allowed.some((choice) => isDeepStrictEqual(choice, value))) {
    throw invalidTemplate(`The value of the template parameter ${name} is not one of the allowed values.`);
  }
  return value;
}

export function refuseUndeclared(template: Json, supplied: Json): void {
  const extra = Object.keys(supplied).find((name) => memberOf(template['parameters'], name) === undefined);
  if (extra !== undefined) throw invalidTemplate(`The parameter ${extra} is not present in the original template.`);
}

/** The parameters or the outputs as history shows them: each with its type, and the secure ones without a value. */
export function forHistory(
  template: Json,
  section: 'parameters' | 'outputs',
  valueOf: (name: string, declaration: unknown) => unknown,
): Json {
  const entries = Object.entries(objectAt(template, section)).map(([name, declaration]) => {
    const declared = textAt(declaration, 'type')?.toLowerCase();
    const [type, accepts] = Object.entries(TYPES).find(([known]) => known.toLowerCase() === declared) ?? [];
    const value = valueOf(name, declaration);
    if (!type || !accepts?.(value)) throw invalidTemplate(`The value of ${name} in ${section} is not of its type.`);
    return [name, type.startsWith('Secure') ? { type } : { type, value }] as const;
  });
  return Object.fromEntries(entries);
}
