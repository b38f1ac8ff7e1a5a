import { CATALOG } from '../../../dist/azure/catalog/catalog.js';
import { kindCrd } from '../../../dist/provider/crds.js';
import { defaultKinds } from '../../../dist/provider/kinds/default-kinds.js';
import { SECRET } from '../../../dist/runtime/secrets.js';
import { median } from '../judge.ts';
import { group } from '../mix.ts';
import { withRig } from '../rig.ts';
import type { Trial } from './trial.ts';

const OBJECTS = 10;
const POLL_MS = 100;
const POLLS = 1000;
const SAMPLES = 30;

/** One run. What other software keeps in the cluster must cost the provider nothing. */
export const bystanders: Trial = (program, results) =>
  withRig(program, async (rig) => {
    // With ArmResource, that makes three.
    const kinds = defaultKinds(CATALOG).slice(0, 2);
    await rig.install(kinds.map((kind) => kindCrd(kind, CATALOG)));
    const provider = await rig.start(POLL_MS);
    await rig.settle(times(OBJECTS, (index) => group(`own${index}`)));

    async function residentOver(polls: number): Promise<number[]> {
      const samples: number[] = [];
      while (samples.length < SAMPLES) {
        await rig.sleep((polls * POLL_MS) / SAMPLES);
        samples.push((await provider.footprint()).residentMb);
      }
      return samples;
    }
    const lastThird = (samples: number[]): number => median(samples.slice(-SAMPLES / 3));

    const alone = await residentOver(POLLS / 2);
    for (const secret of times(4000, strangeSecret)) await rig.kube.create(SECRET, secret);
    await rig.install(times(900, strangeCrd));
    const before = await rig.azure.call('counts');
    const crowded = await residentOver(POLLS);
    const after = await rig.azure.call('counts');
    results.add(program.name, {
      aloneMb: lastThird(alone),
      crowdedMb: lastThird(crowded),
      crowdedRequests: (after.all - before.all) / OBJECTS / POLLS,
      crowdedTrend: lastThird(crowded) / median(crowded.slice(0, SAMPLES / 3)),
    });
  });

function times<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

function strangeSecret(index: number) {
  const metadata = { namespace: 'default', name: `stranger${index}` };
  return { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { value: 'x'.repeat(4000) } };
}

function strangeCrd(index: number): object {
  const [api, plural] = [`service${index % 30}.example.org`, `stranger${index}s`];
  const schema = { openAPIV3Schema: { type: 'object', description: 'x'.repeat(20_000) } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${api}` },
    spec: {
      group: api,
      scope: 'Namespaced',
      names: { plural, kind: `Stranger${index}` },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}
