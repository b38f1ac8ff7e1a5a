import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startControlPlane, type ControlPlane } from '../../../src/testing/control-plane/index.js';
import { eventually } from '../../support/eventually.js';
import { crd } from './fixtures.js';

let plane: ControlPlane;
beforeAll(async () => void (plane = await startControlPlane({ crds: [crd('Widget')] })));
afterAll(() => plane.stop());

function widget(name: string, size = 1, metadata: object = {}): object {
  return { apiVersion: 'example.org/v1', kind: 'Widget', metadata: { namespace: 'default', name, ...metadata }, size };
}

function field(name: string, path: string): Promise<string> {
  return plane.kubectl(['get', 'widget', name, `--output=jsonpath={${path}}`]);
}

test('serves the CRDs that it was given, and enforces their schemas', async () => {
  await plane.apply(widget('first', 3), widget('second'));
  expect(await field('first', '.size')).toBe('3');
  await expect(plane.apply(widget('third', 0.5))).rejects.toThrow('size');
});

test('apply takes a field back from whoever changed it', async () => {
  await plane.apply(widget('contested'));
  await plane.kubectl(['patch', 'widget', 'contested', '--type=merge', '--patch={"size":2}']);
  await plane.apply(widget('contested'));
  expect(await field('contested', '.size')).toBe('1');
});

test('applying nothing does nothing', async () => {
  await expect(plane.apply()).resolves.toBeUndefined();
});

test('kubectl reads standard input, and rejects with standard error', async () => {
  await plane.kubectl(['create', '--filename=-'], JSON.stringify(widget('piped')));
  await expect(plane.kubectl(['create', '--filename=-'], JSON.stringify(widget('piped')))).rejects.toThrow(
    'AlreadyExists',
  );
});

test('collects an object whose owner has gone', async () => {
  await plane.apply(widget('owner'));
  const owner = {
    apiVersion: 'example.org/v1',
    kind: 'Widget',
    name: 'owner',
    uid: await field('owner', '.metadata.uid'),
  };
  await plane.apply(widget('owned', 1, { ownerReferences: [owner] }));
  await plane.kubectl(['delete', 'widget', 'owner']);
  await eventually(() => expect(field('owned', '.size')).rejects.toThrow('NotFound'));
});

test('an account has the rights that it was given and no others, for more than a day', async () => {
  const rules = [{ apiGroups: ['example.org'], resources: ['widgets'], verbs: ['list'] }];
  const kubeconfig = await plane.kubeconfigFor({ namespace: 'team', name: 'admin', rules });
  const list = (resource: string) => plane.kubectl([`--kubeconfig=${kubeconfig}`, 'get', resource, '--all-namespaces']);
  await list('widgets');
  await expect(list('secrets')).rejects.toThrow('"system:serviceaccount:team:admin" cannot list resource "secrets"');

  const claims = /"token": "[^.]+\.([^.]+)/.exec(readFileSync(kubeconfig, 'utf8'))![1]!;
  const { exp, iat } = JSON.parse(Buffer.from(claims, 'base64url').toString()) as { exp: number; iat: number };
  expect(exp - iat).toBeGreaterThan(86_400);
});

test('objects and tokens survive a restart, which ends open watches', async () => {
  const rules = [{ apiGroups: ['example.org'], resources: ['widgets'], verbs: ['get'] }];
  const kubeconfig = await plane.kubeconfigFor({ namespace: 'default', name: 'survivor', rules });
  await plane.apply(widget('durable', 5));
  const watch = plane.kubectl(['get', '--raw=/apis/example.org/v1/widgets?watch=true']).catch(() => '');
  await field('durable', '.size');

  await Promise.all([plane.restartApiServer(), plane.restartApiServer()]);

  await watch;
  expect(await plane.kubectl([`--kubeconfig=${kubeconfig}`, 'get', 'widget', 'durable', '--output=name'])).toContain(
    'durable',
  );
});
