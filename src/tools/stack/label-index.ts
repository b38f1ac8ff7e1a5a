import type { TargetKind } from '../../runtime/inputs.js';
import { Relation } from '../../runtime/relation.js';
import { groupKind, identityOf, type ManagedResource } from '../../runtime/resource.js';

export type Labels = Readonly<Record<string, string>>;

/** The identities of objects by kind, namespace and label, so that a selector need not look at all of a kind. */
export class LabelIndex {
  readonly #relation = new Relation();

  /** Takes the place of any earlier version of the object. */
  put(resource: ManagedResource): void {
    const { namespace, labels } = resource.metadata;
    const identity = identityOf(resource);
    this.#relation.remove(identity);
    for (const key of keysOf(resource, namespace, labels)) this.#relation.add(identity, key);
  }

  remove(resource: ManagedResource): void {
    this.#relation.remove(identityOf(resource));
  }

  /** Those that have all of `labels`. */
  find(kind: TargetKind, namespace: string, labels?: Labels): string[] {
    const [fewest = [], ...others] = keysOf(kind, namespace, labels)
      .map((key) => this.#relation.members(key))
      .sort((a, b) => a.size - b.size);
    return [...fewest].filter((identity) => others.every((members) => members.has(identity)));
  }
}

function keysOf(kind: TargetKind, namespace: string, labels: Labels = {}): string[] {
  const all = `${groupKind(kind)} ${namespace}`;
  return [all, ...Object.entries(labels).map(([key, value]) => `${all} ${key}=${value}`)];
}
