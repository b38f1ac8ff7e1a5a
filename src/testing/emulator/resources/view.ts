import type { Resource } from '../api.js';
import type { Behaviour } from '../behaviours/behaviour.js';
import type { Reply } from '../http.js';
import { isObject, listAt, textAt, valueAt, without, withValue, type Json } from '../json.js';
import type { Entry, Store } from '../state/store.js';
import { surroundings } from './lookup.js';

/** The answer to a GET. */
export function show(store: Store, entry: Entry): Reply {
  const etag = etagOf(entry);
  return { status: 200, headers: etag === undefined ? {} : { etag }, body: asShown(store, entry) };
}

export function asShown(store: Store, entry: Entry): Resource {
  if (entry.verbatim) return entry.verbatim as Resource;
  return render(store, entry, ({ address, behaviour, body }) => {
    const concealed = conceal(behaviour, body);
    return behaviour.shown?.(concealed, surroundings(store, address)) ?? concealed;
  });
}

export function asStored(store: Store, entry: Entry): Resource {
  return render(store, entry, ({ body }) => body);
}

export function etagOf({ behaviour, version, verbatim }: Entry): string | undefined {
  if (behaviour.etag === undefined) return undefined;
  if (verbatim) return textAt(verbatim, 'etag');
  return behaviour.etag === 'weak' ? `W/"${version}"` : `"${version}"`;
}

export function childrenOf(store: Store, { address }: Entry, segment: string): Entry[] {
  return store.under(address, `${address.type}/${segment}`);
}

function render(store: Store, entry: Entry, bodyOf: (entry: Entry) => Json): Resource {
  const { address, behaviour } = entry;
  let body = bodyOf(entry);
  for (const [path, segment] of Object.entries(behaviour.embeds ?? {})) {
    const children = childrenOf(store, entry, segment).map((child) => render(store, child, bodyOf));
    body = withValue(body, path, behaviour.embedsFlat ? children.map(flatten) : children);
  }
  const id = behaviour.spellId?.(address.id) ?? address.id;
  return { id, name: address.name, type: behaviour.type, etag: etagOf(entry), properties: {}, ...body };
}

function flatten({ name, properties }: Resource): Json {
  return { name, ...properties };
}

function conceal({ withheld = [], withheldInLists = {}, blanked = [] }: Behaviour, body: Json): Json {
  let shown = without(body, withheld);
  for (const path of blanked) shown = withValue(shown, path, blank(valueAt(shown, path)));
  for (const [path, secret] of Object.entries(withheldInLists)) {
    const elements = listAt(shown, path).map((element) => without(element, [secret]));
    if (elements.length > 0) shown = withValue(shown, path, elements);
  }
  return shown;
}

function blank(secret: unknown): unknown {
  if (isObject(secret)) return Object.fromEntries(Object.keys(secret).map((key) => [key, '']));
  return secret === undefined ? undefined : '';
}
