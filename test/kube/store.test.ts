import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import type { WatchEvent } from '../../src/kube/client.js';
import type { KubeObject, ObjectMeta } from '../../src/kube/objects.js';
import { type Change, Store } from '../../src/kube/watch/store.js';

function thing(name: string, version: number, metadata: Partial<ObjectMeta> = {}): KubeObject {
  const resourceVersion = String(version);
  return { apiVersion: 'v1', kind: 'Thing', metadata: { name, uid: name, resourceVersion, ...metadata } };
}

const FINALIZED = { deletionTimestamp: '2026-01-01T00:00:00Z', deletionGracePeriodSeconds: 0 };

function storeOf(version: number, ...items: KubeObject[]): Store<KubeObject> {
  const store = new Store();
  store.listed({ items, resourceVersion: String(version) });
  return store;
}

test('an object that was deleted and made again is reported as two changes', () => {
  const [before, after] = [thing('a', 1), thing('a', 5, { uid: 'another' })];
  expect(storeOf(1, before).listed({ items: [after], resourceVersion: '5' })).toEqual([
    [undefined, before],
    [after, undefined],
  ]);
});

test('a list from a restored etcd replaces newer versions', () => {
  const store = storeOf(900, thing('a', 800));
  store.record(thing('b', 901));
  store.listing();
  store.listed({ items: [thing('a', 7)], resourceVersion: '10' });
  expect([...store.values()]).toEqual([thing('a', 7)]);
});

test('an object that is still in its grace period is kept', () => {
  const store = storeOf(1, thing('a', 1));
  store.record(thing('a', 2, { ...FINALIZED, deletionGracePeriodSeconds: 30 }));
  expect(store.get('a')).toBeDefined();
});

const name = fc.constantFrom('a', 'b');
const step = fc.oneof(
  fc.record({ do: fc.constantFrom('write' as const, 'delete' as const, 'finalize' as const), name }),
  fc.record({ do: fc.constant('reply' as const), pick: fc.nat() }),
  fc.record({ do: fc.constantFrom('event' as const, 'relist' as const) }),
);

/** A server's history, and the news of it that is still on its way to a store. */
class World {
  // Starts just short of a second digit, where comparing versions as text goes wrong.
  version = 7;
  readonly live = new Map<string, KubeObject>();
  /** The version at which each deleted UID ended. */
  readonly endedAt = new Map<string, number>();
  readonly replies: { object: KubeObject; at: number }[] = [];
  events: WatchEvent<KubeObject>[] = [];

  write(name: string): void {
    const uid = this.live.get(name)?.metadata.uid ?? `uid-${this.version}`;
    const object = thing(name, ++this.version, { uid });
    this.live.set(name, object);
    this.events.push({ type: 'MODIFIED', object, resourceVersion: String(this.version) });
    this.replies.push({ object, at: this.version });
  }

  delete(name: string, withReply: boolean): void {
    const last = this.live.get(name);
    if (!last) return;
    this.live.delete(name);
    this.endedAt.set(last.metadata.uid ?? '', ++this.version);
    this.events.push({ type: 'DELETED', object: thing(name, this.version), resourceVersion: String(this.version) });
    if (withReply)
      this.replies.push({ object: { ...last, metadata: { ...last.metadata, ...FINALIZED } }, at: this.version });
  }
}

test('however replies, events and lists interleave, a reader never goes back in time, and ends up right', async () => {
  const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
    const world = new World();
    const store = storeOf(world.version);
    const heard = new Map<string, KubeObject>();
    /** For each name, the latest moment in the server's history that a reader is entitled to. */
    const floor = new Map<string, number>();
    const raise = (name: string, at: number): unknown => floor.set(name, Math.max(floor.get(name) ?? 0, at));
    let list: { items: KubeObject[]; resourceVersion: string } | undefined;

    const check = (changes: Change<KubeObject>[]): void => {
      for (const [next, previous] of changes) {
        const { name = '', uid = '' } = (next ?? previous)?.metadata ?? {};
        expect(previous).toBe(heard.get(name));
        if (next) heard.set(name, next);
        else heard.delete(name);
        // Only what has really ended may be reported as deleted.
        expect(next ?? world.endedAt.get(uid)).toBeDefined();
        raise(name, Number(next?.metadata.resourceVersion ?? world.endedAt.get(uid)));
      }
      for (const { metadata } of store.values()) {
        expect(Number(metadata.resourceVersion)).toBeGreaterThanOrEqual(floor.get(metadata.name) ?? 0);
      }
    };
    const deliver = (): void => {
      const event = list ? undefined : world.events.shift();
      if (list) check(store.listed(list));
      else if (event) check(store.changed(event));
      list = undefined;
    };

    for (const next of steps) {
      if (next.do === 'write') world.write(next.name);
      else if (next.do === 'delete' || next.do === 'finalize') world.delete(next.name, next.do === 'finalize');
      else if (next.do === 'event') deliver();
      else if (next.do === 'reply') {
        const [reply] = world.replies.splice(next.pick % (world.replies.length || 1), 1);
        if (!reply) continue;
        raise(reply.object.metadata.name, reply.at);
        check(store.record(reply.object));
      } else {
        store.listing();
        list = { items: [...world.live.values()], resourceVersion: String(world.version) };
        world.events = [];
      }
    }
    do deliver();
    while (world.events.length > 0);
    expect(heard).toEqual(world.live);
    expect(new Set(store.values())).toEqual(new Set(world.live.values()));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
