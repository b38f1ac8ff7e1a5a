/** The chaos run in small: one object, no Kubernetes and a clock that jumps, so that faults can be far denser. */
import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { ACCOUNT, HERE, NETWORK, SERVER, startAzure, WIDGET, type Azure } from '../external/support/azure.js';
import { advance } from '../external/support/clock.js';
import type { Driver } from '../external/support/driver.js';
import { runs } from '../support/sample.js';

const LIVES = Number(process.env.ARMATURE_LIVES ?? 10);
const PASSWORD = 'properties.administratorLoginPassword';

const FAULTS = {
  dropped: { drop: 'before' },
  'reply lost': { drop: 'after' },
  throttled: { reply: { status: 429 } },
  echoed: { echo: true },
  fails: { failOperation: { code: 'InternalError', message: 'Oops.' } },
  slow: { operationMs: 300_000 },
} as const;

/** What happens before and during one pass. */
const turn = fc.record(
  {
    user: fc.constantFrom('red', 'blue', 'note', 'password 1', 'password 2'),
    azure: fc.constantFrom('removed', 'expired'),
    write: fc.constantFrom(...(Object.keys(FAULTS) as (keyof typeof FAULTS)[])),
    killedAt: fc.nat(5),
    hurried: fc.constant(true),
  },
  { requiredKeys: [] },
);
type Turn = fc.ArbitraryValue<typeof turn>;
const calmer = fc.oneof(
  turn,
  turn.map(({ write, user }): Turn => ({ write, user })),
  fc.constant<Turn>({}),
);

async function endure(azure: Azure, object: Driver, turns: readonly Turn[]): Promise<void> {
  const { emulator } = azure;
  for (const { user, azure: behindOurBack, write, killedAt, hurried } of turns) {
    if (user?.startsWith('password')) object.secrets = { [PASSWORD]: `hunter-${user}` };
    else if (user) object.body = { ...HERE, tags: user === 'note' ? { colour: 'red', note: 'yes' } : { colour: user } };
    if (behindOurBack === 'removed') emulator.remove(object.id);
    if (behindOurBack === 'expired') emulator.expireOperations();
    // Where Azure refuses outright to delete a Deployment, that entry of its history is left by design.
    const methods = write === 'echoed' ? ['PUT', 'PATCH'] : ['PUT', 'PATCH', 'DELETE'];
    const faults = write ? methods.map((method) => emulator.inject({ method, ...FAULTS[write] })) : [];
    let saves = killedAt ?? -1;
    object.onSave = () => {
      if (saves-- !== 0) return;
      azure.restart();
      throw new Error('killed');
    };
    const { step, seconds } = await object.pass();
    object.onSave = undefined;
    for (const fault of faults) fault.clear();
    if (step === 'release') return;
    advance(hurried ? 1 : seconds);
  }
}

async function expectToConverge({ emulator }: Azure, object: Driver): Promise<void> {
  await object.settle();
  advance(3600);
  const { tags, properties } = emulator.stored(object.id)!;
  expect([tags, properties.administratorLoginPassword]).toEqual([object.body.tags, object.secrets[PASSWORD]]);
  expect(await object.pass()).toMatchObject({
    step: 'rest',
    observation: { ready: true, acceptedDifferences: [] },
  });
}

const cases = [WIDGET, NETWORK, ACCOUNT, SERVER].flatMap((type) =>
  (['Direct', 'Deployment'] as const).map((via) => ({ type, via })),
);

test.each(cases)('a $type, written $via, ends as its spec says whatever befalls it', async ({ type, via }) => {
  const azure = await startAzure({ operationMs: 30_000, retryAfterSeconds: 20, tokenLifetimeSeconds: 1e8 });
  const { emulator } = azure;
  const turns = fc.array(calmer, { maxLength: 10, size: 'max' });
  let lives = 0;

  const property = fc.asyncProperty(turns, fc.boolean(), turns, async (life, settles, death) => {
    const object = azure.object(type, { ...HERE, tags: { colour: 'red' } }, `otter${lives++}`);
    await endure(azure, object.with({ arm: { via }, secrets: { [PASSWORD]: 'hunter-password 1' } }), life);
    if (settles) await expectToConverge(azure, object);
    await endure(azure, object.with({ deleting: true }), death);
    if (object.passes.at(-1)?.step !== 'release') await object.delete();
    advance(3600);
    expect(
      [...emulator.ids(), ...emulator.deployments()].filter((id) => new RegExp(`${object.name}\\b`).test(id)),
    ).toEqual([]);
    const shown = object.passes.map(({ error, observation }) => [error, observation?.atProvider]);
    expect(JSON.stringify([shown, object.saved])).not.toContain('hunter');
  });
  await fc.assert(property, { seed: 5, numRuns: runs(LIVES) });
});
