import { isDeleting } from '../../runtime/resource.js';
import type { Entry } from './entry.js';
import { DryRun, type Shared, type Subject } from './dry-run.js';
import type { ReaderFor } from './sources.js';
import { afterwards, toEntry } from './result.js';

/** Plans each subject once, after those that it turns out to need. Only resolving its references shows which they are. */
export function plannerOf(shared: Shared, readerFor: ReaderFor): (subject: Subject) => Promise<Entry> {
  const started = new Map<Subject, Promise<Entry>>();
  const entries = new Map<Subject, Entry>();
  /** Whom each subject is waiting for. */
  const waits = new Map<Subject, Subject>();

  function plan(subject: Subject): Promise<Entry> {
    const planning = started.get(subject) ?? planNow(subject);
    started.set(subject, planning);
    return planning;
  }

  async function planNow(subject: Subject): Promise<Entry> {
    const { planned, absences } = shared;
    const dryRun = new DryRun(subject, shared);
    // In a circle of references, one object has to take another as it stands, as it will in the cluster.
    const asTheyStand = new Set([subject]);
    const needed: Subject[] = [];
    const reader = readerFor(subject.resource, (other) => {
      if (entries.has(other) || asTheyStand.has(other)) return entries.get(other);
      needed.push(other);
      throw new Error('it has not been planned yet');
    });

    let result = await dryRun.run(reader);
    for (let other = needed.pop(); other; other = needed.pop()) {
      if (waitsFor(other, subject)) asTheyStand.add(other);
      else {
        waits.set(subject, other);
        await plan(other);
        waits.delete(subject);
      }
      result = await dryRun.run(reader);
    }

    const entry = toEntry(subject, result, absences);
    if (isDeleting(subject.resource) && entry.reason === undefined) planned.remove(result.resource);
    else planned.record(afterwards(result));
    entries.set(subject, entry);
    return entry;
  }

  function waitsFor(first: Subject, last: Subject): boolean {
    let next: Subject | undefined = first;
    while (next && next !== last) next = waits.get(next);
    return next === last;
  }

  return plan;
}
