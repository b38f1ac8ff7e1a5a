import { describe, expect, test } from '@jest/globals';
import { sample } from '../support/sample.js';
import { ACCOUNT, HERE, NETWORK, SERVER, startAzure, type Azure } from './support/azure.js';
import { advance } from './support/clock.js';
import type { Driver } from './support/driver.js';

const PASSWORD = 'properties.administratorLoginPassword';
const BODIES = {
  [SERVER]: HERE,
  [ACCOUNT]: { ...HERE, kind: 'StorageV2', sku: { name: 'Standard_LRS' } },
  [NETWORK]: { ...HERE, properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } } },
};
const STEPS: Record<string, (object: Driver) => Promise<unknown>> = {
  create: (object) => object.settle(),
  update: (object) => object.set('tags.team', 'ash').settle(),
  delete: (object) => object.delete(),
};

/**
 * Takes a copy at the `nth` save during a step. With `crashes` the first cluster ends there too; without, it finishes the
 * step, so that the copy is stale. Gives nothing if the step has fewer saves.
 */
async function restoreFrom(
  azure: Azure,
  type: string,
  via: 'Direct' | 'Deployment',
  step: string,
  nth: number,
  crashes: boolean,
) {
  const secrets = type === SERVER ? { [PASSWORD]: 'first-password' } : {};
  const manifest = (object: Driver) => object.with({ arm: { via }, secrets });
  const original = manifest(azure.object(type, BODIES[type as keyof typeof BODIES]));
  if (step !== 'create') await original.settle();

  let copy: Partial<Driver> | undefined;
  let saves = 0;
  await new Promise<void>((resolve, reject) => {
    original.onSave = (moment) => {
      if (moment !== 'after' || ++saves !== nth) return;
      copy = { state: original.state, pin: original.pin, body: original.body };
      if (!crashes) return;
      original.pass = () => new Promise(() => resolve());
      throw new Error('the cluster is gone');
    };
    void STEPS[step]!(original).then(() => resolve(), reject);
  });
  original.onSave = undefined;
  if (copy) return manifest(azure.controlPlane()(type)).with(copy);
  await original.delete();
  // Its Deployment takes a moment to leave the history.
  advance(60);
  return undefined;
}

describe.each(['Direct', 'Deployment'] as const)('%s', (via) => {
  const cases = Object.keys(BODIES).flatMap((type) => Object.keys(STEPS).map((step) => [type, step]));
  test.each(sample(cases))(
    'a copy of a %s taken at any moment of its %s settles on the one resource',
    async (type, step) => {
      const azure = await startAzure();
      for (const crashes of [true, false]) {
        let nth = 1;
        for (; ; nth++) {
          const restored = await restoreFrom(azure, type, via, step, nth, crashes);
          if (!restored) break;
          const deletes = azure.sent('DELETE').length;
          // What held data and has gone is made anew only when asked.
          if (step === 'delete') restored.with({ arm: { via, recreate: true } });
          await restored.settle();
          // A read may still show what a delete has taken.
          advance(600);
          expect(await restored.settle()).toMatchObject({ ready: true });
          expect(azure.contents()).toEqual([restored.id]);
          expect(azure.sent('DELETE')).toHaveLength(deletes);
          expect(azure.emulator.stored(restored.id)?.tags?.team).toBe(step === 'update' ? 'ash' : undefined);
          const password = azure.emulator.stored(restored.id)?.properties?.administratorLoginPassword;
          expect(password).toBe(type === SERVER ? 'first-password' : undefined);

          const writes = azure.writes().length;
          await restored.runFor(120);
          expect(azure.writes()).toHaveLength(writes);
          await restored.delete();
          advance(60);
          expect([azure.contents(), azure.emulator.deployments()]).toEqual([[], []]);
        }
        expect(nth).toBeGreaterThan(2);
      }
    },
  );
});
