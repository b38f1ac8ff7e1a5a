import { setTimeout as sleep } from 'node:timers/promises';
import { excess } from '../../../json/size.js';
import { sameJson, type JsonObject } from '../../../json/value.js';
import { hasStatus, isConflict, isNotFound } from '../../../kube/errors.js';
import type { ResourceType } from '../../../kube/objects.js';
import type { KubeApi, Cache } from '../../cluster.js';
import { AT_PROVIDER } from '../../limits.js';
import { annotation, hasFinalizer, type ManagedResource, type ManagedStatus } from '../../resource.js';
import { MANAGED_FINALIZER, STATE } from '../../wire.js';

/** `undefined` leaves an annotation as it is stored. */
type Annotations = Readonly<Record<string, string | undefined>>;

const RETRY_DELAYS_MS = [10, 50, 250, 1000, 2000];

/** One reconcile's changes to its object. They gather here, and go to the API server together, only when they must. */
export class ObjectWriter {
  readonly #kube: KubeApi;
  readonly #type: ResourceType;
  readonly #cache: Cache<ManagedResource>;
  #stored: ManagedResource;
  #annotations: Annotations = {};
  #finalizer: boolean | undefined;
  /** The reconcile has announced a write to the external system, which may by now have been sent. */
  #begun = false;
  #overtaken = false;

  constructor(kube: KubeApi, type: ResourceType, cache: Cache<ManagedResource>, resource: ManagedResource) {
    this.#kube = kube;
    this.#type = type;
    this.#cache = cache;
    this.#stored = resource;
  }

  /** The object as the API server last returned it. */
  get stored(): ManagedResource {
    return this.#stored;
  }

  get hasBegun(): boolean {
    return this.#begun;
  }

  /** Someone else changed the object meanwhile, so `stored` has changes that the reconcile did not look at. */
  get wasOvertaken(): boolean {
    return this.#overtaken;
  }

  annotate(annotations: Annotations): void {
    this.#annotations = { ...this.#annotations, ...annotations };
  }

  /** The annotations as they will be once what has gathered is stored. */
  get annotations(): Readonly<Record<string, string>> {
    return { ...this.#stored.metadata.annotations, ...this.#changedAnnotations() };
  }

  setFinalizer(wanted: boolean): void {
    this.#finalizer = wanted;
  }

  /**
   * A flush that announces a write to the external system. Of two reconciles that work from one copy, only one gets by.
   */
  async begin(): Promise<void> {
    await this.flush();
    this.#begun = true;
  }

  /** Leaves the `begin` to the next `commit`. */
  beginWithNextCommit(): void {
    this.#begun = false;
  }

  /**
   * The first of a reconcile is a `begin`. Later ones record what has by then been done outside, and must not be lost
   * to a user's edit or a hiccup, so they persist.
   */
  async commit(): Promise<void> {
    if (!this.#begun) return this.begin();
    for (const delay of RETRY_DELAYS_MS) {
      try {
        return await this.flush();
      } catch (error) {
        if (isNotFound(error) || hasStatus(error, 422)) throw error;
        await sleep(delay);
        // A read that fails has shown nothing, and the next attempt is guarded like this one.
        if (isConflict(error) && !(await this.#catchUp().catch(() => true))) throw error;
      }
    }
    await this.flush();
  }

  async writeStatus(status: ManagedStatus): Promise<void> {
    const { apiVersion, kind, metadata, status: last = {} } = this.#stored;
    if (!excess(last.atProvider, AT_PROVIDER) && sameJson(status, last)) return;
    // The server ignores the spec here, and one that is being refused for its size or depth must not be in the way.
    this.#keep(await this.#kube.updateStatus(this.#type, { apiVersion, kind, metadata, status } as ManagedResource));
  }

  /**
   * Stores what has gathered, unless the object has changed since it was read. `spec` is merged in, and never retried:
   * the user may have set these very fields meanwhile.
   */
  async flush(spec?: JsonObject): Promise<void> {
    const stored = this.#stored;
    const annotations = this.#changedAnnotations();
    const finalizers = this.#changedFinalizers();
    if (Object.keys(annotations).length === 0 && !finalizers && !spec) return;

    const { resourceVersion } = stored.metadata;
    const metadata = { resourceVersion, annotations, finalizers };
    this.#keep(await this.#kube.patch<ManagedResource>(this.#type, stored.metadata, { metadata, spec }));
  }

  #changedAnnotations(): Record<string, string> {
    const changed = Object.entries(this.#annotations).filter(
      (entry): entry is [string, string] => entry[1] !== undefined && entry[1] !== annotation(this.#stored, entry[0]),
    );
    return Object.fromEntries(changed);
  }

  #changedFinalizers(): string[] | undefined {
    if (this.#finalizer === undefined || this.#finalizer === hasFinalizer(this.#stored)) return undefined;
    const others = (this.#stored.metadata.finalizers ?? []).filter((name) => name !== MANAGED_FINALIZER);
    return this.#finalizer ? [...others, MANAGED_FINALIZER] : others;
  }

  /** Reads the object again, unless it has been replaced, or another process has saved state on it. */
  async #catchUp(): Promise<boolean> {
    const latest = await this.#kube.get<ManagedResource>(this.#type, this.#stored.metadata);
    if (latest?.metadata.uid !== this.#stored.metadata.uid) return false;
    const ours = [undefined, annotation(this.#stored, STATE), this.#annotations[STATE]];
    if (!ours.includes(annotation(latest, STATE))) return false;
    this.#overtaken = true;
    this.#keep(latest);
    return true;
  }

  #keep(resource: ManagedResource): void {
    this.#stored = resource;
    this.#cache.record(resource);
  }
}
