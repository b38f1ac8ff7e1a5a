/** The data in `upjet/`, which has a file for each of upjet's groups. `upjet/schema.json` has the same keys. */
import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { catalogInUse } from '../../../azure/catalog/catalog.js';
import type { Descriptor } from '../../../azure/catalog/descriptor.js';
import { fieldAt } from '../../../azure/catalog/facts.js';
import { parsePath, type Path } from '../../../json/path.js';
import type { Json, JsonObject } from '../../../json/value.js';

export interface KindMap {
  /** Ours, as `service/Kind`. For a part, its holder's. */
  readonly kind: string;
  /** For `spec.arm.apiVersion`, where `kind` has several. */
  readonly apiVersion?: string;
  /** The field that has the parent's ID, or those that have the names down to it, joined by `/`. A list is a choice. */
  readonly parent?: string | readonly string[];
  /** What a reference to the parent names, where the kind can sit under many. */
  readonly parentKind?: string;
  /** The field that has the holder's ID. */
  readonly partOf?: string;
  /** A template for the Azure name, where that is not the external name. */
  readonly name?: string;
  /** Where the paths start. If that is a list, the object is a new element of it. */
  readonly to?: string;
  readonly set?: JsonObject;
  readonly warn?: string;
  readonly fields: FieldMap;
  /** Where the attributes that upjet only reports are in our `status.atProvider`. */
  readonly status?: FieldMap;
}

export type FieldMap = Readonly<Record<string, string | Rule | readonly (string | Rule)[]>>;

/** What becomes of one of upjet's fields. `docs/upjet-maps.md` explains each key. */
export interface Rule {
  readonly to?: string;
  readonly formerly?: string;
  readonly default?: Json;
  readonly initial?: Json;
  readonly defaultFrom?: string;
  readonly once?: true;
  readonly when?: Condition;
  readonly unless?: Condition;
  readonly set?: JsonObject;

  readonly split?: string;
  readonly match?: string;
  readonly values?: JsonObject;
  readonly rename?: JsonObject;
  readonly times?: number;
  readonly format?: string;
  readonly as?: 'enabled' | 'disabled' | 'not' | 'json' | 'base64' | 'lower' | 'upper' | 'location' | 'name' | 'epoch';
  readonly join?: string;
  readonly pairs?: string | readonly [key: string, value: string];

  readonly ref?: string;
  readonly yields?: string;
  readonly reads?: string;
  readonly readsSecret?: string;
  readonly generate?: string;

  readonly fields?: FieldMap;
  readonly each?: FieldMap;
  readonly key?: string;
  readonly object?: string;
  readonly name?: string;

  readonly ignore?: string;
  readonly refuse?: string;
  readonly warn?: string;
}

export type Condition = string | JsonObject;

type GroupMap = Readonly<Record<string, KindMap | { readonly refuse: string }>>;

const groups = new Map<string, GroupMap>();

/** The kinds of one group. Its file is read when it is first asked for. */
export function mapsOf(group: string): GroupMap {
  const file = new URL(`../../../../upjet/${group}.yaml`, import.meta.url);
  const read = (): GroupMap => parse(readFileSync(file, 'utf8'), { merge: true, maxAliasCount: -1 }) as GroupMap;
  const maps = groups.get(group) ?? (existsSync(file) ? read() : {});
  groups.set(group, maps);
  return maps;
}

/** Empty for a field that the map does not have. */
export function rulesOf(fields: FieldMap, key: string): Rule[] {
  const rules = Object.hasOwn(fields, key) ? [fields[key] ?? []].flat() : [];
  return rules.map((rule) => (typeof rule === 'string' ? { to: rule } : rule));
}

/** The ways to give the parent. Each is one field with an ID, or the fields with the names from the outermost in. */
export function parentsOf({ parent = 'resourceGroupName', partOf }: KindMap): string[][] {
  return [partOf ?? parent].flat().map((fields) => fields.split('/'));
}

/** The kind's rules, and an empty one for each field that only places or names the resource. */
export function fieldsOf(map: KindMap): FieldMap {
  const naming = [...(map.name ?? '').matchAll(/\{(\w+)\}/g)].map(([, field = '']) => field);
  return { ...Object.fromEntries([...parentsOf(map).flat(), ...naming].map((field) => [field, {}])), ...map.fields };
}

/** `to` as a path below `base`. A leading dot stands for `properties.`, and a leading slash for the top of the body. */
export function pathOf(to: string | undefined, base: Path = []): Path {
  if (!to) return base;
  if (to.startsWith('/')) return pathOf(to.slice(1));
  return [...base, ...parsePath(to.startsWith('.') ? `properties${to}` : to)];
}

/** Where a kind's paths start. For a part that is an element of a list, that is taken to be the first. */
export function baseOf({ kind, to }: KindMap): Path {
  const path = pathOf(to);
  return fieldAt({ type: 'object', fields: descriptorOf(kind).fields }, path)?.type === 'array' ? [...path, 0] : path;
}

/** One of our kinds, by `service/Kind`. */
export function descriptorOf(name: string): Descriptor {
  const catalog = catalogInUse();
  const kind = catalog.kinds.find((each) => `${each.service}/${each.kind}` === name);
  if (!kind) throw new Error(`the catalogue has no kind ${name}: use the built-in one`);
  return catalog.descriptor(kind);
}
