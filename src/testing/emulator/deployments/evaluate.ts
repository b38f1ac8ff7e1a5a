import { isObject, sameText, type Json } from '../json.js';
import { invalidTemplate, parse, type Expression } from './syntax.js';

export type TemplateFunction = (...args: unknown[]) => unknown;
/** Finds a function by its name in lower case. */
export type Functions = (name: string) => TemplateFunction | undefined;

/** Stands, while a template is validated, for what only running it can tell. Whatever it touches is unknown too. */
export const UNKNOWN = Symbol('unknown');

/** A part of a template with every string evaluated, keys included. */
export function evaluate(value: unknown, functions: Functions): unknown {
  if (typeof value === 'string') return compute(parse(value), functions);
  if (Array.isArray(value)) return value.map((element) => evaluate(element, functions));
  if (!isObject(value)) return value;
  refuseLoops(value);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [String(evaluate(key, functions)), evaluate(member, functions)]),
  );
}

export function refuseLoops(holder: Json): void {
  if (Array.isArray(memberOf(holder, 'copy'))) throw invalidTemplate('The emulator does not run copy loops.');
}

/** Templates match names in any case. */
export function memberOf(holder: unknown, name: string): unknown {
  if (!isObject(holder)) return undefined;
  if (Object.hasOwn(holder, name)) return holder[name];
  return Object.entries(holder).find(([key]) => sameText(key, name))?.[1];
}

function compute(expression: Expression, functions: Functions): unknown {
  if ('literal' in expression) return expression.literal;
  if ('of' in expression) return access(compute(expression.of, functions), compute(expression.member, functions));
  if (sameText(expression.call, 'if')) return choose(expression.args, functions);

  const run = functions(expression.call.toLowerCase());
  if (!run) throw invalidTemplate(`The template function ${expression.call} is not valid.`);
  const args = expression.args.map((argument) => compute(argument, functions));
  return args.includes(UNKNOWN) ? UNKNOWN : run(...args);
}

/** Only the branch that is taken is evaluated. */
function choose([condition, yes, no]: readonly Expression[], functions: Functions): unknown {
  if (!condition || !yes || !no) throw invalidTemplate('The function if takes three arguments.');
  const holds = compute(condition, functions);
  if (holds === UNKNOWN) return UNKNOWN;
  if (typeof holds !== 'boolean') throw invalidTemplate('The first argument of if must be a boolean.');
  return compute(holds ? yes : no, functions);
}

function access(holder: unknown, member: unknown): unknown {
  if (holder === UNKNOWN || member === UNKNOWN) return UNKNOWN;
  const value: unknown =
    Array.isArray(holder) && typeof member === 'number' ? holder[member] : memberOf(holder, String(member));
  if (value !== undefined) return value;
  throw invalidTemplate(`The language expression property or index ${String(member)} doesn't exist.`);
}
