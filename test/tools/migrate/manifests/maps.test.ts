import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import type { Descriptor, Field } from '../../../../src/azure/catalog/descriptor.js';
import { EVERY, formatPath, type Path } from '../../../../src/json/path.js';
import { isList, isObject, type Json, type JsonObject } from '../../../../src/json/value.js';
import {
  baseOf,
  descriptorOf,
  fieldsOf,
  mapsOf,
  pathOf,
  rulesOf,
} from '../../../../src/tools/migrate/manifests/map.js';
import type { FieldMap, KindMap, Rule } from '../../../../src/tools/migrate/manifests/map.js';

const GROUPS = readdirSync('upjet').flatMap((file) => /^(.*)\.yaml$/.exec(file)?.[1] ?? []);
const fitsSchema = new Ajv({ allErrors: true, allowUnionTypes: true }).compile(
  JSON.parse(readFileSync('upjet/schema.json', 'utf8')) as object,
);

interface Scope {
  readonly main: Descriptor;
  readonly kind: Descriptor;
  readonly base: Path;
  /** Of this block, and then of those around it. */
  readonly blocks: readonly FieldMap[];
  readonly isStatus: boolean;
}

/** Unlike the product's own look-up, it minds case, and tells a list from a map. */
function fieldAt(kind: Descriptor, path: Path, isStatus: boolean): Field | undefined {
  const envelope = isStatus ? ({ id: { type: 'string' }, name: { type: 'string' } } as const) : {};
  return path.reduce<Field | undefined>(
    (field, step) => {
      if (field?.type === 'any') return field;
      const member = (name: string) => field?.fields?.[name] ?? (field?.open && { type: 'any' as const });
      const isList = field?.type === 'array';
      const next =
        typeof step !== 'string' ? isList && field.items : field?.type === 'map' ? field.items : member(step);
      return next && (isStatus ? !next.secret && !next.writeOnly : !next.readOnly) ? next : undefined;
    },
    { type: 'object', fields: { ...envelope, ...kind.fields } },
  );
}

function faultsAt(scope: Scope, to: string, values: readonly Json[] = []): string[] {
  const kind = to.startsWith('/') ? scope.main : scope.kind;
  const visit = (path: Path, value?: Json): string[] => {
    const field = fieldAt(kind, path, scope.isStatus);
    if (!field) return [`${kind.kind} has no ${formatPath(path)}`];
    if (isList(value)) return value.flatMap((each) => visit(field.type === 'array' ? [...path, 0] : path, each));
    if (isObject(value)) return Object.entries(value).flatMap(([key, each]) => visit([...path, key], each));
    const isAllowed = (each: string) =>
      each.replaceAll(' ', '').toLowerCase() === String(value).replaceAll(' ', '').toLowerCase();
    if (typeof value !== 'string' || value.includes('{') || ((field.enum ?? field.known)?.some(isAllowed) ?? true))
      return [];
    return [`${formatPath(path)} cannot be ${value}`];
  };
  return [undefined, ...values].flatMap((value) => visit(pathOf(to, scope.base), value));
}

const faultsOfSet = (scope: Scope, set: JsonObject = {}) =>
  Object.entries(set).flatMap(([to, value]) => faultsAt(scope, to, [value ?? null]));

function isKnown(name: string, blocks: readonly FieldMap[]): boolean {
  const [first = '', ...rest] = name.split('.');
  const rules = blocks.map((fields) => rulesOf(fields, first)).find((each) => each.length > 0);
  if (!rules) return /^(\d?|\$(id|name|position|tenant|subscription))$/.test(name);
  return (
    rest.length === 0 ||
    rules.some((rule) => rule.pairs) ||
    isKnown(
      rest.join('.'),
      rules.map((rule) => rule.fields ?? rule.each ?? {}),
    )
  );
}

