import { describe, expect, test } from '@jest/globals';
import { Registry } from 'prom-client';
import { Metrics } from '../../../src/runtime/managed/metrics.js';
import { absent, drifted, Subject, type Script } from '../support/subject.js';

describe('metrics', () => {
  test("each histogram counts its moment in an object's life", async () => {
    const registry = new Registry();
    const metrics = new Metrics(registry);
    const queue = await Subject.create();
    const countsAfter = async (script: Script) => {
      await queue.reconcile({ ...script, metrics, kind: { gracePeriodMs: 0 } });
      const line =
        /^crossplane_managed_resource_(\w+)_seconds_count\{gvk="queues.example.org\/v1, Kind=Queue"\} (\d+)$/gm;
      return Object.fromEntries([...(await registry.metrics()).matchAll(line)].map(([, name, n]) => [name, Number(n)]));
    };

    const begun = { first_time_to_reconcile: 1 };
    const ready = { ...begun, first_time_to_readiness: 1 };
    expect(await countsAfter({ observe: absent })).toEqual(begun);
    expect(await countsAfter({ observe: drifted })).toEqual(begun);
    expect(await countsAfter({})).toEqual(ready);
    expect(await countsAfter({})).toEqual(ready);
    expect(await countsAfter({ observe: drifted })).toEqual({ ...ready, drift: 1 });
    await queue.delete();
    expect(await countsAfter({ observe: absent })).toEqual({ ...ready, drift: 1, deletion: 1 });
  });
});
