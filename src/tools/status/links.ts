import type { Catalog } from '../../azure/catalog/catalog.js';
import { formatPath } from '../../json/path.js';
import { DEPENDS_ON } from '../../provider/kinds/inputs.js';
import type { InputRules, Reference, Selector, TargetKind, ValueSource } from '../../runtime/inputs.js';
import { dependenciesOf } from '../../runtime/references/order.js';
import { Targets } from '../../runtime/references/targets.js';
import { pointersAt, sitesOf, suffixesOf, type Pointers } from '../../runtime/references/sites.js';
import { controllerOf, namespaceOf, type ManagedResource } from '../../runtime/resource.js';
import { kindOf } from '../stack/member.js';
import { ObjectIndex } from '../stack/object-index.js';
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

export type LinksOf = (entry: Entry) => Link[];

/** A field that other objects fill. */
interface Input extends Pointers {
  readonly path: string;
  readonly kinds: readonly TargetKind[];
}

/** For a kind that the catalogue lacks. Only references that name their kind can be followed. */
const PLACEMENT_ALONE: InputRules = {
  references: ['parentId', 'resourceGroupName'].map((path) => ({ path, targets: [] })),
  dependsOn: DEPENDS_ON,
};

/** A wider selector is not followed: thousands of objects that each have one would take quadratic time. */
const MOST_CANDIDATES = 200;

/** Follows references and selectors among the listed objects, by the provider's own rules. */
export function linksAmong(entries: readonly Entry[], catalog: Catalog): LinksOf {
  const index = new ObjectIndex<Entry>();
  for (const entry of entries) index.put(entry.object, entry);

  function linksOf(entry: Entry): Link[] {
    const { object } = entry;
    return inputsIn(object, kindOf(object, catalog)?.rules ?? PLACEMENT_ALONE).flatMap((input) => {
      const { path, references, selector } = input;
      return (selector ? select(entry, selector, input) : references).flatMap((reference) => {
        const { apiVersion, kind, name, policy } = reference;
        const kinds = apiVersion && kind ? [{ apiVersion, kind }] : input.kinds;
        const namespace = reference.namespace || namespaceOf(object);
        const target = kinds.map((each) => index.get(each, { namespace, name })).find(Boolean);
        return kinds.length > 0
          ? { path, kinds, namespace, name, optional: policy?.resolution === 'Optional', target }
          : [];
      });
    });
  }

  function select({ object, selections }: Entry, selector: Selector, { path, kinds }: Input): Reference[] {
    const controller = selector.matchControllerRef ? controllerOf(object)?.uid : undefined;
    const list = (kind: TargetKind, namespace: string): ManagedResource[] =>
      index.list(kind, namespace, selector.matchLabels, controller, MOST_CANDIDATES).map((each) => each.object);
    const none = async (): Promise<undefined> => undefined;
    const reader = { list, get: () => undefined, secret: none, configMap: none };
    try {
      return new Targets(object, reader, selections).select(path, selector, kinds, true);
    } catch {
      // It matches nothing, or is malformed, and the Synced condition says which.
      return [];
    }
  }

  return linksOf;
}

function inputsIn(resource: ManagedResource, rules: InputRules): Input[] {
  const { spec } = resource;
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
  const before = dependenciesOf(resource, rules).map((each) => ({ path: DEPENDS_ON, kinds: [], references: [each] }));
  return [...inFields, ...inValues, ...before];
}
