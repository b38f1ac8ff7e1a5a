import { gatewayRefusal, type Refusal } from '../http.js';

export type Expression =
  | { readonly literal: string | number }
  | { readonly call: string; readonly args: readonly Expression[] }
  | { readonly of: Expression; readonly member: Expression };

const MAX_LENGTH = 24_576;
const TOKEN = /\s*('(?:[^']|'')*'|-?\d+|[a-z_$][\w$]*|\S)/giy;
const NAME = /^[a-z_$]/i;

export function invalidTemplate(reason: string): Refusal {
  return gatewayRefusal(400, 'InvalidTemplate', `Deployment template validation failed: '${reason}'.`);
}

/** The spelling of a string that evaluates to that string. */
export function escape(text: string): string {
  return isBracketed(text) ? `[${text}` : text;
}

/** What a string in a template means. */
export function parse(text: string): Expression {
  if (!isBracketed(text)) return { literal: text };
  if (text.startsWith('[[')) return { literal: text.slice(1) };
  if (text.length > MAX_LENGTH) throw invalidTemplate(`An expression has at most ${MAX_LENGTH} characters.`);

  const tokens = [...text.slice(1, -1).matchAll(TOKEN)].map(([, token = '']) => token);
  let at = 0;
  const unexpected = (): Refusal =>
    invalidTemplate(`The language expression ${text} is not valid: ${tokens[at] ?? 'its end'} was not expected.`);

  function skip(token: string): boolean {
    if (tokens[at] !== token) return false;
    at += 1;
    return true;
  }

  function take(pattern: RegExp): string {
    const token = tokens[at];
    if (token === undefined || !pattern.test(token)) throw unexpected();
    at += 1;
    return token;
  }

  function primary(): Expression {
    const token = take(/^('.|-?\d|[a-z_$])/is);
    if (token.startsWith("'")) return { literal: token.slice(1, -1).replaceAll("''", "'") };
    if (!NAME.test(token)) return { literal: Number(token) };
    take(/^\($/);
    const args: Expression[] = [];
    while (!skip(')')) {
      if (args.length > 0) take(/^,$/);
      args.push(expression());
    }
    return { call: token, args };
  }

  function expression(): Expression {
    let result = primary();
    for (;;) {
      if (skip('.')) result = { of: result, member: { literal: take(NAME) } };
      else if (skip('[')) {
        result = { of: result, member: expression() };
        take(/^]$/);
      } else return result;
    }
  }

  const whole = expression();
  if (at < tokens.length) throw unexpected();
  return whole;
}

function isBracketed(text: string): boolean {
  return text.startsWith('[') && text.endsWith(']');
}
