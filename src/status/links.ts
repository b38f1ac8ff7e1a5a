import type { Catalog } from '../catalog/catalog.js';
import { formatPath } from '../json/path.js';
import { keyOf } from '../kube/objects.js';
import { ARM_RESOURCE, typeOf } from '../provider/api.js';
import { armResourceInputs, inputsOf } from '../provider/kinds/inputs.js';
import type { InputRules, Reference, Selector, TargetKind, ValueSource } from '../runtime/references/shapes.js';
import { sitesOf } from '../runtime/references/twins.js';
import { controllerOf, groupKind, identityOf, type ManagedResource } from '../runtime/resource.js';
import { Targets } from '../runtime/references/targets.js';
import type { Entry } from './entry.js';

/** One object that a spec draws on. */
export interface Link {
  /** The field that it fills. */
  readonly path: string;
  /** What it may be, in order. */
  readonly kinds: readonly TargetKind[];
  readonly namespace: string;
  readonly name: string;
  readonly optional: boolean;
  readonly target: Entry | undefined;
}

interface Pointers {
  readonly path: string;
  readonly kinds: readonly TargetKind[];
  readonly references: readonly Reference[];
  readonly selector: Selector | undefined;
}

/** For a kind that the catalogue lacks. Only references that name their kind can be followed. */
const PLACEMENT_ALONE: InputRules = {
  references: ['parentId', 'resourceGroupName'].map((path) => ({ path, targets: [] })),
};

/** A wider selector is not followed: thousands of objects that each have one would take quadratic time. */
const MOST_CANDIDATES = 200;

/** Follows references and selectors among the listed objects, by the provider's own rules. */
export class Links {
  readonly #byIdentity: ReadonlyMap<string, Entry>;
  readonly #byTrait = new Map<string, ManagedResource[]>();
  readonly #rules = new Map<string, InputRules>();
  readonly #catalog: Catalog;

  constructor(entries: readonly Entry[], catalog: Catalog) {
    this.#catalog = catalog;
    this.#byIdentity = new Map(entries.map((entry) => [identityOf(entry.object), entry]));
    for (const { object } of entries) {
      for (const trait of traits(
        object,
        object.metadata.namespace,
        object.metadata.labels,
        controllerOf(object)?.uid,
      )) {
        const sharers = this.#byTrait.get(trait) ?? [];
        if (sharers.push(object) === 1) this.#byTrait.set(trait, sharers);
      }
    }
  }

  of(entry: Entry): Link[] {
    const { object } = entry;
    return pointersOf(object, this.#rulesFor(object)).flatMap((pointers) => {
      const { path, references, selector } = pointers;
      const selecting = selector && (references.length === 0 || isAlways(selector));
      return (selecting ? this.#select(entry, selector, pointers) : references).flatMap((reference) => {
        const { apiVersion, kind, name, policy } = reference;
        const kinds = apiVersion && kind ? [{ apiVersion, kind }] : pointers.kinds;
        const namespace = reference.namespace || object.metadata.namespace;
        const target = kinds
          .map((each) => this.#byIdentity.get(`${groupKind(each)} ${keyOf({ namespace, name })}`))
          .find(Boolean);
        return kinds.length > 0
          ? { path, kinds, namespace, name, optional: policy?.resolution === 'Optional', target }
          : [];
      });
    });
  }

  #select({ object, selections }: Entry, selector: Selector, { path, kinds }: Pointers): Reference[] {
    const controller = selector.matchControllerRef ? controllerOf(object)?.uid : undefined;
    const list = (kind: TargetKind, namespace: string): ManagedResource[] => {
      const fewest = traits(kind, namespace, selector.matchLabels, controller)
        .map((trait) => this.#byTrait.get(trait) ?? [])
        .reduce((a, b) => (b.length < a.length ? b : a));
      return fewest.length > MOST_CANDIDATES ? [] : fewest;
    };
    const none = async (): Promise<undefined> => undefined;
    const reader = { list, get: () => undefined, secret: none, configMap: none };
    try {
      return new Targets(object, reader, selections).select(path, selector, kinds, true);
    } catch {
      // It matches nothing, or is malformed, and the Synced condition says which.
      return [];
    }
  }

  #rulesFor(object: ManagedResource): InputRules {
    const key = groupKind(object);
    const rules = this.#rules.get(key) ?? rulesIn(this.#catalog, key);
    this.#rules.set(key, rules);
    return rules;
  }
}

function rulesIn(catalog: Catalog, key: string): InputRules {
  if (key === groupKind(ARM_RESOURCE)) return armResourceInputs(catalog);
  const kind = catalog.kinds.find((each) => groupKind(typeOf(each)) === key);
  return kind ? inputsOf(catalog.descriptor(kind), catalog) : PLACEMENT_ALONE;
}

/** The keys under which an object is indexed, and by which a selector narrows its search. */
function traits(kind: TargetKind, namespace: string, labels: Selector['matchLabels'], controller?: string): string[] {
  const pairs = Object.entries(labels ?? {}).map(([key, value]) => `${key}=${value}`);
  return ['', ...pairs, ...(controller ? [controller] : [])].map((trait) => `${groupKind(kind)} ${namespace} ${trait}`);
}

function pointersOf({ spec }: ManagedResource, rules: InputRules): Pointers[] {
  const inFields = (rules.references ?? []).flatMap(({ path: pattern, suffixes, many, targets: kinds }) =>
    sitesOf(spec.forProvider, pattern, suffixes ?? [many ? 'Refs' : 'Ref', 'Selector']).flatMap(
      ({ path, value, twins }) => {
        const selector = twins.Selector as Selector | undefined;
        const references = [twins.Ref ?? twins.Refs ?? []].flat() as unknown as Reference[];
        const isOverridden = value !== undefined && !(selector ? [selector] : references).some(isAlways);
        return isOverridden ? [] : { path: formatPath(path), kinds, references, selector };
      },
    ),
  );
  const inSource = (path: string, { resourceRef, resourceSelector: selector }: ValueSource): Pointers => ({
    path,
    kinds: rules.valuesTarget ? [rules.valuesTarget] : [],
    references: resourceRef ? [resourceRef] : [],
    selector,
  });
  const inValues = (spec.valuesFrom ?? []).flatMap((entry) => [
    inSource(entry.path, entry),
    ...Object.entries(entry.values ?? {}).map(([name, source]) => inSource(`${entry.path} ${name}`, source)),
  ]);
  return [...inFields, ...inValues];
}

function isAlways({ policy }: Reference | Selector): boolean {
  return policy?.resolve === 'Always';
}
