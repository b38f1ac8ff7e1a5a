import { withConfig, withPolicies } from '../crossplane.js';
import type { Cases } from '../trial.js';

const WITHOUT_DELETE = withPolicies(['Observe', 'Create', 'Update', 'LateInitialize']);

export const ORPHANING: Cases = {
  async 'orphaning: a resource outlives its object once Delete is withdrawn'(t) {
    await t.provision();
    await t.subject.patch(WITHOUT_DELETE);
    await t.subject.remove();
    await t.expectFields(t.fixture.original);
  },
  async 'orphaning: it frees a deletion that is stuck for lack of a config'(t) {
    await t.provision();
    await t.subject.patch(withConfig(t.fixture.name));
    await t.subject.delete();
    await t.subject.failing('connect failed: ');
    await t.subject.patch(WITHOUT_DELETE);
    await t.subject.gone();
    await t.expectFields(t.fixture.original);
  },
};
