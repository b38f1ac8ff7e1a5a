import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { SecretInput } from '../../external/client.js';
import { setAt } from '../../json/access.js';
import { formatPath, parsePath, type Path } from '../../json/path.js';
import { measure } from '../../json/size.js';
import { canonical, type Json, type JsonObject } from '../../json/value.js';
import { messageOf } from '../../kube/errors.js';
import { RESOLVED } from '../limits.js';
import type { ManagedResource } from '../resource.js';
import {
  givesName,
  usesSelf,
  type InputRules,
  type KeyReference,
  type Reader,
  type ReferableField,
  type Selections,
} from '../inputs.js';
import { AwaitingReadiness, AwaitingTarget, Targets } from './targets.js';
import { pointersAt, sitesOf, suffixesOf, withoutReferenceFields, type Site } from './sites.js';
import { readSecret, readValue, tooMuch, toSecretInput, type Value } from './values.js';

export interface Resolved {
  readonly forProvider: JsonObject;
  readonly secrets: readonly SecretInput[];
  readonly selections: Selections;
  /** Where an entry of `valuesFrom` gives it. */
  readonly externalName?: string | undefined;
}

/** The value of a placeholder such as `self.id`, given what has been resolved so far. Nothing, if there is no such one. */
export type BuiltIn = (name: string, soFar: Resolved) => Promise<string | undefined>;

type SiteReader = (site: Site) => Promise<Value | undefined>;

/**
 * Fills in references, secret inputs and `valuesFrom`. The result lives for one reconcile and is never written to the
 * spec, so it follows its sources, and GitOps has nothing to fight.
 */
export async function resolveInputs(
  resource: ManagedResource,
  rules: InputRules,
  reader: Reader,
  selections: Selections = {},
  askBuiltIn?: BuiltIn,
): Promise<Resolved> {
  const targets = new Targets(resource, reader, selections);
  const secrets: SecretInput[] = [];
  let { forProvider } = resource.spec;
  let externalName: string | undefined;
  const soFar = (): Resolved => ({ forProvider, secrets, selections: targets.selections, externalName });
  const builtIns = new Map<string, string | undefined>();
  const builtIn = async (name: string): Promise<string | undefined> => {
    if (!builtIns.has(name)) builtIns.set(name, await askBuiltIn?.(name, soFar()));
    return builtIns.get(name);
  };
  const sources = { resource, reader, targets, builtIn, kinds: rules.valuesTarget ? [rules.valuesTarget] : [] };
  let filled = 0;
  const fill = (path: Path, found: Value | undefined): void => {
    if (!found) return;
    const size = measure(found.value, { bytes: RESOLVED.bytes - filled, depth: RESOLVED.depth - path.length });
    if (typeof size !== 'number' || path.length > RESOLVED.depth) throw tooMuch(size === 'bytes' ? size : 'depth');
    filled += size;
    try {
      forProvider = setAt(forProvider, path, found.value);
    } catch (cause) {
      throw new Error(`${messageOf(cause)}; correct the path, or spec.forProvider`, { cause });
    }
    if (found.secrets.length > 0) secrets.push(toSecretInput(formatPath(path), found));
  };
  const fillSites = async (path: string, suffixes: readonly string[], read: SiteReader): Promise<void> => {
    for (const site of sitesOf(forProvider, path, suffixes)) {
      await naming(`spec.forProvider.${formatPath(site.path)}`, async () => fill(site.path, await read(site)));
      forProvider = withoutReferenceFields(forProvider, site);
    }
  };

  for (const field of rules.references ?? []) {
    await fillSites(field.path, suffixesOf(field), async (site) => referencedValue(site, field, targets));
  }
  for (const { path, json = false } of rules.secrets ?? []) {
    await fillSites(path, ['SecretRef'], ({ referenceFields }) =>
      readSecret(sources, referenceFields.SecretRef as unknown as KeyReference, json),
    );
  }
  // Any other entry may name or place the resource, and so has to come before those that use its ID.
  const entries = [...(resource.spec.valuesFrom ?? []).entries()];
  for (const [index, entry] of entries.sort(([, a], [, b]) => Number(usesSelf(a)) - Number(usesSelf(b)))) {
    await naming(`spec.valuesFrom[${index}]`, async () => {
      if (givesName(entry)) {
        if (usesSelf(entry)) throw new Error('a name cannot be made of itself; take self out of the template');
        externalName = toName(await readValue(entry, sources));
        return;
      }
      const path = [...(rules.valuesRoot ? [rules.valuesRoot] : []), ...parsePath(entry.path)];
      fill(path, await readValue(entry, sources));
    });
  }
  // One value can go to many places.
  const size = measure(forProvider, RESOLVED);
  if (typeof size !== 'number') throw new Error(`cannot resolve references: ${tooMuch(size).message}`);
  return soFar();
}

function toName(found: Value | undefined): string {
  if (!found) throw new Error('the name has no source; create it, and take policy.resolution off the reference');
  if (found.secrets.length > 0) throw new Error('a name is shown to everyone; take it from anything but a Secret');
  if (typeof found.value !== 'string' || found.value === '') throw new Error('a name must be text; correct its source');
  return found.value;
}

/** Whether a failure of {@link resolveInputs} lasts until another object changes. */
export function isAwaitingTarget(error: unknown): boolean {
  return error instanceof Error && error.cause instanceof AwaitingTarget;
}

export function isAwaitingReadiness(error: unknown): boolean {
  return error instanceof Error && error.cause instanceof AwaitingReadiness;
}

function referencedValue(site: Site, { targets: kinds, many }: ReferableField, targets: Targets): Value | undefined {
  const { selector, references: named } = pointersAt(site);
  const references = selector ? targets.select(formatPath(site.path), selector, kinds, many !== undefined) : named;
  const found = references.map((reference) => targets.follow(reference, { kinds })).filter((id) => id !== undefined);
  const ids = selector ? [...new Set(found)].sort((a, b) => (canonical(a) < canonical(b) ? -1 : 1)) : found;
  if (ids[0] === undefined) return undefined;
  const keys = (): Json => Object.fromEntries(ids.map((id) => [id as string, {}]));
  return { value: many === 'list' ? ids : many === 'keys' ? keys() : ids[0], secrets: [] };
}

async function naming(path: string, resolve: () => Promise<void>): Promise<void> {
  // Each value filled in copies its list, and a spec can have thousands.
  await letOthersRun();
  try {
    await resolve();
  } catch (cause) {
    throw new Error(`cannot resolve references: ${path}: ${messageOf(cause)}`, { cause });
  }
}
