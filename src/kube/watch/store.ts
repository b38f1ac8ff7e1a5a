import type { Snapshot, WatchEvent } from '../client.js';
import { keyOf, type KubeObject } from '../objects.js';

export type Change<T> = readonly [next: T | undefined, previous: T | undefined];

/**
 * Merges three sources of news about a kind, which arrive in any order: lists, watch events, and the replies to our
 * own writes. Whatever the order, an object only moves forward. Each method returns the changes that it made.
 */
export class Store<T extends KubeObject> {
  readonly #objects = new Map<string, T>();
  /** The last version of each object that a reply showed to be deleted, until the list or the watch agrees. */
  readonly #tombstones = new Map<string, string>();
  /** Lists and events have told us everything up to this version. */
  #position = '';
  /** The keys recorded since a list in flight was requested. Only for these can we know better than that list. */
  #recordedSinceListing: Set<string> | undefined;

  get(key: string): T | undefined {
    return this.#objects.get(key);
  }

  values(): Iterable<T> {
    return this.#objects.values();
  }

  listing(): void {
    this.#recordedSinceListing = new Set();
  }

  /** The list wins even with lower versions than we hold, so the store recovers when etcd is restored from a backup. */
  listed({ items, resourceVersion }: Snapshot<T>): Change<T>[] {
    const listed = new Map(items.map((object) => [keyOf(object.metadata), object]));
    const changes: Change<T>[] = [];
    for (const key of new Set([...this.#objects.keys(), ...this.#tombstones.keys(), ...listed.keys()])) {
      const object = listed.get(key);
      const listedAt = object ? versionOf(object) : resourceVersion;
      if (this.#recordedSinceListing?.has(key) && this.#isAhead(key, listedAt)) continue;
      changes.push(...this.#set(key, object));
    }
    this.#position = resourceVersion;
    this.#recordedSinceListing = undefined;
    return changes;
  }

  changed(event: WatchEvent<T>): Change<T>[] {
    this.#position = event.resourceVersion;
    if (event.type === 'BOOKMARK') return [];
    const key = keyOf(event.object.metadata);
    if (!isAfter(event.resourceVersion, this.#versionAt(key))) return [];
    return this.#set(key, event.type === 'DELETED' ? undefined : event.object);
  }

  record(object: T): Change<T>[] {
    const key = keyOf(object.metadata);
    const version = versionOf(object);
    const gone = isGone(object);
    // Up to the position we already know what became of the object, even if that was to be deleted.
    const isNews = isAfter(version, this.#position) && isAfter(version, this.#versionAt(key));
    // The write that removes the last finalizer is never stored, so its reply bears the version before it.
    const endsWhatWeHold = gone && version === this.#objects.get(key)?.metadata.resourceVersion;
    if (!isNews && !endsWhatWeHold) return [];

    this.#recordedSinceListing?.add(key);
    const changes = this.#set(key, gone ? undefined : object);
    if (gone) this.#tombstones.set(key, version);
    return changes;
  }

  #versionAt(key: string): string {
    return this.#objects.get(key)?.metadata.resourceVersion ?? this.#tombstones.get(key) ?? '';
  }

  #isAhead(key: string, version: string): boolean {
    return isAfter(this.#versionAt(key), version) || this.#tombstones.get(key) === version;
  }

  #set(key: string, next: T | undefined): Change<T>[] {
    const previous = this.#objects.get(key);
    const replaced = previous && next && previous.metadata.uid !== next.metadata.uid;
    this.#tombstones.delete(key);
    if (!replaced && previous?.metadata.resourceVersion === next?.metadata.resourceVersion) return [];

    if (next) this.#objects.set(key, next);
    else this.#objects.delete(key);
    if (!replaced) return [[next, previous]];
    return [
      [undefined, previous],
      [next, undefined],
    ];
  }
}

function versionOf({ metadata }: KubeObject): string {
  return metadata.resourceVersion ?? '';
}

/** Within one kind, resource versions are decimal integers of any length. The empty string is before them all. */
function isAfter(a: string, b: string): boolean {
  return a.length === b.length ? a > b : a.length > b.length;
}

/** Whether nothing holds up the object's deletion any more, in which case the API server has already removed it. */
function isGone({ metadata }: KubeObject): boolean {
  return !!metadata.deletionTimestamp && metadata.deletionGracePeriodSeconds === 0 && !metadata.finalizers?.length;
}
