import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { KubeClient } from '../../src/kube/client.js';
import { loadKubeConfig } from '../../src/kube/transport/config.js';
import type { KubeObject } from '../../src/kube/objects.js';
import { kindCrd } from '../../src/provider/crds.js';
import type { Conditioned } from '../../src/runtime/conditions.js';
import { startControlPlane, type ControlPlane } from '../../src/testing/index.js';
import { eventually } from '../support/eventually.js';

const CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
};
const services = [...Map.groupBy(CATALOG.kinds, ({ service }) => service)].map(
  ([service, kinds]) => [service, kinds.map((kind) => kindCrd(kind, CATALOG) as unknown as KubeObject)] as const,
);

test('with its descriptions, every CRD fits the 256 KiB that a client-side apply allows', () => {
  const crds = services.flatMap(([, each]) => each);
  expect(crds.length).toBeGreaterThanOrEqual(640);
  expect(CATALOG.kinds.filter((kind) => !CATALOG.descriptions(kind))).toEqual([]);
  // kubectl stores the object in an annotation, with <, > and & escaped as Go does.
  const stored = (crd: KubeObject) => Buffer.byteLength(JSON.stringify(crd).replace(/[<>&]/g, String.raw`\u0000`));
  expect(crds.filter((crd) => stored(crd) >= 256 * 1024).map(({ metadata }) => metadata.name)).toEqual([]);
});

// Names can only collide within a service. One API server would need over 5 GB for all of them.
describe.each([0, 1, 2, 3])('API server %i', (quarter) => {
  let plane: ControlPlane;
  let kube: KubeClient;
  beforeAll(async () => {
    plane = await startControlPlane();
    kube = await KubeClient.connect(loadKubeConfig(plane.kubeconfig));
  });
  afterAll(async () => {
    await kube?.close();
    await plane?.stop();
  });

  test.each(services.filter((_, index) => index % 4 === quarter))('establishes every CRD of %s', async (_, crds) => {
    for (const crd of crds) await kube.create(CRD, crd);
    for (const { metadata } of crds) {
      await eventually(async () =>
        expect((await kube.get<Conditioned>(CRD, metadata))?.status?.conditions).toContainEqual(
          expect.objectContaining({ type: 'Established', status: 'True' }),
        ),
      );
    }
  });
});
