import { conditionOf, withFields, withPolicies } from '../crossplane.js';
import { expect, expectSame } from '../expect.js';
import { lateInitialized } from '../fields.js';
import type { Cases, Trial } from '../trial.js';
import { expectPaused } from './pause.js';

const SUPPORTED = [
  '*',
  'Observe',
  'Observe Create',
  'Observe Update',
  'Observe Delete',
  'Observe LateInitialize',
  'Observe Create Update',
  'Observe Create Delete',
  'Observe Create LateInitialize',
  'Observe Update LateInitialize',
  'Observe Create Update Delete',
  'Observe Create Update LateInitialize',
  'Observe Create Delete LateInitialize',
  'Observe Create Update Delete LateInitialize',
].map((list) => list.split(' '));

const UNSUPPORTED = [
  'Create',
  'Create Update Delete',
  '* Observe',
  'Observe Update Delete',
  'Observe Delete LateInitialize',
  'Observe Update Delete LateInitialize',
].map((list) => list.split(' '));

export const POLICIES: Cases = {
  ...Object.fromEntries(SUPPORTED.map((list) => [`policies: [${list.join(', ')}]`, (t: Trial) => obeys(t, list)])),
  async 'policies: [] pauses'(t) {
    await t.subject.create(withPolicies([]));
    await expectPaused(t);
    await t.expectNoResource();
  },
  async 'policies: unsupported lists are refused'(t) {
    await t.subject.create(withPolicies([]));
    for (const list of UNSUPPORTED) {
      await t.subject.patch(withPolicies(list));
      const synced = conditionOf(await t.subject.judged(), 'Synced');
      const refused = synced?.status === 'False' && synced.message?.includes('not supported');
      expect(refused, `Synced to say that [${list.join(', ')}] is not supported`);
    }
    await t.expectNoResource();
  },
};

/** Gives the provider a reason for each action, and checks that it takes just those that the list allows. */
async function obeys(t: Trial, list: readonly string[]): Promise<void> {
  const { subject, fixture } = t;
  const allows = (action: string): boolean => list.includes('*') || list.includes(action);

  // As stored, so that the CRD's defaults are not taken for the provider's work.
  const { spec } = await subject.create(withPolicies(list));
  if (allows('Create')) await subject.ready();
  else {
    await subject.judged();
    await subject.reconcile();
    await t.expectNoResource();
    await subject.remove();
    await t.import();
  }
  await t.expectFields(fixture.original);

  await subject.patch(withPolicies(list), withFields(fixture.updated));
  await subject.ready();
  if (allows('Update')) await t.until(() => t.expectFields(fixture.updated));
  const { spec: after } = await subject.reconcile();
  if (!allows('Update')) await t.expectFields(fixture.original);
  if (!allows('LateInitialize')) {
    expectSame(lateInitialized(spec.forProvider, after.forProvider), {}, 'what forProvider has gained');
  }

  await subject.remove();
  await (allows('Delete') ? t.expectNoResource() : t.resource());
}
