import { isDeleting } from '../../runtime/resource.js';
import type { Entry } from './entry.js';
import { DryRun, type Shared, type Subject } from './dry-run.js';
import type { Sources } from './sources.js';
import { afterwards, toEntry } from './result.js';

/** Plans each subject once, after those that it turns out to need. Only resolving its references shows which they are. */
export class Planner {
  readonly #shared: Shared;
  readonly #sources: Sources;
  readonly #started = new Map<Subject, Promise<Entry>>();
  readonly #entries = new Map<Subject, Entry>();
  /** Whom each subject is waiting for. */
  readonly #waits = new Map<Subject, Subject>();

  constructor(shared: Shared, sources: Sources) {
    this.#shared = shared;
    this.#sources = sources;
  }

  plan(subject: Subject): Promise<Entry> {
    const planning = this.#started.get(subject) ?? this.#plan(subject);
    this.#started.set(subject, planning);
    return planning;
  }

  async #plan(subject: Subject): Promise<Entry> {
    const { planned, absences } = this.#shared;
    const dryRun = new DryRun(subject, this.#shared);
    // In a circle of references, one object has to take another as it stands, as it will in the cluster.
    const asTheyStand = new Set([subject]);
    const needed: Subject[] = [];
    const reader = this.#sources.readerFor(subject.resource, (other) => {
      if (this.#entries.has(other) || asTheyStand.has(other)) return this.#entries.get(other);
      needed.push(other);
      throw new Error('it has not been planned yet');
    });

    let result = await dryRun.run(reader);
    for (let other = needed.pop(); other; other = needed.pop()) {
      if (this.#waitsFor(other, subject)) asTheyStand.add(other);
      else {
        this.#waits.set(subject, other);
        await this.plan(other);
        this.#waits.delete(subject);
      }
      result = await dryRun.run(reader);
    }

    const entry = toEntry(subject, result, absences);
    if (isDeleting(subject.resource) && entry.reason === undefined) planned.remove(result.resource);
    else planned.record(afterwards(result));
    this.#entries.set(subject, entry);
    return entry;
  }

  #waitsFor(first: Subject, last: Subject): boolean {
    let next: Subject | undefined = first;
    while (next && next !== last) next = this.#waits.get(next);
    return next === last;
  }
}
