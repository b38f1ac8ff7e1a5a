import { entries, isList, isObject, tryParseJson, type Json } from '../../../json/value.js';

/** One level of an error. Either part may be empty. */
export interface Cause {
  readonly code: string;
  readonly message: string;
  /** What it is about, such as a field or a namespace. */
  readonly target?: string;
}

const MAX_DEPTH = 12;
const MAX_CAUSES = 100;
const NESTED = ['error', 'errorresponse', 'details', 'innererror'];

/** Reads the causes out of any of the shapes that services answer with, from the outermost in. */
export function readCauses(body: Json | undefined, depth = 0): Cause[] {
  if (depth > MAX_DEPTH) return [];
  if (isList(body)) return body.flatMap((item) => readCauses(item, depth + 1)).slice(0, MAX_CAUSES);
  if (typeof body === 'string') return readText(body, depth);
  if (!isObject(body)) return [];

  const fields = new Map(entries(body).map(([key, value]) => [key.toLowerCase(), value]));
  const code = text(fields.get('code'));
  const [said, ...wrapped] = readText(
    text(fields.get('message') ?? fields.get('detail') ?? fields.get('title')),
    depth,
  );
  const target = text(fields.get('target'));
  const own = said?.code ? [{ code, message: '', target }, said] : [{ code, message: said?.message ?? '', target }];
  const nested = NESTED.flatMap((key) => readCauses(fields.get(key), depth + 1));
  return [...own, ...wrapped, ...nested].filter((cause) => cause.code !== '' || cause.message !== '');
}

/** A message may be prose, a web page, or a whole error again as a string of JSON. */
function readText(raw: string, depth: number): Cause[] {
  const inner = raw.trimStart().startsWith('{') ? readCauses(tryParseJson(raw), depth + 1) : [];
  if (inner.length > 0) return inner;
  const message = (isWebPage(raw) ? pageText(raw) : raw).trim();
  return message === '' ? [] : [{ code: '', message }];
}

export function isWebPage(text: string): boolean {
  return /<(!doctype html|html|head|body)\b/i.test(text.slice(0, 1000)) && text.trimStart().startsWith('<');
}

function pageText(html: string): string {
  const headings = [...html.slice(0, 20_000).matchAll(/<(?:title|h1|h2)\b[^>]{0,200}>([^<]+)/gi)];
  const texts = new Set(headings.map(([, heading = '']) => heading.trim()));
  return [...texts].filter(Boolean).join(': ') || 'a web page came in place of an answer';
}

function text(value: Json | undefined): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}
