import { randomUUID } from 'node:crypto';
import { gatewayRefusal, type Call, type Reply } from '../http.js';
import { parseLeniently, textAt, valueAt } from '../json.js';

/** A key rather than an offset, so that deleting while listing skips nothing. */
interface Cursor {
  readonly listing: string;
  readonly after: string;
  readonly page: number;
}

export interface Listing<T> {
  readonly items: () => readonly T[];
  readonly keyOf: (item: T) => string;
  /** Undefined for an item that has gone since the first page. */
  readonly render: (item: T) => unknown;
}

interface Row {
  readonly key: string;
  readonly render: () => unknown;
}

/** In any list of several pages this one is empty, to catch a client that stops there. */
const EMPTY_PAGE = 2;
const MAX_OPEN_LISTINGS = 64;

export class Pager {
  readonly #pageSize: number;
  /** The rows still to come, last first, so that a page costs no more than its own rows. Any can be worked out again. */
  readonly #open = new Map<string, Row[]>();

  constructor(pageSize: number) {
    this.#pageSize = pageSize;
  }

  page<T>(call: Call, { items, keyOf, render }: Listing<T>): Reply {
    const { listing, after, page } = readCursor(call.query.get('$skipToken'));
    const top = Math.floor(Number(call.query.get('$top')));
    const size = page === EMPTY_PAGE ? 0 : Math.min(this.#pageSize, top > 0 ? top : Infinity);
    const rest =
      this.#open.get(listing) ??
      items()
        .map((item) => ({ key: keyOf(item), render: () => render(item) }))
        .filter(({ key }) => key > after)
        .sort((a, b) => (a.key < b.key ? 1 : -1));
    this.#open.delete(listing);

    const rows = rest.splice(Math.max(0, rest.length - size)).toReversed();
    const value = rows.map((row) => row.render()).filter((item) => item !== undefined);
    if (rest.length === 0) return { status: 200, body: { value } };
    const next = { listing: this.#keep(rest), after: rows.at(-1)?.key ?? after, page: page + 1 };
    return { status: 200, body: { value, nextLink: linkTo(call, next) } };
  }

  #keep(rest: Row[]): string {
    const [oldest] = this.#open.keys();
    if (oldest !== undefined && this.#open.size >= MAX_OPEN_LISTINGS) this.#open.delete(oldest);
    const listing = randomUUID();
    this.#open.set(listing, rest);
    return listing;
  }
}

function linkTo({ origin, url, query }: Call, cursor: Cursor): string {
  const next = new URLSearchParams(query);
  next.set('$skipToken', Buffer.from(JSON.stringify(cursor)).toString('base64url'));
  return `${origin}${url.split('?')[0]}?${next.toString().replaceAll('+', '%20')}`;
}

function readCursor(token: string | null): Cursor {
  if (token === null) return { listing: '', after: '', page: 1 };
  const cursor = parseLeniently(Buffer.from(token, 'base64url').toString());
  const [listing, after, page] = [textAt(cursor, 'listing'), textAt(cursor, 'after'), valueAt(cursor, 'page')];
  if (listing !== undefined && after !== undefined && typeof page === 'number') return { listing, after, page };
  throw gatewayRefusal(400, 'InvalidSkipToken', 'The $skipToken is not one that was issued.');
}
