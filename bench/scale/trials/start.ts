import { CATALOG } from '../../../dist/azure/catalog/catalog.js';
import { BASE_KINDS } from '../../../dist/provider/api.js';
import { kindCrd } from '../../../dist/provider/crds.js';
import { defaultKinds } from '../../../dist/provider/kinds/default-kinds.js';
import { group } from '../mix.ts';
import { WARM_UP, withRig } from '../rig.ts';
import { secondsUntil, type Trial } from './trial.ts';

/** The garbage collector takes this long to notice new kinds, and then lists them all. */
const DISCOVERY_MS = 30_000;
const IDLE_MS = 10_000;
const LIMIT_MS = 120_000;

/** All runs. */
export const start: Trial = (program, results) =>
  withRig(program, async (rig) => {
    const crds = defaultKinds(CATALOG).map((kind) => kindCrd(kind, CATALOG));
    await rig.install(crds);
    // The API server sets up a kind's storage on its first request, which in a cluster is long past.
    const first = await rig.start();
    await rig.settle([WARM_UP]);
    await rig.sleep(DISCOVERY_MS);
    await first.stop();

    for (const run of results.due(program.name, 'startSeconds')) {
      const waiting = [group(`waiting${run}`)];
      await rig.objects.create(waiting);
      const request = rig.azure.call('nextRequest');
      const provider = await rig.start();
      const startSeconds = await secondsUntil(rig, request, provider.startedAt, LIMIT_MS);
      await rig.objects.ready(waiting);
      await rig.sleep(IDLE_MS);

      const active = provider.log().split('"Started controller"').length - 1;
      const all = crds.length + BASE_KINDS.length;
      if (active < all) throw new Error(`Only ${active} of ${all} controllers have started.`);
      results.add(program.name, { startSeconds, idleMb: (await provider.footprint()).residentMb });
      await provider.stop();
    }
  });
