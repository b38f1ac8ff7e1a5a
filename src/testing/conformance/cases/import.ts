import { withFields, withPolicies } from '../crossplane.js';
import { expect, expectSame } from '../expect.js';
import type { Cases } from '../trial.js';

export const IMPORT: Cases = {
  async 'import: a resource that was first observed can then be managed'(t) {
    const { externalName } = await t.import();
    expect((await t.subject.read()).status?.atProvider?.id, 'status.atProvider.id to be set');

    await t.subject.patch(withPolicies(['*']), withFields(t.fixture.updated));
    await t.until(() => t.expectFields(t.fixture.updated));
    await t.subject.ready();
    expectSame((await t.resource()).externalName, externalName, 'the external name');

    await t.subject.remove();
    await t.expectNoResource();
  },
  async 'import: observing a resource that does not exist is an error'(t) {
    await t.options.probe.remove(await t.import());
    await t.subject.reconcile();
    const object = await t.subject.failing('external resource does not exist');
    await t.announced(object, 'Warning', 'CannotObserveExternalResource');
    await t.expectNoResource();
  },
};
