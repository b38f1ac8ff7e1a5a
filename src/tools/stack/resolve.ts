/** Runs the provider's own resolver over files. */
import { setAt } from '../../json/access.js';
import { formatPath, parsePath, type Path } from '../../json/path.js';
import type { Json, JsonObject } from '../../json/value.js';
import type { Condition } from '../../runtime/conditions.js';
import { checkDependencies } from '../../runtime/references/order.js';
import { resolveInputs, type BuiltIn, type Resolved } from '../../runtime/references/resolve.js';
import { givesName, type KeyReference, type Reader, type Target, type ValueSource } from '../../runtime/inputs.js';
import { sitesOf } from '../../runtime/references/sites.js';
import { SECRET, type DataObject } from '../../runtime/secrets.js';
import { EXTERNAL_NAME } from '../../runtime/wire.js';
import { defaultNameOf, type Member } from './member.js';
import type { Stack } from './stack.js';
import { namespaceOf } from '../../runtime/resource.js';

export interface SecretKey extends KeyReference {
  readonly namespace: string;
  /** It fills a field that is no string, so its text must be JSON. */
  readonly json: boolean;
}

/** What files cannot tell. An answer may be the real value, or text that stands in for it. */
export interface Outside {
  /** What the member's resource has at `path`, once it exists. */
  observed(member: Member, path: Path): Json | undefined;
  secret(key: SecretKey): string | undefined;
}

const READY: Condition[] = [{ type: 'Ready', status: 'True', reason: 'Available', lastTransitionTime: '' }];

/** Fills in a member's references, secret inputs and `valuesFrom`. `outside` hears of just the members that it waits for. */
export async function resolveMember(
  stack: Stack,
  member: Member,
  outside: Outside,
  builtIn: BuiltIn,
): Promise<Resolved> {
  const { resource, rules } = member;
  const namespace = namespaceOf(resource);
  const paths: Path[] = [];
  const keys = new Map<string, SecretKey>();

  // No resource can be made up that has a value at every path, so each path that is asked for gets a member of its own.
  function redirect<T extends ValueSource>(source: T): T {
    if (source.secretKeyRef) want(source.secretKeyRef, false);
    const [status, atProvider, ...path] = source.fieldPath ? parsePath(source.fieldPath) : [];
    if (status !== 'status' || atProvider !== 'atProvider') return source;
    paths.push(path);
    return { ...source, fieldPath: formatPath(['status', 'observed', formatPath(path)]) };
  }
  /** One key may serve as text here and as JSON there, and a stand-in differs between the two. */
  function want({ name, key }: KeyReference, json: boolean): JsonObject {
    const alias = json ? `${key} as JSON` : key;
    keys.set(`${name}/${alias}`, { namespace, name, key, json });
    return { name, key: alias };
  }

  const valuesFrom = resource.spec.valuesFrom?.map((entry) => {
    const values = Object.entries(entry.values ?? {}).map(([name, source]) => [name, redirect(source)] as const);
    return { ...redirect(entry), values: Object.fromEntries(values) };
  });
  let { forProvider } = resource.spec;
  for (const { path, json = false } of rules.secrets ?? []) {
    for (const site of sitesOf(forProvider, path, ['SecretRef'])) {
      const referenceField = [...site.path.slice(0, -1), `${site.path.at(-1) as string}SecretRef`];
      const wanted = want(site.referenceFields.SecretRef as unknown as KeyReference, json);
      forProvider = setAt(forProvider, referenceField, wanted);
    }
  }

  const reader: Reader = {
    get(kind, at, name) {
      const target = stack.index.get(kind, { namespace: at, name });
      return target && asReady(target, paths, outside);
    },
    list: (kind, at, labels) => stack.index.list(kind, at, labels).map((target) => asReady(target, paths, outside)),
    secret: async (_at, name) => secretOf(name, keys, outside),
    configMap: async (at, name) => stack.configMap(at, name),
  };
  checkDependencies(resource, rules, reader);
  return resolveInputs(
    { ...resource, spec: { ...resource.spec, forProvider, valuesFrom } },
    rules,
    reader,
    {},
    builtIn,
  );
}

function asReady(member: Member, paths: readonly Path[], outside: Outside): Target {
  const { metadata, spec } = member.resource;
  return {
    ...member.resource,
    metadata: {
      ...metadata,
      annotations: {
        ...metadata.annotations,
        get [EXTERNAL_NAME]() {
          if (spec.valuesFrom?.some(givesName)) return outside.observed(member, ['name']);
          return metadata.annotations?.[EXTERNAL_NAME] ?? defaultNameOf(member.descriptor, member.resource);
        },
      },
    },
    // The resolver looks at many candidates, and at the status of only the one that it follows.
    get status() {
      const observed = Object.fromEntries(paths.map((path) => [formatPath(path), outside.observed(member, path)]));
      return { conditions: READY, atProvider: { id: outside.observed(member, ['id']) }, observed };
    },
  } as Target;
}

function secretOf(name: string, keys: ReadonlyMap<string, SecretKey>, outside: Outside): DataObject {
  const data = [...keys].flatMap(([alias, key]) => {
    const text = key.name === name ? outside.secret(key) : undefined;
    return text === undefined ? [] : [[alias.slice(name.length + 1), Buffer.from(text).toString('base64')] as const];
  });
  return { apiVersion: SECRET.apiVersion, kind: SECRET.kind, metadata: { name }, data: Object.fromEntries(data) };
}
