/** Finding reference fields in a spec: the members beside a field that say where its value comes from. */
import { expand, getAt, removeAll } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { entries, isObject, member, type Json, type JsonObject } from '../../json/value.js';
import type { Reference, ReferableField, Selector } from '../inputs.js';

/** One place in a spec where a field has a reference field. A field inside a list has one for each element. */
export interface Site {
  readonly path: Path;
  readonly value: Json | undefined;
  /** By suffix. */
  readonly referenceFields: JsonObject;
}

export function sitesOf(forProvider: JsonObject, pattern: string, suffixes: readonly string[]): Site[] {
  const path = parsePath(pattern);
  const field = path.at(-1) as string;
  return expand(forProvider, path.slice(0, -1)).flatMap((holderPath) => {
    const holder = getAt(forProvider, holderPath);
    const referenceFields = Object.fromEntries(suffixes.map((suffix) => [suffix, member(holder, field + suffix)]));
    return entries(referenceFields).length > 0
      ? [{ path: [...holderPath, field], value: member(holder, field), referenceFields }]
      : [];
  });
}

export function suffixesOf({ suffixes, many }: ReferableField): readonly string[] {
  return suffixes ?? [many ? 'Refs' : 'Ref', 'Selector'];
}

/** Where a value comes from: the selector if there is one, and else the references. */
export interface Pointers {
  readonly references: readonly Reference[];
  readonly selector?: Selector | undefined;
}

/** As in Crossplane, a value that is set wins over a reference, and a reference over a selector, unless `Always`. */
export function pointersAt({ value, referenceFields }: Site): Pointers {
  const selector = referenceFields.Selector as Selector | undefined;
  const references = [referenceFields.Ref ?? referenceFields.Refs ?? []].flat() as unknown as Reference[];
  const always = ({ policy }: Reference | Selector): boolean => policy?.resolve === 'Always';
  if (value !== undefined && !(selector ? always(selector) : references.some(always))) return { references: [] };
  return selector && (references.length === 0 || always(selector)) ? { references: [], selector } : { references };
}

/** No client should see a reference field. An object that held nothing else, such as `subnet`, goes with it. */
export function withoutReferenceFields(forProvider: JsonObject, { path, referenceFields }: Site): JsonObject {
  const [holderPath, field] = [path.slice(0, -1), path.at(-1) as string];
  const rest = removeAll(
    forProvider,
    entries(referenceFields).map(([suffix]) => [...holderPath, field + suffix]),
  );
  const holder = getAt(rest, holderPath);
  const emptied = typeof holderPath.at(-1) === 'string' && isObject(holder) && entries(holder).length === 0;
  return emptied ? removeAll(rest, [holderPath]) : rest;
}
