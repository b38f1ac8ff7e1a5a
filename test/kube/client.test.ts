import { describe, expect, test } from '@jest/globals';
import { loadKubeConfig } from '../../src/kube/transport/config.js';
import { isConflict, isNotFound } from '../../src/kube/errors.js';
import { type EventDetails, EventRecorder } from '../../src/kube/events.js';
import type { KubeObject } from '../../src/kube/objects.js';
import { eventually } from '../support/eventually.js';
import { useCluster, WIDGET, type Widget, widget } from './support/cluster.js';
import { captureLog, silent } from './support/log.js';
import { connect, reply } from './support/server.js';

const cluster = useCluster();
const caught = (error: unknown): unknown => error;

describe('the client', () => {
  test('takes an object through its life', async () => {
    const { admin } = cluster;
    const created = await admin.create(WIDGET, widget('life'));
    const updated = await admin.update(WIDGET, { ...created, spec: { size: 2 } });
    await admin.updateStatus(WIDGET, { ...updated, spec: { size: 99 }, status: { size: 2 } });
    const patched = await admin.patch<Widget>(WIDGET, created.metadata, { metadata: { labels: { tier: 'gold' } } });
    expect(patched).toMatchObject({ metadata: { labels: { tier: 'gold' } }, spec: { size: 2 }, status: { size: 2 } });
    expect(await admin.get(WIDGET, created.metadata)).toEqual(patched);

    await admin.delete(WIDGET, created.metadata);
    await admin.delete(WIDGET, created.metadata);
    expect(await admin.get(WIDGET, created.metadata)).toBeUndefined();
  });

  test("reports refusals in the server's own words", async () => {
    const { admin } = cluster;
    const created = await admin.create(WIDGET, widget('contested'));
    await admin.update(WIDGET, { ...created, spec: { size: 2 } });
    expect(isConflict(await admin.update(WIDGET, created).catch(caught))).toBe(true);
    expect(isNotFound(await admin.patch(WIDGET, widget('absent').metadata, {}).catch(caught))).toBe(true);
    await expect(admin.create(WIDGET, widget('contested'))).rejects.toMatchObject({
      status: 409,
      reason: 'AlreadyExists',
      message: 'widgets.example.org "contested" already exists',
    });
  });

  test('does not mistake being forbidden for absence', async () => {
    const path = await cluster.plane.kubeconfigFor({ namespace: 'tests', name: 'nobody', rules: [] });
    const client = await connect(loadKubeConfig(path));
    await expect(client.get(WIDGET, widget('any').metadata)).rejects.toMatchObject({ status: 403 });
    await expect(client.delete(WIDGET, widget('any').metadata)).rejects.toMatchObject({ status: 403 });
  });

  test('reaches cluster-scoped built-in kinds, and gives listed ones their type', async () => {
    const type = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', plural: 'clusterroles' };
    const role = await cluster.admin.get(type, { name: 'system:discovery' });
    expect(role?.metadata.name).toBe('system:discovery');
    expect(await cluster.admin.list(type)).toContainEqual(role);
  });

  test('lists by namespace and label across pages, and starts again if a page has expired', async () => {
    const names = ['p1', 'p2', 'p3', 'p4', 'p5'];
    const labels = { paged: 'yes' };
    for (const name of names) await cluster.admin.create(WIDGET, widget(name, 1, { labels }));
    await cluster.admin.create(WIDGET, widget('elsewhere', 1, { labels, namespace: 'tests' }));
    const { client, proxy } = await cluster.throughProxy();
    const list = async (): Promise<string[]> => {
      const items = await client.list(WIDGET, { namespace: 'default', labelSelector: 'paged in (yes)', pageSize: 2 });
      return items.map(({ metadata }) => metadata.name);
    };
    expect(await list()).toEqual(names);
    expect(proxy.seen.length).toBeGreaterThanOrEqual(3);

    proxy.handle = ({ query, response, forward }) => (query.has('continue') ? reply(response, 410) : forward());
    expect(await list()).toEqual(names);
  });
});

