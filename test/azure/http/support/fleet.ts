import { ArmClient } from '../../../../src/azure/http/client.js';
import { RecentResources } from '../../../../src/external/arm/recent-resources.js';
import { PollingClient } from '../../../../src/external/arm/polling/client.js';
import type { JsonObject } from '../../../../src/json/value.js';
import type { EmulatorOptions } from '../../../../src/testing/index.js';
import { HERE, startAzure, WIDGET } from '../../../external/support/azure.js';
import { advance } from '../../../external/support/clock.js';
import { Driver } from '../../../external/support/driver.js';

export const INTERVAL = 600;

/** An object that is polled as the reconciler polls: by a glance while it is at rest, and else by a whole pass. */
class Polled extends Driver {
  dueAt = 0;

  override call() {
    return { ...super.call(), pollIntervalSeconds: INTERVAL, routine: this.passes.at(-1)?.step === 'rest' };
  }

  async poll(client: PollingClient) {
    const unchanged = this.call().routine ? await client.glance(this.call()) : undefined;
    const pass = unchanged ? undefined : await this.pass();
    const seconds = (unchanged ?? pass?.observation)?.requeueAfterSeconds;
    this.dueAt = Date.now() + 1000 * (pass && pass.step !== 'rest' ? pass.seconds : (seconds ?? INTERVAL));
  }
}

/** The provider's client, and objects for it, on a clock that the test moves. */
export async function startFleet(options: EmulatorOptions = {}) {
  const azure = await startAzure({ operationMs: 0, ...options });
  const { url, ca, credentials } = azure.emulator;
  const cloud = { resourceManager: url, authority: url, audience: url, ca };
  const arm = ArmClient.connect({ method: 'secret', ...credentials }, cloud, { waitsOutThrottling: false });
  const client = new PollingClient(arm, { ...credentials, recent: new RecentResources() });
  const objects: Polled[] = [];

  const add = (name: string, type = WIDGET, body: JsonObject = { ...HERE, tags: { team: 'a' } }) => {
    const object = Object.assign(new Polled(name, type, body, () => client), { id: azure.idOf(type, name) });
    objects.push(object);
    return object;
  };
  return {
    ...azure,
    arm,
    client,
    add,
    addMany: (count: number, type?: string, body?: JsonObject) =>
      Array.from({ length: count }, (_, index) => add(`item${objects.length}x${index}`, type, body)),
    /** Lets this many poll intervals go by, and returns the requests made in them. */
    run: async (intervals: number) => {
      const [from, end] = [azure.emulator.requests.length, Date.now() + intervals * INTERVAL * 1000];
      for (;;) {
        const next = objects.reduce((a, b) => (b.dueAt < a.dueAt ? b : a));
        advance(Math.max(Math.min(next.dueAt, end) - Date.now(), 0) / 1000);
        if (next.dueAt > end) return azure.emulator.requests.slice(from);
        await next.poll(client);
      }
    },
  };
}
