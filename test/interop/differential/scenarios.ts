import {
  annotated,
  CREATE_PENDING,
  PAUSED,
  summaryOf,
  withConfig,
  withFields,
  withPolicies,
  withSecret,
  type Managed,
} from '../../../src/testing/conformance/crossplane.js';
import { expectSame } from '../../../src/testing/conformance/expect.js';
import { apiVersion, queue } from '../providers.js';
import type { Scenario, Stage } from './record.js';

const SECRET = withSecret('orders');
const LONGER = withFields({ retentionDays: 14 });

const reaches = (type: string, summary: string) => (object: Managed) =>
  expectSame(summaryOf(object, type), summary, type);

async function provision({ t }: Stage, ...patches: Parameters<Stage['t']['provision']>) {
  await t.provision(...patches);
  return t.subject.reconcile();
}

/** Each notes only moments at which a provider has come to rest, or repeats itself. */
export const SCENARIOS: Record<string, Scenario> = {
  async 'a whole life'(stage) {
    const { t, note, noteEvents } = stage;
    const object = await provision(stage, SECRET);
    await note('created');
    await t.subject.patch(LONGER);
    await t.subject.ready();
    await note('updated', await t.subject.reconcile());
    await t.subject.remove();
    await noteEvents('Normal DeletedExternalResource', object);
  },

  async 'a refused create'({ t, note, noteEvents }) {
    await t.subject.create(SECRET, withFields({ deadLetterQueueId: 'nowhere' }));
    await note('refused', await t.subject.failing('create failed'));
    await noteEvents('Warning CannotCreateExternalResource');
  },

  async 'a refused update'(stage) {
    const { t, note, noteEvents } = stage;
    await provision(stage);
    await t.subject.patch(withFields({ deadLetterQueueId: 'nowhere' }));
    await note('refused', await t.subject.failing('update failed'));
    await noteEvents('Warning CannotUpdateExternalResource');
  },

  async 'a slow deletion'({ t, provider: { server }, note, noteEvents }) {
    const { externalName } = await t.provision();
    const remove = server.queues.delete.bind(server.queues);
    let lingers = true;
    server.queues.delete = (id) => !(lingers && id === externalName) && remove(id);
    await t.subject.delete();
    await note('deleting', await t.subject.until(reaches('Ready', 'False Deleting')));
    await noteEvents('Normal DeletedExternalResource');
    lingers = false;
  },

  async 'a create with no outcome'({ t, note, noteEvents }) {
    await t.subject.create(annotated(CREATE_PENDING, '2020-01-01T00:00:00Z'));
    await note('stopped', await t.subject.judged());
    await noteEvents('Warning CannotInitializeManagedResource');
  },

  async 'a pause'(stage) {
    const { t, note, noteEvents } = stage;
    await provision(stage);
    await t.subject.patch(annotated(PAUSED, 'true'));
    await note('paused', await t.subject.until(reaches('Synced', 'False ReconcilePaused')));
    await noteEvents('Normal ReconciliationPaused');
  },

  async 'an unsupported policy'({ t, note, noteEvents }) {
    await t.subject.create(withPolicies(['Create']));
    await note('refused', await t.subject.judged());
    await noteEvents('Warning CannotUseInvalidManagementPolicy');
  },

  async 'an import whose resource then vanishes'({ t, note, noteEvents }) {
    const resource = await t.import();
    await t.subject.patch(SECRET);
    await note('observed', await t.subject.reconcile());
    await t.options.probe.remove(resource);
    await note('vanished', await t.subject.reconcile());
    await noteEvents('Warning CannotObserveExternalResource');
  },

  async 'a resource that is absent and may not be created'({ t, note }) {
    await t.subject.create(withPolicies(['Observe', 'Delete']));
    await note('absent', await t.subject.judged());
  },

  async 'a missing config'({ t, note, noteEvents }) {
    await t.subject.create(withConfig('missing'));
    await note('unconnected', await t.subject.judged());
    await noteEvents('Warning CannotConnectToProvider');
  },

  async 'a wrong token, and a config that is deleted in use'({ t, provider, note, noteEvents }) {
    const json = JSON.stringify({ ...provider.server.credentials, token: 'mistaken' });
    const metadata = { name: 'own' };
    const secretRef = { ...metadata, namespace: t.fixture.name, key: 'json' };
    await t.add({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { json } });
    const config = t.handle<Managed>({ apiVersion, kind: 'ProviderConfig' }, 'own');
    await config.create({ spec: { credentials: { source: 'Secret', secretRef } } });
    await config.until(({ metadata: { finalizers } }) => expectSame(finalizers?.length, 1, 'finalizers'));

    const providerConfigRef = { kind: 'ProviderConfig', name: 'own' };
    await t.subject.create({ spec: { providerConfigRef } }, annotated('crossplane.io/external-name', 'any'));
    await note('unobserved', await t.subject.failing('observe failed'));
    await config.until(({ status }) => expectSame((status as { users?: number })?.users, 1, 'users'));
    await config.delete();
    const terminating = await config.until(reaches('Terminating', 'True InUse'));
    await note('config', terminating);
    await noteEvents('Warning UsageAccounting', terminating);
  },

  async "someone else's Secret"({ t, note, noteEvents }) {
    await t.add({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'orders' } });
    await t.subject.create(SECRET);
    await note('refused', await t.subject.failing('refusing'));
    await noteEvents('Warning CannotPublishConnectionDetails');
  },

  async 'a reference'({ t, note }) {
    await t.subject.create(withFields({ deadLetterQueueIdRef: { name: 'failed' } }));
    await note('waiting', await t.subject.judged());
    await t.add(queue('failed', {}));
    await t.subject.ready();
    await note('resolved', await t.subject.reconcile());
  },

  async 'a selector'(stage) {
    const { t, note } = stage;
    const labels = { role: 'failed' };
    await (await t.add({ ...queue('failed', {}), metadata: { name: 'failed', labels } })).ready();
    await note('selected', await provision(stage, withFields({ deadLetterQueueIdSelector: { matchLabels: labels } })));
  },
};
