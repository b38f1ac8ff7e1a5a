export type Json = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function copy<T extends object>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

/** The parsed text, or the text itself if it is not JSON. */
export function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text === '' ? undefined : text;
  }
}

export function valueAt(root: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (isObject(value) ? value[key] : undefined), root);
}

export function textAt(root: unknown, path: string): string | undefined {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : undefined;
}

/** The object at a dotted path, or an empty one. */
export function objectAt(root: unknown, path: string): Json {
  const value = valueAt(root, path);
  return isObject(value) ? value : {};
}

/** The objects in the list at a dotted path. */
export function listAt(root: unknown, path: string): Json[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** `root` with `value` at a dotted path. An undefined value removes what is there. */
export function withValue(root: Json, path: string, value: unknown): Json {
  if (valueAt(root, path) === value) return root;
  const [key = '', ...rest] = path.split('.');
  const { [key]: inner, ...others } = root;
  if (rest.length > 0) return { ...root, [key]: withValue(isObject(inner) ? inner : {}, rest.join('.'), value) };
  return value === undefined ? others : { ...root, [key]: value };
}

export function without(root: Json, paths: readonly string[]): Json {
  return paths.reduce((result, path) => withValue(result, path, undefined), root);
}

/** RFC 7396: objects merge, `null` removes, and everything else replaces. */
export function mergePatch(target: Json, patch: Json): Json {
  const merged = new Map(Object.entries(target));
  for (const [key, value] of Object.entries(patch)) {
    const old = merged.get(key);
    if (value === null) merged.delete(key);
    else merged.set(key, isObject(value) ? mergePatch(isObject(old) ? old : {}, value) : value);
  }
  return Object.fromEntries(merged);
}

/** Equality as ARM sees it in names, IDs and states. */
export function sameText(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}
