import { describe, expect, test } from '@jest/globals';
import type { ExternalCall } from '../../../src/external/client.js';
import { FINALIZER } from '../support/kinds.js';
import { absent, boom, firstReconcile, Subject, upToDate } from '../support/subject.js';

const claim = (resourceId: string, owned = true) => ({
  observe: ({ saveState }: ExternalCall) => saveState({}, { resourceId, owned }).then(upToDate),
});

describe('ownership', () => {
  test('a second claim on an ID is refused, whatever its case or namespace, and leaves no trace', async () => {
    const first = await Subject.create();
    await first.reconcile(claim('/queues/One'));
    const second = await Subject.create({ metadata: { namespace: 'system' } });
    const create = ({ saveState }: ExternalCall) => saveState({}, { resourceId: '/queues/ONE', owned: true });
    const { conditions, annotations } = await second.reconcile({ observe: absent, create });
    expect(conditions.Synced).toBe(
      `False ReconcileError: create failed: /queues/ONE is already managed by Queue default/${first.name}; name another resource, or orphan that object`,
    );
    expect(JSON.stringify(annotations)).not.toContain('/queues/');
  });

  test('of several claims at once, exactly one is granted', async () => {
    const queues = await Promise.all(Array.from({ length: 5 }, () => Subject.create()));
    const everyoneIsHere = Promise.withResolvers<void>();
    let here = 0;
    const observe = async (call: ExternalCall) => {
      if (++here === queues.length) everyoneIsHere.resolve();
      await everyoneIsHere.promise;
      return claim('/queues/raced').observe(call);
    };
    const reconciles = await Promise.all(queues.map((queue) => queue.reconcile({ observe })));
    expect(reconciles.filter(({ conditions }) => conditions.Synced === 'True ReconcileSuccess')).toHaveLength(1);
    expect(reconciles.filter(({ conditions }) => conditions.Synced?.includes('already managed'))).toHaveLength(4);
  });

  test('a claim brings the finalizer with it', async () => {
    const observe = (call: ExternalCall) => claim('/queues/held').observe(call).then(boom);
    expect((await firstReconcile({ observe })).finalizers).toEqual([FINALIZER]);
  });

  test('a pin alone claims nothing, and a claim can be given up', async () => {
    const queue = await Subject.create();
    await queue.reconcile(claim('/queues/passed-on'));
    expect((await firstReconcile(claim('/queues/passed-on', false))).conditions.Synced).toBe('True ReconcileSuccess');
    await queue.reconcile(claim('/queues/passed-on', false));
    expect((await firstReconcile(claim('/queues/passed-on'))).conditions.Synced).toBe('True ReconcileSuccess');
  });

  test('a client can ask who else owns an ID, or anything below it', async () => {
    const [parent, child] = [await Subject.create(), await Subject.create()];
    await child.reconcile(claim('/groups/a/queues/b'));
    await firstReconcile(claim('/groups/ab'));
    const owners = (await parent.reconcile(claim('/groups/a'))).inputs[0]?.otherOwners;
    expect(owners?.of('/groups/a')).toBeUndefined();
    expect(owners?.of('/GROUPS/a/queues/b')).toBe(`Queue default/${child.name}`);
    expect(owners?.below('/groups/A')).toEqual([`Queue default/${child.name}`]);
  });
});
