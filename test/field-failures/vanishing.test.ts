import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { ARM_RESOURCE } from '../../src/provider/api.js';
import { createLoopbackCertificate } from '../../src/testing/certificate.js';
import { IDENTITY, location, named, SERVER, useSandbox } from '../conformance/rig.js';
import { eventually } from '../support/eventually.js';

const rig = useSandbox();
const PAUSED = 'crossplane.io/paused';

// Admission comes after the API server has looked for finalizers, so a webhook can hold a DELETE in the very gap.
const holds = new Map<string, () => Promise<void>>();
const certificate = createLoopbackCertificate('webhook');
const webhook = createServer(certificate, (incoming, reply) => {
  void json(incoming).then(async (body) => {
    const { request, ...review } = body as { request: { uid: string; namespace: string; dryRun: boolean } };
    const hold = holds.get(request.namespace);
    holds.delete(request.namespace);
    await hold?.();
    reply.end(JSON.stringify({ ...review, response: { uid: request.uid, allowed: !request.dryRun } }));
  });
});

beforeAll(async () => {
  await once(webhook.listen(0, '127.0.0.1'), 'listening');
  const url = `https://127.0.0.1:${(webhook.address() as AddressInfo).port}`;
  await rig.cluster.apply({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'slow' },
    webhooks: [
      {
        name: 'slow.example.org',
        clientConfig: { url, caBundle: btoa(certificate.cert) },
        rules: [{ apiGroups: ['*'], apiVersions: ['*'], resources: [ARM_RESOURCE.plural], operations: ['DELETE'] }],
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        timeoutSeconds: 30,
      },
    ],
  });
});
afterAll(() => webhook.close().closeAllConnections());

/** Deletes an object that has no finalizer yet. The DELETE goes on only when Azure has seen the create. */
async function deleteAsItIsCreated(
  namespace: string,
  type: string,
  spec: object = {},
  meanwhile?: () => Promise<unknown>,
) {
  const t = await rig.tenant(namespace);
  const annotations = { ...named(namespace).annotations, [PAUSED]: 'true' };
  await t.create('app', type, { location }, { metadata: { annotations }, ...spec });
  await eventually(() => expect(t.kubectl('delete', 'armresource/app', '--dry-run=server')).rejects.toThrow('denied'));
  holds.set(namespace, async () => {
    await t.patch('app', { metadata: { annotations: { [PAUSED]: null } } });
    await eventually(() => expect(t.writes()).not.toEqual([]));
    await meanwhile?.();
  });
  await rig.kube.delete(ARM_RESOURCE, { namespace, name: 'app' });
  return t;
}

test.concurrent.each([
  ['quick', IDENTITY],
  ['slow', SERVER],
  ['lost', SERVER],
])('a deletion that overtakes the finalizer of a %s create leaks nothing', async (namespace, type) => {
  if (namespace === 'lost') rig.azure.inject({ method: 'PUT', path: /resourceGroups\/lost\//, drop: 'after' });
  const t = await deleteAsItIsCreated(namespace, type);
  await eventually(() => expect([t.requests('DELETE').length, t.resources()]).toEqual([1, []]));
  expect(await t.get('app')).toBeUndefined();
  expect(rig.provider.log()).toMatch(new RegExp(`"${namespace}/app".*removed just as its create began`));
});

test.concurrent('such a deletion leaves the resource if the policies say so', async () => {
  const t = await deleteAsItIsCreated('orphan', IDENTITY, { managementPolicies: ['Observe', 'Create', 'Update'] });
  await eventually(() => expect(rig.provider.log()).toMatch(/"orphan\/app".*Orphaned/));
  expect([t.requests('DELETE').length, t.resources().length]).toEqual([0, 1]);
});

test.concurrent('an object whose finalizer a user takes off during its deletion leaves no copy', async () => {
  const t = await rig.tenant('forced');
  await t.create('app', IDENTITY, { location });
  await t.settled('app');
  await t.patch('app', { metadata: { annotations: { [PAUSED]: 'true' } } });
  await rig.kube.delete(ARM_RESOURCE, { namespace: 'forced', name: 'app' });
  await t.patch('app', { metadata: { finalizers: null } });

  // The provider hears of this one later, on the same watch.
  await t.create('next', IDENTITY, { location });
  await t.settled('next');
  expect(rig.provider.log()).not.toMatch(/"forced\/app".*removed just as/);
  expect(t.resources()).toHaveLength(2);
});

test('such a deletion is finished by the next process, and a finalizer that a user took off meanwhile is respected', async () => {
  const kept = await rig.tenant('kept');
  await kept.create('app', IDENTITY, { location });
  await kept.settled('app');
  const t = await deleteAsItIsCreated('killed', IDENTITY, {}, () => rig.provider.stop('SIGKILL'));
  await kept.patch('app', { metadata: { finalizers: null } });
  await kept.remove('app');

  // The second process learns of the removal, and is killed before it can finish.
  const refusal = rig.azure.inject({
    method: 'DELETE',
    path: /resourceGroups\/killed\//,
    times: Infinity,
    reply: { status: 503, body: { error: { code: 'Injected', message: 'no' } } },
  });
  const second = rig.startProvider();
  await eventually(() => expect(refusal.hits).toBeGreaterThan(0));
  await second.stop('SIGKILL');
  refusal.clear();
  // The API server's history does not outlast a restart, so the third has only what the second wrote down.
  await rig.cluster.restartApiServer();

  rig.startProvider();
  await eventually(() => expect(t.resources()).toEqual([]), 60_000);
  expect([kept.requests('DELETE').length, kept.resources().length]).toEqual([0, 1]);
}, 120_000);
