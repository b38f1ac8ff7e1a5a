import { isControlledBy, withSecret, type Secret } from '../crossplane.js';
import { expect, expectSame } from '../expect.js';
import type { Handle } from '../handle.js';
import type { Cases, Trial } from '../trial.js';

export const SECRETS: Cases = {
  async 'secrets: connection details are in a Secret that goes with its object'(t) {
    const secret = connectionSecret(t);
    const { connectionDetails = {} } = await t.provision(withSecret(t.fixture.name));
    // A detail that only a create reveals must survive the reconciles after it.
    const object = await t.subject.reconcile();
    const stored = await secret.read();
    expectSame(stored.type, 'connection.crossplane.io/v1alpha1', 'the type of the connection Secret');
    expect(isControlledBy(stored, object), 'the connection Secret to be controlled by its object');
    for (const [key, value] of Object.entries(connectionDetails)) {
      const held = stored.data?.[key] === Buffer.from(value).toString('base64');
      expect(held, `${key} in the connection Secret to be what the external system has`);
    }

    await t.subject.remove();
    await secret.gone();
  },
  async "secrets: someone else's Secret is left alone"(t) {
    const secret = connectionSecret(t);
    const theirs = await secret.create({ stringData: { theirs: 'precious' } });
    const object = await t.subject.create(withSecret(t.fixture.name));
    await t.subject.failing('refusing to modify uncontrolled secret');
    await t.announced(object, 'Warning', 'CannotPublishConnectionDetails');
    await t.subject.remove();
    const { resourceVersion } = (await secret.read()).metadata;
    expect(resourceVersion === theirs.metadata.resourceVersion, 'the Secret to be unchanged');
  },
};

export function connectionSecret(t: Trial): Handle<Secret> {
  return t.handle({ apiVersion: 'v1', kind: 'Secret' }, t.fixture.name);
}
