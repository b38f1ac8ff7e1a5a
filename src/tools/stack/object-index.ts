import type { ObjectName } from '../../kube/objects.js';
import type { TargetKind } from '../../runtime/inputs.js';
import { Relation } from '../../runtime/relation.js';
import { controllerOf, groupKind, identityOf, type ManagedResource } from '../../runtime/resource.js';

export type Labels = Readonly<Record<string, string>>;

/** Whatever stands for managed resources, to be looked up as in a cluster. A selector need not look at all of a kind. */
export class ObjectIndex<T> {
  readonly #byIdentity = new Map<string, T>();
  readonly #byTrait = new Relation();

  /** Takes the place of any earlier version of the object, and gives that. */
  put(resource: ManagedResource, item: T): T | undefined {
    const { namespace = '', labels } = resource.metadata;
    const identity = identityOf(resource);
    const earlier = this.remove(resource);
    this.#byIdentity.set(identity, item);
    for (const trait of traitsOf(resource, namespace, labels, controllerOf(resource)?.uid))
      this.#byTrait.add(identity, trait);
    return earlier;
  }

  remove(resource: ManagedResource): T | undefined {
    const identity = identityOf(resource);
    const item = this.#byIdentity.get(identity);
    this.#byIdentity.delete(identity);
    this.#byTrait.remove(identity);
    return item;
  }

  get(kind: TargetKind, name: ObjectName): T | undefined {
    return this.#byIdentity.get(identityOf({ ...kind, metadata: name }));
  }

  /** Those that have all of `labels`, and this controller. None, if that takes looking at more than `most`. */
  list(kind: TargetKind, namespace: string, labels?: Labels, controller?: string, most = Infinity): T[] {
    const [fewest = new Set<string>(), ...others] = traitsOf(kind, namespace, labels, controller)
      .map((trait) => this.#byTrait.members(trait))
      .sort((a, b) => a.size - b.size);
    const matches =
      fewest.size > most ? [] : [...fewest].filter((each) => others.every((members) => members.has(each)));
    return matches.map((identity) => this.#byIdentity.get(identity) as T);
  }
}

function traitsOf(kind: TargetKind, namespace: string, labels: Labels = {}, controller?: string): string[] {
  const pairs = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  return ['', ...pairs, ...(controller ? [controller] : [])].map((trait) => `${groupKind(kind)} ${namespace} ${trait}`);
}
