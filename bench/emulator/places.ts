/** The places where a resource, as read, differs from the request that wrote it. */
export interface Places {
  /** The request has a value there, and the resource has another or none. */
  readonly altered: Set<string>;
  /** Only the resource has a value there. */
  readonly added: Set<string>;
}

/**
 * A place is the path of a plain value, of an empty object, or of a list that is missing or has another length. Keys and
 * values are compared exactly, but `null` counts as no value.
 */
export function placesOf(sent: unknown, read: unknown): Places {
  const places: Places = { altered: new Set(), added: new Set() };

  function visit(path: string, a: unknown, b: unknown): void {
    if (a === b) return;
    const keys = keysOf(a, b);
    if (!keys) return void (a === undefined ? places.added : places.altered).add(path);
    for (const key of keys) visit(`${path}/${key}`, member(a, key), member(b, key));
  }

  visit('', sent, read);
  return places;
}

/** Undefined where two values cannot be compared member by member. */
function keysOf(a: unknown, b: unknown): string[] | undefined {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length ? Object.keys(a) : undefined;
  const present = [a, b].filter((value) => value !== undefined);
  if (!present.every(isObject)) return undefined;
  const keys = [...new Set(present.flatMap((each) => Object.keys(each).filter((key) => each[key] !== null)))];
  return keys.length > 0 || present.length === 2 ? keys : undefined;
}

function member(value: unknown, key: string): unknown {
  return (value as Record<string, unknown> | undefined)?.[key] ?? undefined;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
