import { annotated, PAUSED, summaryOf, withFields } from '../crossplane.js';
import { expectSame } from '../expect.js';
import type { Cases, Trial } from '../trial.js';

const PAUSE_IT = annotated(PAUSED, 'true');

export const PAUSE: Cases = {
  async 'pause: nothing is created until it ends'(t) {
    const object = await t.subject.create(PAUSE_IT);
    await expectPaused(t);
    await t.announced(object, 'Normal', 'ReconciliationPaused');
    await t.expectNoResource();

    await t.subject.patch(annotated(PAUSED, 'false'));
    await t.subject.ready();
    await t.resource();
  },
  async 'pause: nothing is updated or deleted until it ends'(t) {
    await t.provision();
    await t.subject.patch(PAUSE_IT, withFields(t.fixture.updated));
    await expectPaused(t);
    await t.subject.delete();
    await expectPaused(t);
    await t.expectFields(t.fixture.original);

    await t.subject.patch(annotated(PAUSED, null));
    await t.subject.gone();
    await t.expectNoResource();
  },
};

export async function expectPaused({ subject }: Trial): Promise<void> {
  expectSame(summaryOf(await subject.judged(), 'Synced'), 'False ReconcilePaused', 'Synced');
}
