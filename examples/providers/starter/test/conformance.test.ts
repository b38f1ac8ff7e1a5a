/** Crossplane's contract, on a real API server. One kind is enough, since the rest differ only in their handlers. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { runConformance } from 'crossplane-armature/testing';
import { pathOf } from '../src/api.ts';
import { apiVersion, RESOURCES } from './resources.ts';
import { collectionOf, startServer } from './server.ts';

const kubectl = (...args: string[]) => execFileSync('kubectl', args);
const resource = RESOURCES.find(({ update }) => update);

await test('conformance', { skip: !resource && 'give a sample in test/resources.ts an update' }, async (t) => {
  assert.ok(resource?.update && process.env.ARMATURE_PROVIDER_LOG, 'this test needs a sandbox: run npm test');
  const { kind, forProvider, update, idField } = resource;
  const { stored, add, credentials, close } = await startServer([resource]);
  t.after(close);
  const literal = `--from-literal=credentials=${credentials}`;
  kubectl('create', 'secret', 'generic', 'provider-starter', '--namespace=crossplane-system', literal);
  kubectl('apply', '--filename=examples/config.yaml');

  const pathFor = (externalName: string) => [...stored.keys()].find((path) => path.endsWith(`/${externalName}`)) ?? '';
  const results = await runConformance({
    kubeconfig: process.env.KUBECONFIG ?? '',
    manifests: (name) => [{ apiVersion, kind, metadata: { name }, spec: { forProvider: forProvider(name) } }],
    update,
    // The suite's own way to the external system. It deletes whatever `list` gives.
    probe: {
      list: (name) =>
        [...stored]
          .filter((entry) => JSON.stringify(entry).includes(name))
          .map(([path, fields]) => ({ externalName: path.slice(path.lastIndexOf('/') + 1), fields })),
      create(name) {
        const fields = { ...forProvider(name), [idField]: name };
        add(resource, pathOf(collectionOf(resource.path), fields), fields);
      },
      update: ({ externalName, fields }, changes) => stored.set(pathFor(externalName), { ...fields, ...changes }),
      remove: ({ externalName }) => stored.delete(pathFor(externalName)),
    },
  });
  for (const { name, status, message } of results) {
    await t.test(name, { skip: status === 'skipped' && message }, () => assert.equal(status, 'passed', message));
  }
});
