import {
  annotated,
  conditionOf,
  CREATE_PENDING,
  CREATE_SUCCEEDED,
  EXTERNAL_NAME,
  FINALIZER,
  POLL_INTERVAL,
  withConfig,
  withFields,
} from '../crossplane.js';
import { expect, expectSame } from '../expect.js';
import type { Cases, Trial } from '../trial.js';

const POLL_OFTEN = annotated(POLL_INTERVAL, '1s');

export const LIFECYCLE: Cases = {
  async 'lifecycle: a resource is created, updated and deleted'(t) {
    const { externalName } = await t.provision();
    await t.expectFields(t.fixture.original);
    const object = await t.subject.read();
    const { finalizers, annotations = {} } = object.metadata;
    expect(finalizers?.includes(FINALIZER), `the finalizer ${FINALIZER}`);
    expectSame(annotations[EXTERNAL_NAME], externalName, 'the external name');
    const [began = NaN, ended = NaN] = [CREATE_PENDING, CREATE_SUCCEEDED].map((at) =>
      Date.parse(annotations[at] ?? ''),
    );
    expect(began <= ended, `${CREATE_PENDING} and ${CREATE_SUCCEEDED} to be times, in that order`);
    await t.announced(object, 'Normal', 'CreatedExternalResource');

    await t.subject.patch(withFields(t.fixture.updated));
    await t.until(() => t.expectFields(t.fixture.updated));
    await t.subject.ready();
    await t.announced(object, 'Normal', 'UpdatedExternalResource');

    await t.subject.remove();
    await t.expectNoResource();
    await t.announced(object, 'Normal', 'DeletedExternalResource');
  },
  async 'lifecycle: drift is undone'(t) {
    const resource = await t.provision(POLL_OFTEN);
    await t.options.probe.update(resource, t.fixture.updated);
    await t.announced(await t.subject.read(), 'Normal', 'UpdatedExternalResource');
    await t.until(() => t.expectFields(t.fixture.original));
  },
  async 'lifecycle: a resource that vanishes is created again'(t) {
    const resource = await t.provision(POLL_OFTEN);
    await t.subject.endGracePeriod();
    await t.options.probe.remove(resource);
    // One that held data is better not made anew, empty. Then the object has to say that it is gone.
    const isReported = async (): Promise<boolean> => {
      const object = await t.subject.find();
      return ['Ready', 'Synced'].every((type) => object && conditionOf(object, type)?.status === 'False');
    };
    await t.until(async () => ((await isReported()) ? t.expectNoResource() : t.expectFields(t.fixture.original)));
    await t.subject.reconcile();
    if (await isReported()) return;
    await t.subject.ready();
    await t.resource();
  },
  async 'lifecycle: an object whose resource has vanished can be deleted'(t) {
    const resource = await t.provision();
    // The finalizer holds the deletion back until the resource is gone, so that nothing creates it again meanwhile.
    await deleteUnderAnotherFinalizer(t);
    await t.options.probe.remove(resource);
    await t.subject.patch({ metadata: { finalizers: [FINALIZER] } });
    await t.subject.gone();
    await t.expectNoResource();
  },
  async 'lifecycle: deletion waits for other finalizers'(t) {
    await t.provision();
    await deleteUnderAnotherFinalizer(t);
    await reconcileWhileWaiting(t);
    await t.resource();
    await t.subject.patch({ metadata: { finalizers: [FINALIZER] } });
    await t.subject.gone();
    await t.expectNoResource();
  },
  async 'lifecycle: without its config, an object says so, creates nothing and can be deleted'(t) {
    const object = await t.subject.create(withConfig(t.fixture.name));
    await t.subject.failing('connect failed: ');
    await t.announced(object, 'Warning', 'CannotConnectToProvider');
    await t.subject.remove();
    await t.expectNoResource();
  },
};

async function deleteUnderAnotherFinalizer({ subject }: Trial): Promise<void> {
  await subject.patch({ metadata: { finalizers: [FINALIZER, 'armature.crossplane.io/conformance'] } });
  await subject.delete();
}

/** crossplane-runtime writes no status while it waits, so it announces the same request again on each reconcile. */
async function reconcileWhileWaiting(t: Trial): Promise<void> {
  const token = await t.subject.requestReconcile();
  await t.subject.until(async (object) => {
    const announcements = (await t.eventsOf(object)).filter(({ reason }) => reason === 'ReconcileRequestHandled');
    const reconciles = announcements.reduce((sum, { count = 1 }) => sum + count, 0);
    expect(reconciles > 1 || object.status?.lastHandledReconcileAt === token, 'the requested reconcile to end');
  });
}
