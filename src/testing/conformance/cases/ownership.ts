import type { JsonObject } from '../../../json/value.js';
import type { ProbedResource } from '../api.js';
import { annotated, EXTERNAL_NAME, PAUSED, withFields, type Managed } from '../crossplane.js';
import { expect, expectSame } from '../expect.js';
import { patched, pick } from '../fields.js';
import type { Handle } from '../handle.js';
import { Skipped, type Cases, type Trial } from '../trial.js';

const ARMATURE_STATE = 'armature.crossplane.io/state';

export const OWNERSHIP: Cases = {
  async 'ownership: a new object leaves a resource that was there before it alone'(t) {
    const resource = await t.makeStranger();
    await t.subject.create(withFields(t.fixture.updated));
    await t.subject.judged();
    const object = await t.subject.reconcile();
    // An object that has taken charge of nothing shows no sign of its runtime, and needs no excuse either.
    if (object.metadata.finalizers?.length || t.options.ownership === false) skipUnlessPromised(t, object);
    // Where the server chooses names, the object has made a resource of its own.
    await expectSparedBy(t, t.subject, resource);
  },
  "ownership: a second object leaves the first one's resource alone": (t) =>
    expectSparedBySecond(t, (_first, { externalName }) => annotated(EXTERNAL_NAME, externalName)),
  "ownership: a renamed copy leaves the original's resource alone": (t) =>
    expectSparedBySecond(t, ({ metadata: { annotations, finalizers } }) => ({ metadata: { annotations, finalizers } })),
};

async function expectSparedBySecond(
  t: Trial,
  metadataOf: (first: Managed, resource: ProbedResource) => JsonObject,
): Promise<void> {
  const resource = await t.provision();
  const first = await t.subject.read();
  skipUnlessPromised(t, first);
  // It would otherwise repair the harm.
  await t.subject.patch(annotated(PAUSED, 'true'));

  const apart = { metadata: { name: `${first.metadata.name}-2` }, spec: { writeConnectionSecretToRef: null } };
  const manifest = patched(t.fixture.subject, metadataOf(first, resource), apart, withFields(t.fixture.updated));
  const second = await t.add(manifest as unknown as Managed);
  await second.judged();
  await second.reconcile();
  await expectSparedBy(t, second, resource);

  await t.subject.patch(annotated(PAUSED, null));
  await t.subject.remove();
  await t.expectNoResource();
}

/** The resource stays as it was made, while `object` exists and after it has been deleted. */
async function expectSparedBy(t: Trial, object: Handle, { externalName }: ProbedResource): Promise<void> {
  const { name, original } = t.fixture;
  const expectIntact = async (): Promise<void> => {
    const resource = (await t.options.probe.list(name)).find((each) => each.externalName === externalName);
    expect(resource, 'the resource that is not its own to be there still');
    expectSame(pick(resource.fields, original), original, 'the resource that is not its own');
  };
  await expectIntact();
  await object.remove();
  await expectIntact();
}

function skipUnlessPromised({ options }: Trial, { metadata }: Managed): void {
  if (options.ownership ?? metadata.annotations?.[ARMATURE_STATE] !== undefined) return;
  throw new Skipped('the provider does not promise that a resource has one owner; if it does, set ownership: true');
}
