import type { JsonObject } from '../../../json/value.js';
import { isControlledBy, summaryOf, withConfig, type Conditioned } from '../crossplane.js';
import { expect, expectSame } from '../expect.js';
import { pick } from '../fields.js';
import type { Handle } from '../handle.js';
import type { Cases, Trial } from '../trial.js';

interface Config extends Conditioned {
  readonly spec: JsonObject;
  readonly status?: Conditioned['status'] & { readonly users?: number };
}

export const USAGES: Cases = {
  async 'usages: an object records its use of a config for as long as it exists'(t) {
    await t.provision();
    const object = await t.subject.read();
    const { apiVersion, kind, metadata, spec } = object;
    const usage = t.handle({ apiVersion: configApiVersion(t), kind: 'ProviderConfigUsage' }, metadata.uid ?? '');
    const stored = await usage.find();
    expect(stored, "a ProviderConfigUsage that is named after the object's UID");
    const labels = {
      'crossplane.io/provider-config': spec.providerConfigRef.name,
      'crossplane.io/provider-config-kind': spec.providerConfigRef.kind,
    };
    const resourceRef = { apiVersion, kind, name: metadata.name };
    const wanted = { metadata: { labels }, providerConfigRef: spec.providerConfigRef, resourceRef };
    expectSame(pick(stored, wanted), wanted, 'the usage');
    expect(isControlledBy(stored, object), 'the usage to be controlled by its object');

    await t.subject.remove();
    await usage.gone();
  },
  async 'usages: a config counts its users, and outlasts them'(t) {
    const config = await copyConfig(t);
    await t.provision(withConfig(t.fixture.name));
    await config.until(({ metadata, status }) => {
      expectSame(status?.users, 1, "the config's status.users");
      expect(metadata.finalizers?.includes('in-use.crossplane.io'), 'the finalizer in-use.crossplane.io');
    });

    await config.delete();
    await config.until((object) => expectSame(summaryOf(object, 'Terminating'), 'True InUse', 'Terminating'));
    await t.subject.remove();
    await t.expectNoResource();
    await config.gone();
  },
};

function configApiVersion({ options, fixture }: Trial): string {
  return options.configApiVersion ?? fixture.subject.apiVersion;
}

/** A config that works and that nothing else uses, named after the case. */
async function copyConfig(t: Trial): Promise<Handle<Config>> {
  const { kind, name } = t.fixture.subject.spec.providerConfigRef;
  const type = { apiVersion: configApiVersion(t), kind };
  const { spec } = await t.handle<Config>(type, name).read();
  return t.add<Config>({ ...type, metadata: { name: t.fixture.name }, spec });
}