describe('the event recorder', () => {
  const EVENT = { apiVersion: 'v1', kind: 'Event', plural: 'events' };
  const FAILED: EventDetails = { type: 'Warning', reason: 'CannotCreate', message: 'no quota', component: 'widgets' };

  interface Event extends KubeObject {
    readonly involvedObject: { readonly name: string };
    readonly message: string;
  }

  async function eventsOf({ metadata }: KubeObject): Promise<Event[]> {
    const events = await cluster.admin.list<Event>(EVENT);
    return events.filter(({ involvedObject }) => involvedObject.name === metadata.name);
  }

  test('writes an event that kubectl shows with its object', async () => {
    const object = await cluster.admin.create(WIDGET, widget('described', 1, { namespace: 'tests' }));
    const recorder = new EventRecorder(cluster.admin, { log: silent });
    recorder.record(object, { ...FAILED, annotations: { attempt: 'first' } });
    await recorder.flush();
    expect(await eventsOf(object)).toMatchObject([{ metadata: { annotations: { attempt: 'first' } }, count: 1 }]);
    expect(await cluster.plane.kubectl(['describe', 'widget', 'described', '--namespace=tests'])).toMatch(
      /Warning +CannotCreate +\S+ +widgets +no quota/,
    );
  });

  test('counts repeats on one event, even after the server has expired it', async () => {
    const object = widget('repeated');
    const recorder = new EventRecorder(cluster.admin, { log: silent });
    for (let times = 0; times < 100; times++) recorder.record(object, FAILED);
    await recorder.flush();
    const events = await eventsOf(object);
    expect(events).toMatchObject([{ count: 100 }]);

    for (const { metadata } of events) await cluster.admin.delete(EVENT, metadata);
    recorder.record(object, FAILED);
    await recorder.flush();
    expect(await eventsOf(object)).toMatchObject([{ count: 101 }]);
  });

  test('makes no second event when the first landed but its answer was lost', async () => {
    const { client, proxy } = await cluster.throughProxy();
    const object = widget('unanswered');
    const recorder = new EventRecorder(client, { log: silent });
    proxy.handle = ({ forward, response }) => forward(async () => void response.destroy());
    recorder.record(object, FAILED);
    await recorder.flush();
    proxy.heal();
    recorder.record(object, FAILED);
    await recorder.flush();
    expect(await eventsOf(object)).toMatchObject([{ count: 2 }]);
  });

  test('limits a noisy object without silencing its warnings or other objects', async () => {
    const [noisy, quiet] = [widget('noisy'), widget('quiet')];
    const recorder = new EventRecorder(cluster.admin, { log: silent });
    for (let index = 0; index < 100; index++)
      recorder.record(noisy, { ...FAILED, type: 'Normal', message: `${index}` });
    recorder.record(noisy, FAILED);
    recorder.record(quiet, { ...FAILED, type: 'Normal' });
    await recorder.flush(60_000);
    expect(await eventsOf(noisy)).toHaveLength(26);
    expect(await eventsOf(quiet)).toHaveLength(1);
  });

  test('copes with a cluster-scoped object, the longest name and a long message', async () => {
    const object = widget(`${'a'.repeat(235)}.${'b'.repeat(17)}`, 1, { namespace: undefined });
    const recorder = new EventRecorder(cluster.admin, { log: silent });
    recorder.record(object, { ...FAILED, message: '€'.repeat(2000) });
    await recorder.flush();
    expect(await eventsOf(object)).toMatchObject([{ metadata: { namespace: 'default' }, message: '€'.repeat(341) }]);
  });

  test('holds a bounded backlog through an outage, does not hold up a shutdown, and warns once', async () => {
    const { client, proxy } = await cluster.throughProxy();
    const { log, lines } = captureLog();
    const recorder = new EventRecorder(client, { log });
    proxy.handle = () => {};
    for (let index = 0; index < 5000; index++) recorder.record(widget(`flood-${index}`), FAILED);
    await eventually(() => expect(proxy.seen).toHaveLength(1));
    await recorder.flush(10);

    await client.close();
    await recorder.flush();
    const failures = lines.filter(({ msg }) => msg === 'Cannot record an event');
    expect(failures).toHaveLength(1001);
    expect(failures.filter(({ level }) => level === 'warn')).toHaveLength(1);
  });
});
