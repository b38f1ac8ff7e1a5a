import type { SecretInput } from '../../external/client.js';
import { getAt, setAt } from '../../json/access.js';
import { formatPath, parsePath } from '../../json/path.js';
import { canonical, type Json, type JsonObject } from '../../json/value.js';
import { messageOf } from '../../kube/errors.js';
import type { ManagedResource } from '../resource.js';
import type { InputRules, Reader, Reference, ReferenceField, Selections, Selector } from './shapes.js';
import { Targets } from './targets.js';
import { readValue, toSecretInput } from './values.js';

export interface Resolved {
  readonly forProvider: JsonObject;
  readonly secrets: readonly SecretInput[];
  readonly selections: Selections;
}

/**
 * Fills in references and `valuesFrom`. The result lives for one pass and is never written to the spec, so it follows
 * its sources, and GitOps has nothing to fight.
 */
export async function resolveInputs(
  resource: ManagedResource,
  rules: InputRules,
  reader: Reader,
  selections: Selections = {},
): Promise<Resolved> {
  const targets = new Targets(resource, reader, selections);
  const secrets: SecretInput[] = [];
  let { forProvider } = resource.spec;

  for (const field of rules.references ?? []) {
    await naming(`spec.forProvider.${field.path}`, async () => {
      const value = referencedValue(forProvider, field, targets);
      if (value !== undefined) forProvider = setAt(forProvider, parsePath(field.path), value);
    });
  }
  for (const [index, entry] of (resource.spec.valuesFrom ?? []).entries()) {
    await naming(`spec.valuesFrom[${index}]`, async () => {
      const path = [...(rules.valuesRoot ? [rules.valuesRoot] : []), ...parsePath(entry.path)];
      const found = await readValue(entry, { resource, reader, targets });
      if (!found) return;
      forProvider = setAt(forProvider, path, found.value);
      if (found.secrets.length > 0) secrets.push(toSecretInput(formatPath(path), found));
    });
  }
  return { forProvider, secrets, selections: targets.selections };
}

/** As in Crossplane, a value that is set wins over a reference, and a reference over a selector, unless `Always`. */
function referencedValue(forProvider: JsonObject, field: ReferenceField, targets: Targets): Json | undefined {
  const twin = (suffix: string): unknown => getAt(forProvider, parsePath(field.path + suffix));
  const selector = twin('Selector') as Selector | undefined;
  const named = [twin(field.list ? 'Refs' : 'Ref') ?? []].flat() as Reference[];
  const always = (pointer: Reference | Selector): boolean => pointer.policy?.resolve === 'Always';
  if (twin('') !== undefined && !(selector ? always(selector) : named.some(always))) return undefined;

  const selecting = selector !== undefined && (named.length === 0 || always(selector));
  const references = selecting ? targets.select(field.path, selector, field.target, field.list ?? false) : named;
  const values = references
    .map((reference) => targets.follow(reference, { defaultKind: field.target }))
    .filter((value) => value !== undefined);
  if (!field.list || values.length === 0) return values[0];
  return selecting ? [...new Set(values)].sort((a, b) => (canonical(a) < canonical(b) ? -1 : 1)) : values;
}

async function naming(path: string, resolve: () => Promise<void>): Promise<void> {
  try {
    await resolve();
  } catch (cause) {
    throw new Error(`cannot resolve references: ${path}: ${messageOf(cause)}`, { cause });
  }
}
