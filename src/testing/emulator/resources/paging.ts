import { gatewayRefusal, type Call, type Reply } from '../http.js';
import { parseLeniently, textAt, valueAt } from '../json.js';

/** A key rather than an offset, so that deleting while listing skips nothing. */
interface Cursor {
  readonly after: string;
  readonly page: number;
}

/** In any list of several pages this one is empty, to catch a client that stops there. */
const EMPTY_PAGE = 2;

export function paginate<T>(
  call: Call,
  pageSize: number,
  items: readonly T[],
  keyOf: (item: T) => string,
  render: (item: T) => unknown,
): Reply {
  const { after, page } = readCursor(call.query.get('$skipToken'));
  const top = Math.floor(Number(call.query.get('$top')));
  const size = page === EMPTY_PAGE ? 0 : Math.min(pageSize, top > 0 ? top : pageSize);
  const remaining = items.filter((item) => keyOf(item) > after).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const shown = remaining.slice(0, size);

  const last = shown.at(-1);
  const next = { after: last === undefined ? after : keyOf(last), page: page + 1 };
  const nextLink = remaining.length > size ? linkTo(call, next) : undefined;
  return { status: 200, body: { value: shown.map(render), nextLink } };
}

function linkTo({ origin, url, query }: Call, cursor: Cursor): string {
  const next = new URLSearchParams(query);
  next.set('$skipToken', Buffer.from(JSON.stringify(cursor)).toString('base64url'));
  return `${origin}${url.split('?')[0]}?${next.toString().replaceAll('+', '%20')}`;
}

function readCursor(token: string | null): Cursor {
  if (token === null) return { after: '', page: 1 };
  const cursor = parseLeniently(Buffer.from(token, 'base64url').toString());
  const after = textAt(cursor, 'after');
  const page = valueAt(cursor, 'page');
  if (after !== undefined && typeof page === 'number') return { after, page };
  throw gatewayRefusal(400, 'InvalidSkipToken', 'The $skipToken is not one that was issued.');
}
