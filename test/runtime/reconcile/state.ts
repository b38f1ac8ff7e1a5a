import { describe, expect, test } from '@jest/globals';
import type { ExternalCall } from '../../../src/external/client.js';
import { FINALIZER, uniqueName } from '../support/kinds.js';
import { absent, BACKOFF, drifted, firstReconcile, Subject } from '../support/subject.js';

const STATE = 'armature.crossplane.io/state';
const RESOURCE_ID = 'armature.crossplane.io/resource-id';
const EXTERNAL_NAME = 'crossplane.io/external-name';

/** A Queue that has created a resource, and saved that. */
async function owner() {
  const queue = await Subject.create();
  const pin = { resourceId: uniqueName('/queues/q'), owned: true };
  const create = async ({ saveState }: ExternalCall) => {
    await saveState({ step: 1 }, pin);
    return { externalName: 'generated' };
  };
  return { queue, pin, ...(await queue.reconcile({ observe: absent, create })) };
}

describe('saved state', () => {
  test('reaches the next call and the next reconcile, and a save without a pin keeps the pin', async () => {
    const { queue, pin, annotations } = await owner();
    expect(annotations[RESOURCE_ID]).toBe(pin.resourceId);
    const { inputs } = await queue.reconcile({ observe: ({ saveState }) => saveState({ step: 2 }).then(drifted) });
    expect(inputs).toMatchObject([
      { state: { step: 1 }, pin },
      { state: { step: 2 }, pin },
    ]);
    expect((await queue.reconcile()).inputs).toMatchObject([{ state: { step: 2 }, pin }]);
  });

  test('is refused if the object has changed, even after an earlier write of the reconcile', async () => {
    const queue = await Subject.create();
    let sent = false;
    const update = async ({ saveState }: ExternalCall) => {
      await queue.annotate({ 'crossplane.io/paused': 'true' });
      await saveState('intent');
      sent = true;
    };
    const reconcile = await queue.reconcile({ observe: drifted, update });
    expect(sent).toBe(false);
    expect(reconcile).toMatchObject({ requeue: BACKOFF, events: [] });
    expect(reconcile.annotations[STATE]).not.toContain('client');
  });

  test("survives a user's edit after the write, and so does the edit", async () => {
    const queue = await Subject.create();
    const update = async ({ saveState }: ExternalCall) => {
      await saveState('intent');
      await queue.edit({ spec: { forProvider: { size: 2 } } });
      await saveState('sent');
    };
    await queue.reconcile({ observe: drifted, update });
    expect((await queue.reconcile()).inputs).toMatchObject([{ state: 'sent', spec: { forProvider: { size: 2 } } }]);
  });

  test('does not overwrite what another replica has saved meanwhile', async () => {
    const queue = await Subject.create();
    const update = async ({ saveState }: ExternalCall) => {
      await saveState('intent');
      await queue.reconcile({ observe: drifted, update: (call) => call.saveState('theirs') });
      await saveState('ours');
    };
    expect((await queue.reconcile({ observe: drifted, update })).requeue).toEqual(BACKOFF);
    expect((await queue.reconcile()).inputs[0]?.state).toBe('theirs');
  });

  test('is not handed to a new object of the same name', async () => {
    const queue = await Subject.create();
    const create = async ({ saveState }: ExternalCall) => {
      await queue.edit({ metadata: { finalizers: [] } });
      await queue.delete();
      await Subject.create({ metadata: { name: queue.name } });
      await saveState('sent', { resourceId: uniqueName('/queues/q'), owned: true });
    };
    const { annotations, finalizers } = await queue.reconcile({ observe: absent, create });
    expect({ annotations, finalizers }).toEqual({ annotations: {}, finalizers: [] });
  });

  test('that was refused is not stored by a later write', async () => {
    const queue = await Subject.create();
    const create = ({ saveState }: ExternalCall) => saveState('x'.repeat(300_000), { resourceId: '/big', owned: true });
    const { annotations, conditions } = await queue.reconcile({ observe: absent, create });
    expect(conditions.Synced).toMatch(/create failed: .* Kubernetes allows 256 KiB in all/);
    expect(annotations).not.toHaveProperty(['armature.crossplane.io/resource-id']);
    expect(annotations[STATE]).not.toMatch(/client|owns/);
  });

  test('is void on a renamed copy', async () => {
    const { annotations, pin } = await owner();
    const { inputs } = await firstReconcile({}, { metadata: { annotations } });
    expect(inputs).toMatchObject([{ state: undefined, pin: { ...pin, owned: false } }]);
  });

  test('holds for an object that is restored without its status', async () => {
    const { queue, annotations, pin } = await owner();
    await queue.edit({ metadata: { finalizers: [] } });
    await queue.delete();
    const { inputs } = await firstReconcile({}, { metadata: { name: queue.name, annotations } });
    expect(inputs).toMatchObject([{ externalName: 'generated', state: { step: 1 }, pin }]);
  });

  test('is put back from status after a replace, with the name and the finalizer, before any call', async () => {
    const { queue, annotations, pin } = await owner();
    await queue.replace();
    let during;
    const { inputs } = await queue.reconcile({
      observe: async () => ((during = await queue.read()), { upToDate: true }),
    });
    const restored = { [STATE]: annotations[STATE], [RESOURCE_ID]: pin.resourceId, [EXTERNAL_NAME]: 'generated' };
    expect(during).toMatchObject({ metadata: { annotations: restored, finalizers: [FINALIZER] } });
    expect(inputs).toMatchObject([{ externalName: 'generated', state: { step: 1 }, pin }]);
  });

  test('is not wound back by a replace with an old export', async () => {
    const { queue, annotations } = await owner();
    await queue.reconcile({ observe: drifted, update: ({ saveState }) => saveState({ step: 2 }) });
    await queue.replace(annotations);
    expect((await queue.reconcile()).inputs[0]?.state).toEqual({ step: 2 });
  });

  test('a replace does not point an object that imported a resource at another', async () => {
    const queue = await Subject.create({ metadata: { annotations: { [EXTERNAL_NAME]: 'imported' } } });
    await queue.reconcile();
    await queue.replace();
    expect((await queue.reconcile()).inputs[0]?.externalName).toBe('imported');
  });

  test('a name that never led to a resource can be removed', async () => {
    const queue = await Subject.create({
      metadata: { annotations: { [EXTERNAL_NAME]: 'typo' } },
      spec: { managementPolicies: ['Observe'] },
    });
    await queue.reconcile({ observe: absent });
    await queue.annotate({ [EXTERNAL_NAME]: null });
    expect((await queue.reconcile()).inputs[0]?.externalName).toBe(queue.name);
  });

  test('in a newer format is refused and left alone', async () => {
    const { queue, annotations } = await owner();
    const newer = JSON.stringify({ ...JSON.parse(annotations[STATE]!), v: 3 });
    await queue.annotate({ [STATE]: newer });
    expect(await queue.reconcile()).toMatchObject({
      calls: [],
      annotations: { [STATE]: newer },
      conditions: { Synced: expect.stringContaining('is in format 3, from a newer version of this provider') },
    });
  });

  test.each(['{', '[]', 'null', '{"v":1}'])('that reads %s counts as none', async (text) => {
    const reconcile = await firstReconcile({}, { metadata: { annotations: { [STATE]: text } } });
    expect(reconcile).toMatchObject({
      inputs: [{ state: undefined }],
      conditions: { Synced: 'True ReconcileSuccess' },
    });
  });
});
