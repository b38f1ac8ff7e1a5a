import { setTimeout as sleep } from 'node:timers/promises';
import type { ArmClient, ResourceRef } from '../arm/client.js';
import { ArmError } from '../arm/errors.js';
import type { JsonObject } from '../json/value.js';

const TIME_LIMIT_MS = 10 * 60_000;
const TRIES = 3;
const LONGEST_WAIT_SECONDS = 30;

/** Reads from ARM, and tries again after a passing fault. The client itself sits out throttling. */
export class Reader {
  readonly #arm: ArmClient;

  constructor(arm: ArmClient) {
    this.#arm = arm;
  }

  get(resource: ResourceRef): Promise<JsonObject | undefined> {
    return patiently(async (signal) => (await this.#arm.get(resource, signal))?.body);
  }

  /** Hands over each item as its page arrives. After a fault the list starts again, so an item can come twice. */
  list(parent: ResourceRef, suffix: string, take: (item: JsonObject) => void): Promise<void> {
    return patiently(async (signal) => {
      for await (const item of this.#arm.list(parent, suffix, signal)) take(item);
    });
  }
}

async function patiently<T>(read: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  for (let tries = 1; ; tries++) {
    try {
      return await read(signal);
    } catch (error) {
      if (!(error instanceof ArmError) || error.class !== 'retry' || tries === TRIES || signal.aborted) throw error;
      await sleep(Math.min(error.requeueAfterSeconds ?? tries / 2, LONGEST_WAIT_SECONDS) * 1000);
    }
  }
}
