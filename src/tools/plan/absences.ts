const GROUP_ID = /^\/subscriptions\/[^/]+\/resourcegroups\/[^/]+/i;

/** What a plan knows not to be in Azure, and so need not ask for. */
export class Absences {
  /** By lower-case ID. */
  readonly #deleted = new Map<string, string>();
  readonly #missingGroups = new Set<string | undefined>();

  noteDeleted(id: string): void {
    this.#deleted.set(id.toLowerCase(), id);
  }

  /** Only a group's absence proves that of all below it. Other parents can answer 404 and still have children. */
  noteMissing(id: string): void {
    if (groupOf(id) === id.toLowerCase()) this.#missingGroups.add(groupOf(id));
  }

  covers(id: string): boolean {
    return this.#missingGroups.has(groupOf(id)) || this.deletedWith(id) !== undefined;
  }

  /** The resource that the plan deletes and that is `id`, or holds it. The outermost, of several. */
  deletedWith(id: string): string | undefined {
    let path = '';
    for (const segment of id.toLowerCase().split('/').slice(1)) {
      const deleted = this.#deleted.get((path += `/${segment}`));
      if (deleted !== undefined) return deleted;
    }
    return undefined;
  }
}

function groupOf(id: string): string | undefined {
  return GROUP_ID.exec(id)?.[0].toLowerCase();
}
