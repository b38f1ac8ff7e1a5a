import type { JsonObject } from '../../../json/value.js';
import type { KubeObject } from '../../../kube/objects.js';
import { annotated, CREATE_SUCCEEDED, EXTERNAL_NAME, withFields, withSecret } from '../crossplane.js';
import { expect, expectSame } from '../expect.js';
import type { Cases } from '../trial.js';
import { connectionSecret } from './secrets.js';

export const RESTORE: Cases = {
  async 'restore: an object from a backup takes up its resource and its Secret again'(t) {
    const secret = connectionSecret(t);
    const { externalName } = await t.provision(withSecret(t.fixture.name));
    const [object, details] = [await t.subject.read(), await secret.read()];
    await t.loseSubject();
    await secret.remove();

    await secret.create(backUp(details));
    await t.subject.create(backUp(object));
    await t.subject.ready();
    expectSame((await t.resource()).externalName, externalName, 'the external name');
    const { data } = await secret.read();
    for (const [key, value] of Object.entries(details.data ?? {})) {
      expect(data?.[key] === value, `${key} in the connection Secret to keep its value`);
    }

    await t.subject.patch(withFields(t.fixture.updated));
    await t.until(() => t.expectFields(t.fixture.updated));
    await t.subject.remove();
    await t.expectNoResource();
  },
  async 'restore: a backup from the middle of a create makes no second resource'(t) {
    await t.provision();
    const object = await t.subject.read();
    await t.loseSubject();

    const firstName = t.fixture.subject.metadata.annotations?.[EXTERNAL_NAME] ?? null;
    await t.subject.create(backUp(object), annotated(CREATE_SUCCEEDED, null), annotated(EXTERNAL_NAME, firstName));
    // It may find the resource, if its name is known beforehand, or stop and ask for help.
    await t.subject.judged();
    await t.subject.reconcile();
    await t.resource();
  },
};

/** What a backup tool puts back: no UID, no owners and no status. */
function backUp(object: KubeObject): JsonObject {
  const { labels, annotations, finalizers } = object.metadata;
  return { ...object, metadata: { labels, annotations, finalizers }, status: undefined };
}
