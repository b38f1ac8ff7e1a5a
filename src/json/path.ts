/** Selects the element of a list whose `key` member has the given value, whatever its case. */
export interface Match {
  readonly key: string;
  readonly value: string;
}

export const EVERY: unique symbol = Symbol('*');

export type Segment = string | number | Match | typeof EVERY;
export type Path = readonly Segment[];

const QUOTED = String.raw`"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|'[^']*'`;
const SEGMENT = new RegExp(
  String.raw`(?:^|(?<!^)\.)(?<name>[^.[\]]+)|\[(?:(?<key>[^='"[\]]+)=)?(?<text>${QUOTED}|[^'"[\]][^[\]]*)\]`,
  'y',
);

/** Parses Crossplane's field paths, plus a match on a key: `a.b[0]`, `tags[x.y]`, `env[name=DB].value`, `pools[*]`. */
export function parsePath(text: string): Path {
  const path: Segment[] = [];
  SEGMENT.lastIndex = 0;
  do {
    const at = SEGMENT.lastIndex;
    const found = SEGMENT.exec(text)?.groups;
    if (!found) {
      throw new Error(
        `the path ${JSON.stringify(text)} is malformed at character ${at + 1}: ` +
          'expected a form such as a.b[0], tags[x.y], env[name=DB].value or pools[*].count',
      );
    }
    path.push(found.name ?? bracketed(found.key, found.text ?? ''));
  } while (SEGMENT.lastIndex < text.length);
  return path;
}

function bracketed(key: string | undefined, text: string): Segment {
  if (key !== undefined) return { key, value: unquote(text) };
  if (text === '*') return EVERY;
  return /^\d+$/.test(text) ? Number(text) : unquote(text);
}

function unquote(text: string): string {
  if (text.startsWith('"')) return JSON.parse(text) as string;
  return text.startsWith("'") ? text.slice(1, -1) : text;
}

/** The inverse of {@link parsePath}. */
export function formatPath(path: Path): string {
  return path.map((segment, index) => formatSegment(segment, index === 0)).join('');
}

function formatSegment(segment: Segment, first: boolean): string {
  if (segment === EVERY) return '[*]';
  if (typeof segment === 'number') return `[${segment}]`;
  if (typeof segment === 'object') return `[${segment.key}=${quote(segment.value)}]`;
  if (/^[\w$@-]+$/.test(segment)) return first ? segment : `.${segment}`;
  return `[${quote(segment)}]`;
}

function quote(text: string): string {
  return /^(\*|\d*)$|['"[\]=\p{Cc}]/u.test(text) ? JSON.stringify(text) : text;
}
