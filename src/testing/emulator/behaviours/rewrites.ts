import { randomUUID } from 'node:crypto';
import { isObject, mergePatch, sameText, valueAt, without, withValue, type Json } from '../json.js';
import { displayLocation } from '../locations.js';
import type { Context, Rewrite } from './behaviour.js';

// The words in which a row says what its type makes of a body. A path is dotted, and `paths` are separated by spaces.

export function split(paths: string): string[] {
  return paths.trim().split(/\s+/);
}

export function inTurn(...rewrites: readonly Rewrite[]): Rewrite {
  return (object, context) => rewrites.reduce((result, rewrite) => rewrite(result, context), object);
}

/** In the object at `path`, or in each object of the list there, if there is one. */
export function at(path: string, ...rewrites: readonly Rewrite[]): Rewrite {
  return (object, context) => {
    const [value, had] = [valueAt(object, path), valueAt(context.previous, path)];
    const rewrite = (inner: unknown, previous: unknown): unknown =>
      isObject(inner)
        ? inTurn(...rewrites)(inner, { ...context, previous: isObject(previous) ? previous : undefined })
        : inner;
    if (!Array.isArray(value)) return withValue(object, path, rewrite(value, had));
    const namesake = (element: unknown): unknown =>
      [had].flat().find((each) => valueAt(each, 'name') === valueAt(element, 'name'));
    return withValue(
      object,
      path,
      value.map((element) => rewrite(element, namesake(element))),
    );
  };
}

/** In `properties`, which is made if the request has none. */
export function inProperties(...rewrites: readonly Rewrite[]): Rewrite {
  return inTurn(fills({ properties: {} }), at('properties', ...rewrites));
}

export function when(holds: (object: Json, context: Context) => unknown, ...rewrites: readonly Rewrite[]): Rewrite {
  return (object, context) => (holds(object, context) ? inTurn(...rewrites)(object, context) : object);
}

/** For a write at this API version or a later one. The back door writes at the latest. */
export function since(version: string, ...rewrites: readonly Rewrite[]): Rewrite {
  return when((_object, { request }) => (request.apiVersion ?? version) >= version, ...rewrites);
}

export function before(version: string, ...rewrites: readonly Rewrite[]): Rewrite {
  return when((_object, { request }) => (request.apiVersion ?? version) < version, ...rewrites);
}

export function inPreview(...rewrites: readonly Rewrite[]): Rewrite {
  return when((_object, { request }) => request.apiVersion?.endsWith('-preview'), ...rewrites);
}

export function onCreate(...rewrites: readonly Rewrite[]): Rewrite {
  return when((_object, { previous }) => !previous, ...rewrites);
}

export function onUpdate(...rewrites: readonly Rewrite[]): Rewrite {
  return when((_object, { previous }) => previous, ...rewrites);
}

type Values = Json | ((object: Json, context: Context) => Json);

function valuesOf(values: Values, object: Json, context: Context): Json {
  return typeof values === 'function' ? values(object, context) : values;
}

/** Defaults, at any depth, for what is missing. */
export function fills(defaults: Values): Rewrite {
  const fill = (object: Json, added: Json): Json =>
    Object.entries(added).reduce((result, [key, value]) => {
      const had = result[key];
      const filled = isObject(had) && isObject(value) ? fill(had, value) : (had ?? value);
      return filled === had ? result : { ...result, [key]: filled };
    }, object);
  return (object, context) => fill(object, valuesOf(defaults, object, context));
}

/** Defaults that are younger than some resources: an update does not add one that the resource has been without. */
export function fillsIfNew(defaults: Json): Rewrite {
  const among = (wanted: Json, had: Json): Json =>
    Object.fromEntries(
      Object.entries(wanted).flatMap(([key, value]) => {
        const old = had[key] ?? undefined;
        return old === undefined ? [] : [[key, isObject(value) && isObject(old) ? among(value, old) : value]];
      }),
    );
  return fills((_object, { previous }) => (previous ? among(defaults, previous) : defaults));
}

/** The same default for each path. */
export function fillsEach(paths: string, value: unknown): Rewrite {
  return fills(split(paths).reduce((all, path) => withValue(all, path, value), {}));
}

/** Values that replace what was sent. */
export function sets(values: Values): Rewrite {
  return (object, context) => mergePatch(object, valuesOf(values, object, context));
}

/** Read-only values that are chosen once. */
export function assigns(paths: string, choose: (context: Context) => unknown): Rewrite {
  return (object, context) =>
    split(paths).reduce(
      (result, path) => withValue(result, path, valueAt(context.previous, path) ?? choose(context)),
      object,
    );
}

export function now(): string {
  return new Date().toISOString();
}

export function stamps(paths: string): Rewrite {
  return assigns(paths, now);
}

export function guids(paths: string): Rewrite {
  return assigns(paths, () => randomUUID());
}

/** What survives a write without it. */
export function keeps(paths: string): Rewrite {
  return (object, { previous }) =>
    split(paths).reduce(
      (result, path) => withValue(result, path, valueAt(result, path) ?? valueAt(previous, path)),
      object,
    );
}

/** What a write is free to send, and cannot change. */
export function ignores(paths: string): Rewrite {
  return (object, { previous }) =>
    split(paths).reduce((result, path) => withValue(result, path, valueAt(previous, path)), object);
}

/** What is accepted, and not kept. */
export function drops(paths: string): Rewrite {
  return (object) => without(object, split(paths));
}

/** Changes each value that is there. */
export function maps(paths: string, change: (value: unknown) => unknown): Rewrite {
  return (object) =>
    split(paths).reduce((result, path) => {
      const value = valueAt(result, path);
      return value === undefined ? result : withValue(result, path, change(value));
    }, object);
}

export function mapsText(paths: string, change: (text: string) => unknown): Rewrite {
  return maps(paths, (value) => (typeof value === 'string' ? change(value) : value));
}

export function dropsIf(unwanted: string | number | boolean, paths: string): Rewrite {
  return maps(paths, (value) => (value === unwanted ? undefined : value));
}

export function dropsEmpty(paths: string): Rewrite {
  return maps(paths, (value) => (['""', '[]', '{}'].includes(JSON.stringify(value)) ? undefined : value));
}

/** Takes these words in any case, and keeps them in this one. */
export function spells(paths: string, words: string): Rewrite {
  return mapsText(paths, (text) => split(words).find((word) => sameText(word, text)) ?? text);
}

/** `westeurope` becomes `West Europe`. */
export function displays(paths: string): Rewrite {
  return mapsText(paths, displayLocation);
}

export function dropsZeroMilliseconds(paths: string): Rewrite {
  return mapsText(paths, (time) => time.replace(/\.0+Z$/, 'Z'));
}
