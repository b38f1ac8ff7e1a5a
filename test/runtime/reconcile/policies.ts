import { describe, expect, test } from '@jest/globals';
import { absent, drifted, failing, firstReconcile, NO_REQUEUE, POLL, Subject } from '../support/subject.js';

const ACTIONS = { O: 'Observe', C: 'Create', U: 'Update', D: 'Delete', L: 'LateInitialize', '*': '*' };
const policies = (initials: string) => ({
  spec: { managementPolicies: initials.split('').map((initial) => ACTIONS[initial as keyof typeof ACTIONS]) },
});
const paused = { metadata: { annotations: { 'crossplane.io/paused': 'true' } } };
const off = { managementPolicies: false };

/** Gives the reconciler a reason for each action, and returns the initials of those that it took. */
async function actionsTaken(initials: string, settings = {}) {
  const queue = await Subject.create(policies(initials));
  const missing = await queue.reconcile({ settings, observe: absent });
  const found = await queue.reconcile({
    settings,
    observe: async () => ({ upToDate: false, lateInitialized: { a: 1 } }),
  });
  await queue.delete();
  const deleted = await queue.reconcile({ settings });
  const calls = new Set([missing, found, deleted].flatMap((reconcile) => reconcile.calls));
  const taken = [...calls].map((call) => call.charAt(0).toUpperCase()).join('');
  return { taken: taken + (found.stored?.spec.forProvider.a ? 'L' : ''), found };
}

describe('management policies', () => {
  test.each(['*', ...'O OC OD OU OL OCU OCD OCL OUL OCUD OCUL OCDL OCUDL'.split(' ')])(
    '%s allows just that',
    async (initials) => {
      const { taken, found } = await actionsTaken(initials);
      expect(taken).toBe(initials === '*' ? 'OCUDL' : initials);
      expect(found).toMatchObject({
        requeue: POLL,
        conditions: { Ready: 'True Available', Synced: 'True ReconcileSuccess' },
      });
      expect(found.inputs[0]?.readOnly).toBe(['O', 'OL'].includes(initials));
    },
  );

  test.each(['*', ''])('with the feature off, [%s] allows everything', async (initials) => {
    expect((await actionsTaken(initials, off)).taken).toBe('OCUDL');
  });

  test('order and repeats do not matter', async () => {
    expect((await firstReconcile({ observe: drifted }, policies('UOU'))).calls).toEqual(['observe', 'update']);
  });

  test.each([
    ['C', 'Create'],
    ['OUD', 'Observe Update Delete'],
    ['ODL', 'Observe Delete LateInitialize'],
    ['OUDL', 'Observe Update Delete LateInitialize'],
    ['*O', '* Observe'],
  ])('%s is refused where it is not supported', async (initials, shown) => {
    const message = `\`spec.managementPolicies\` is set to a value([${shown}]) which is not supported. Check docs for supported policies`;
    expect(await firstReconcile({}, policies(initials))).toMatchObject({
      requeue: NO_REQUEUE,
      calls: [],
      conditions: { Synced: `False ReconcileError: ${message}` },
      events: [`Warning CannotUseInvalidManagementPolicy: ${message}`],
    });
  });

  test('with the feature off, anything but the default is refused', async () => {
    expect(await firstReconcile({ settings: off }, policies('C'))).toMatchObject({
      requeue: NO_REQUEUE,
      calls: [],
      conditions: {
        Synced:
          'False ReconcileError: `spec.managementPolicies` is set to a non-default value but the feature is not enabled: [Create]; remove it, or start the provider with --enable-management-policies',
      },
    });
  });

  test.each(['O', 'OU'])('under %s, a resource that is absent is reported and polled', async (initials) => {
    const reconcile = await firstReconcile({ observe: absent }, policies(initials));
    expect(reconcile).toMatchObject({
      requeue: POLL,
      calls: ['observe'],
      events: [
        'Warning CannotObserveExternalResource: external resource does not exist; correct its name, or add Create to spec.managementPolicies',
      ],
    });
    expect(reconcile.conditions).toEqual({
      Synced:
        'False ReconcileError: observe failed: external resource does not exist; correct its name, or add Create to spec.managementPolicies',
    });
  });

  test('an observed resource that vanishes is no longer ready', async () => {
    const queue = await Subject.create(policies('O'));
    await queue.reconcile();
    expect((await queue.reconcile({ observe: absent })).conditions.Ready).toBe('False Unavailable');
  });
});

describe('pausing', () => {
  test.each([
    ['the annotation', paused],
    ['an empty list of policies', policies('')],
  ])('%s pauses', async (_, parts) => {
    const reconcile = await firstReconcile({}, parts);
    expect(reconcile).toMatchObject({
      requeue: NO_REQUEUE,
      calls: [],
      writes: ['updateStatus Queue'],
      events: [
        'Normal ReconciliationPaused: Reconciliation is paused either through the `spec.managementPolicies` or the pause annotation',
      ],
    });
    expect(reconcile.conditions).toEqual({ Synced: 'False ReconcilePaused' });
  });

  test('any other value resumes', async () => {
    const queue = await Subject.create(paused);
    await queue.reconcile();
    await queue.annotate({ 'crossplane.io/paused': 'True' });
    expect(await queue.reconcile()).toMatchObject({ requeue: POLL, conditions: { Synced: 'True ReconcileSuccess' } });
  });

  test("a failure to write status is the reconcile's error", async () => {
    await expect(firstReconcile({ before: failing('updateStatus Queue') }, paused)).rejects.toThrow(
      'cannot update managed resource status: etcd is away',
    );
  });
});
