import type { Descriptor, RequiredParameters, Scope } from '../../../azure/catalog/descriptor.js';
import { RESOURCE_GROUP } from '../../../identifiers/types.js';
import { asModel, distinct, identityOf, SCOPES, type Resource, type Schema } from '../model.js';

/** One call of an SDK. Its models are read only when asked for, since most calls are not on resources. */
export interface Operation {
  readonly method: string;
  /** Such as `/subscriptions/{id}/providers/Microsoft.Example/widgets/{name}`. */
  readonly path: string;
  readonly apiVersion: string | undefined;
  request(): Schema | undefined;
  response(): Schema | undefined;
  /** The values that a parameter of the path can have, if it is an enum. */
  valuesOf(parameter: string): readonly string[];
  /** The parameters that every call sends, each with its constant or default, or else empty. */
  required(): Record<keyof RequiredParameters, [name: string, value: string][]>;
}

type Address = Pick<Resource, 'type' | 'scopes' | 'fixedName' | 'fixedParentName'>;

/** The client sends these with every request. */
const ALWAYS_SENT = /^(api-version|accept|content-type)$/i;

/** A resource is a path that can be both written and read. */
export function resourcesOf(operations: readonly Operation[]): Resource[] {
  const paths = Map.groupBy(operations, ({ path }) => segmentsOf(path.replace(/\{.*?\}/g, '{}').toLowerCase()).join());
  const found = [...paths].flatMap(([path, calls]) => resourcesAt(calls, paths.get(`${path},list`) ?? []));
  const whole = found.filter(({ lacks }) => !lacks);
  for (const { type, put, get } of whole) {
    // A model that a PUT takes is a body only if a GET returns it too: the others are mere parameters.
    for (const model of distinct([get, put?.name === get?.name ? put : undefined])) {
      if (model) model.bodyOf = distinct([...(model.bodyOf ?? []), type]);
    }
  }
  // Where a type takes any name, a path for one particular name is a relic of an older API.
  const freelyNamed = new Set(whole.filter(({ fixedName }) => fixedName === undefined).map(identityOf));
  const current = found.filter(
    ({ type, fixedName }) => fixedName === undefined || !freelyNamed.has(identityOf({ type })),
  );
  return [...Map.groupBy(current, identityOf).values()].map((same) =>
    acrossScopes(same.some(({ lacks }) => !lacks) ? same.filter(({ lacks }) => !lacks) : same),
  );
}

/** `below` are the operations at `{path}/list`. */
function resourcesAt(operations: readonly Operation[], below: readonly Operation[]): Resource[] {
  const [GET, PUT, PATCH, DELETE, head] = ['GET', 'PUT', 'PATCH', 'DELETE', 'HEAD'].map((verb) =>
    operations.find(({ method }) => method === verb),
  );
  const list = below.find(({ method }) => method === 'POST');
  const write = PUT ?? (GET && PATCH);
  if (write?.apiVersion === undefined || !(GET ?? list ?? head)) return [];
  const { apiVersion } = write;
  return addressesOf(write)
    .map((address): Resource => ({
      ...address,
      apiVersion,
      deletable: DELETE !== undefined,
      ...(PUT ? {} : { lacks: ['PUT'] }),
      ...(GET ? {} : { lacks: ['GET'], readBy: list ? 'list' : 'HEAD' }),
      requires: requirementsOf({ GET, PUT, PATCH, DELETE }),
      put: asModel(write.request()),
      get: asModel((GET ?? list)?.response()),
      patch: asModel(PATCH?.request()),
    }))
    .filter((resource) => PUT ?? isMerge(resource));
}

/** Whether a PATCH has the shape of what a GET returns, unlike a JSON Patch or an action's parameters. */
function isMerge({ patch, get }: Resource): boolean {
  const names = [...(patch?.properties.keys() ?? [])];
  return names.length > 0 && names.every((name) => get?.properties.has(name));
}

function requirementsOf(operations: Readonly<Record<string, Operation | undefined>>): Descriptor['requires'] {
  const unlessEmpty = <T>(entries: (readonly [string, T | undefined])[]): Record<string, T> | undefined => {
    const kept = entries.filter((entry): entry is [string, T] => entry[1] !== undefined && !ALWAYS_SENT.test(entry[0]));
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
  return unlessEmpty(
    Object.entries(operations).map(([verb, operation]) => {
      const { headers = [], query = [] } = operation?.required() ?? {};
      const parameters = unlessEmpty([
        ['headers', unlessEmpty(headers.map(([name, value]) => [name.toLowerCase(), value]))],
        ['query', unlessEmpty(query)],
      ]);
      return [verb, parameters];
    }),
  );
}

/** A type may have a path for each scope. The narrowest is the usual one, so its bodies stand for all. */
function acrossScopes(resources: readonly Resource[]): Resource {
  const depth = ({ scopes }: Resource): number => Math.max(...scopes.map((scope) => SCOPES.indexOf(scope)));
  const usual = resources.reduce((best, resource) => (depth(resource) > depth(best) ? resource : best));
  const isParentFixed = resources.every(({ fixedParentName }) => fixedParentName === usual.fixedParentName);
  return {
    ...usual,
    scopes: SCOPES.filter((scope) => resources.some(({ scopes }) => scopes.includes(scope))),
    fixedParentName: isParentFixed ? usual.fixedParentName : undefined,
  };
}

/** Several, when a type segment is itself a parameter, as in DNS record sets. None, when the path is not an ARM ID. */
function addressesOf(operation: Operation): Address[] {
  const segments = segmentsOf(operation.path);
  if (/^subscriptions\/\{\w+\}\/resourcegroups\/\{\w+\}$/i.test(segments.join('/'))) {
    return [{ type: RESOURCE_GROUP, scopes: ['subscription'] }];
  }
  const at = segments.findLastIndex((segment, index) => segment === 'providers' && segments[index + 1]?.includes('.'));
  const [namespace = '', ...pairs] = segments.slice(at + 1);
  if (at < 0 || pairs.length === 0 || pairs.length % 2 === 1) return [];

  const choices = pairs.map((segment) => (isParameter(segment) ? operation.valuesOf(segment.slice(1, -1)) : [segment]));
  const [fixedName, fixedParentName] = [choices.at(-1), choices.at(-3)].map((names) =>
    names?.length === 1 ? names[0] : undefined,
  );
  return choices
    .filter((_, index) => index % 2 === 0)
    .reduce((types, next) => types.flatMap((type) => next.map((segment) => `${type}/${segment}`)), [namespace])
    .map((type) => ({ type, scopes: scopesOf(segments.slice(0, at)), fixedName, fixedParentName }));
}

function scopesOf(prefix: readonly string[]): readonly Scope[] {
  const [first = ''] = prefix;
  if (prefix.length === 0) return ['tenant'];
  if (prefix.length === 1) return /scope/i.test(first) ? SCOPES : ['resource'];
  if (prefix.length === 2) return ['subscription'];
  if (prefix.length > 4) return ['resource'];
  if (first !== 'providers') return ['resourceGroup'];
  return /^managementGroups$/i.test(prefix[2] ?? '') ? ['managementGroup'] : ['resource'];
}

function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

function isParameter(segment: string): boolean {
  return segment.startsWith('{');
}