function faultsOfRule(rule: Rule, outer: Scope): string[] {
  const inner = rule.fields ?? rule.each;
  const blocks = inner ? [inner, ...outer.blocks] : outer.blocks;
  const scope = rule.object ? { ...outer, kind: descriptorOf(rule.object), base: [] } : outer;
  if (rule.ref) descriptorOf(rule.ref);

  const templates = [rule.format, rule.name, ...Object.values(rule.set ?? {})].filter(
    (each) => typeof each === 'string',
  );
  const named = templates.flatMap((text) => [...text.matchAll(/\{([\w.$]*)\}/g)].map(([, name = '']) => name));
  const tested = [rule.when, rule.unless, rule.generate, rule.defaultFrom].flatMap((each) =>
    isObject(each) ? Object.keys(each) : (each ?? []),
  );
  const unknown = [
    ...named.filter((name) => !isKnown(name, blocks)),
    ...tested.filter((name) => !isKnown(name, outer.blocks)),
  ];
  const faults = unknown.map((name) => `there is no field ${name}`);

  if (inner) {
    const steps = rule.key ? ['key'] : rule.each && rule.to !== undefined ? [0] : [];
    const kind = rule.to?.startsWith('/') ? scope.main : scope.kind;
    const within = { ...scope, kind, base: [...pathOf(rule.to, scope.base), ...steps], blocks };
    return [...faults, ...faultsOfSet(within, rule.set), ...faultsOf(inner, within)];
  }
  if (!(rule.to ?? rule.set ?? rule.ignore ?? rule.refuse ?? rule.warn)) faults.push('it says nothing');
  if (rule.to) {
    const isPlain = !(rule.values ?? rule.rename ?? rule.format ?? rule.as ?? rule.split ?? rule.join ?? rule.pairs);
    const results = [...Object.values(rule.values ?? rule.rename ?? {}), ...(isPlain ? [rule.default] : [])];
    faults.push(...faultsAt(scope, rule.to, rule.format ? [] : results.map((each) => each ?? null)));
    const base = [...pathOf(rule.to, scope.base), EVERY] as Path;
    faults.push(
      ...(typeof rule.pairs === 'object' ? rule.pairs : []).flatMap((to) => faultsAt({ ...scope, base }, to)),
    );
  }
  return [...faults, ...faultsOfSet(scope, rule.set)];
}

function faultsOf(fields: FieldMap, scope: Scope): string[] {
  return Object.keys(fields).flatMap((key) =>
    rulesOf(fields, key).flatMap((rule) => faultsOfRule(rule, scope).map((fault) => `${key}: ${fault}`)),
  );
}

function faultsOfKind(map: KindMap): string[] {
  const kind = descriptorOf(map.kind);
  if (map.parentKind) descriptorOf(map.parentKind);
  const scope = { main: kind, kind, base: baseOf(map), blocks: [fieldsOf(map)], isStatus: false };
  const status = faultsOf(map.status ?? {}, { ...scope, isStatus: true });
  return [...new Set([...faultsOfSet(scope, map.set), ...faultsOf(map.fields, scope), ...status])];
}

describe.each(GROUPS)('upjet/%s.yaml', (group) => {
  test('fits the schema', () => {
    expect(fitsSchema(mapsOf(group)) ? [] : fitsSchema.errors).toEqual([]);
  });

  test('names only kinds, fields and values that there are', () => {
    const faults = Object.entries(mapsOf(group)).flatMap(([kind, map]) =>
      'refuse' in map ? [] : faultsOfKind(map).map((fault) => `${kind}: ${fault}`),
    );
    expect(faults).toEqual([]);
  });
});

test('a path that a kind lacks, a value that it refuses and a field that upjet lacks are found', () => {
  const fields = {
    a: '.nothing',
    b: { to: '.provisioningState' },
    c: { to: 'identity.type', default: 'Odd', when: 'd' },
  };
  expect(faultsOfKind({ kind: 'compute/VirtualMachine', fields })).toEqual([
    'a: VirtualMachine has no properties.nothing',
    'b: VirtualMachine has no properties.provisioningState',
    'c: there is no field d',
    'c: identity.type cannot be Odd',
  ]);
});
