const NONE: ReadonlySet<string> = new Set();

/** A many-to-many relation, written by member and read by key. */
export class Relation {
  readonly #members = new Map<string, Set<string>>();
  readonly #keys = new Map<string, Set<string>>();

  add(member: string, key: string): void {
    this.#keys.set(member, (this.#keys.get(member) ?? new Set<string>()).add(key));
    this.#members.set(key, (this.#members.get(key) ?? new Set<string>()).add(member));
  }

  remove(member: string): void {
    for (const key of this.#keys.get(member) ?? NONE) {
      const members = this.#members.get(key);
      members?.delete(member);
      if (members?.size === 0) this.#members.delete(key);
    }
    this.#keys.delete(member);
  }

  /** Makes `key` the member's only key, or leaves it with none. */
  set(member: string, key: string | undefined): void {
    this.remove(member);
    if (key !== undefined) this.add(member, key);
  }

  members(key: string): ReadonlySet<string> {
    return this.#members.get(key) ?? NONE;
  }
}
