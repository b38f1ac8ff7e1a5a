import { randomUUID } from 'node:crypto';
import type { JsonObject } from '../../json/value.js';
import type { KubeObject } from '../../kube/objects.js';
import type { Cluster } from './cluster.js';
import {
  annotated,
  conditionOf,
  CREATE_PENDING,
  CREATE_SUCCEEDED,
  RECONCILE_REQUESTED,
  summaryOf,
  type Managed,
} from './crossplane.js';
import { expect, expectSame, until } from './expect.js';
import { combined, patched } from './fields.js';

const HOUR_MS = 3_600_000;

/** One object, whether or not it exists: what a user does to it, and what a user can wait for. */
export class Handle<T extends KubeObject = Managed> {
  readonly #cluster: Cluster;
  readonly #manifest: KubeObject;
  readonly #seconds: number;
  readonly #title: string;

  constructor(cluster: Cluster, manifest: KubeObject, timeoutSeconds: number) {
    this.#cluster = cluster;
    this.#manifest = manifest;
    this.#seconds = timeoutSeconds;
    this.#title = `${manifest.kind} ${manifest.metadata.name}`;
  }

  /** Creates it from its manifest, with these merge patches. */
  create(...patches: readonly JsonObject[]): Promise<T> {
    return this.#cluster.create(patched(this.#manifest, ...patches) as unknown as T);
  }

  find(): Promise<T | undefined> {
    return this.#cluster.get<T>(this.#manifest);
  }

  async read(): Promise<T> {
    const object = await this.find();
    expect(object, `${this.#title} to exist`);
    return object;
  }

  /** Makes these changes in one write. */
  patch(...patches: readonly JsonObject[]): Promise<void> {
    return this.#cluster.patch(this.#manifest, combined(...patches));
  }

  async delete(): Promise<void> {
    await this.endGracePeriod();
    await this.#cluster.delete(this.#manifest);
  }

  gone(): Promise<void> {
    return until(this.#seconds, async () => expect(!(await this.find()), `${this.#title} to be gone`));
  }

  async remove(): Promise<void> {
    await this.delete();
    await this.gone();
  }

  /** For 30 s after a create, a provider does not believe that the resource is absent. This makes it an hour ago. */
  async endGracePeriod(): Promise<void> {
    const stamps = (await this.find())?.metadata.annotations;
    if (!stamps?.[CREATE_SUCCEEDED]) return;
    const earlier = (name: string): JsonObject =>
      annotated(name, new Date(Date.parse(stamps[name] ?? '') - HOUR_MS).toISOString().replace('.000', ''));
    await this.patch(...[CREATE_PENDING, CREATE_SUCCEEDED].filter((name) => stamps[name]).map(earlier));
  }

  /** Waits until `check` accepts it. */
  until(check: (object: T) => unknown): Promise<T> {
    return until(this.#seconds, async () => {
      const object = await this.read();
      await check(object);
      return object;
    });
  }

  /** Waits until Synced is True or False for the spec as it now is. */
  judged(): Promise<T> {
    return this.until((object) => {
      this.#expectJudged(object);
      expect(conditionOf(object, 'Synced')?.status !== 'Unknown', `Synced of ${this.#title} to be True or False`);
    });
  }

  ready(): Promise<T> {
    return this.until((object) => {
      this.#expectJudged(object);
      expectSame(summaryOf(object, 'Synced'), 'True ReconcileSuccess', `Synced of ${this.#title}`);
      expectSame(summaryOf(object, 'Ready'), 'True Available', `Ready of ${this.#title}`);
    });
  }

  failing(text: string): Promise<T> {
    return this.until((object) => {
      this.#expectJudged(object);
      expectSame(summaryOf(object, 'Synced'), 'False ReconcileError', 'Synced');
      expect(conditionOf(object, 'Synced')?.message?.includes(text), `Synced to say "${text}"`);
    });
  }

  /** Asks for a reconcile and waits for its end. This is how a case knows that the provider has chosen to do nothing. */
  async reconcile(this: Handle): Promise<Managed> {
    const token = await this.requestReconcile();
    return this.until(({ status }) =>
      expect(status?.lastHandledReconcileAt === token, 'the requested reconcile to end'),
    );
  }

  async requestReconcile(): Promise<string> {
    const token = randomUUID();
    await this.patch(annotated(RECONCILE_REQUESTED, token));
    return token;
  }

  async clearConditions(this: Handle): Promise<void> {
    await this.until((object) => this.#cluster.updateStatus(object, { ...object.status, conditions: [] }));
  }

  #expectJudged(object: KubeObject): void {
    const judged = conditionOf(object, 'Synced')?.observedGeneration;
    expectSame(judged, object.metadata.generation, `the generation that Synced of ${this.#title} speaks of`);
  }
}
