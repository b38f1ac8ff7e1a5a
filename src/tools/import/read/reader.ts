import type { ArmClient, ResourceRef } from '../../../azure/http/client.js';
import { patiently } from '../../../azure/http/patiently.js';
import type { AnnouncedType } from '../../../azure/http/resources.js';
import type { JsonObject } from '../../../json/value.js';

/** Reads from ARM, and tries again after a passing fault. */
export class Reader {
  readonly #arm: ArmClient;

  constructor(arm: ArmClient) {
    this.#arm = arm;
  }

  get(resource: ResourceRef): Promise<JsonObject | undefined> {
    return patiently(undefined, async (signal) => (await this.#arm.get(resource, signal))?.body);
  }

  /** Hands over each item as its page arrives. After a fault the list starts again, so an item can come twice. */
  list(parent: ResourceRef, suffix: string, take: (item: JsonObject) => void): Promise<void> {
    return patiently(undefined, async (signal) => {
      for await (const item of this.#arm.list(parent, suffix, signal)) take(item);
    });
  }

  /** Like `list`, for ARM's index of a subscription or a group. */
  listContents(scope: string, take: (id: string, item: JsonObject) => void): Promise<void> {
    return patiently(undefined, async (signal) => {
      for await (const item of this.#arm.listContents(scope, signal)) if (item.id) take(item.id, { ...item });
    });
  }

  announcedTypes(subscriptionId: string, namespace: string): Promise<AnnouncedType[]> {
    return patiently(
      undefined,
      async (signal) => (await this.#arm.announcedTypes(subscriptionId, namespace, signal)) ?? [],
    );
  }
}
