import type { Catalog } from '../../azure/catalog/catalog.js';
import { formatPath } from '../../json/path.js';
import { keyOf } from '../../kube/objects.js';
import { ARM_RESOURCE, typeOf } from '../../provider/api.js';
import { armResourceInputs, inputsOf } from '../../provider/kinds/inputs.js';
import type { InputRules, Reference, Selector, TargetKind, ValueSource } from '../../runtime/inputs.js';
import { Targets } from '../../runtime/references/targets.js';
import { pointersAt, sitesOf, suffixesOf, type Pointers } from '../../runtime/references/sites.js';
import { controllerOf, groupKind, identityOf, type ManagedResource } from '../../runtime/resource.js';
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

/** A field that other objects fill. */
interface Input extends Pointers {
  readonly path: string;
  readonly kinds: readonly TargetKind[];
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
    return inputsIn(object, this.#rulesFor(object)).flatMap((input) => {
      const { path, references, selector } = input;
      return (selector ? this.#select(entry, selector, input) : references).flatMap((reference) => {
        const { apiVersion, kind, name, policy } = reference;
        const kinds = apiVersion && kind ? [{ apiVersion, kind }] : input.kinds;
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

  #select({ object, selections }: Entry, selector: Selector, { path, kinds }: Input): Reference[] {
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

function inputsIn({ spec }: ManagedResource, rules: InputRules): Input[] {
  const inFields = (rules.references ?? []).flatMap((field) =>
    sitesOf(spec.forProvider, field.path, suffixesOf(field)).map((site) => ({
      ...pointersAt(site),
      path: formatPath(site.path),
      kinds: field.targets,
    })),
  );
  const inSource = (path: string, { resourceRef, resourceSelector: selector }: ValueSource): Input => ({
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
