import type { Address } from '../address.js';
import { gatewayRefusal } from '../http.js';
import { sameText, type Json } from '../json.js';

interface Settings {
  readonly tenantId: string;
  readonly ids: readonly string[];
  readonly unregistered: readonly string[];
  readonly registrationMs: number;
}

/** The subscriptions that exist, and the resource providers that each has registered. */
export class Subscriptions {
  readonly ids: readonly string[];
  readonly #settings: Settings;
  readonly #registeredAt = new Map<string, number>();
  readonly #tags = new Map<string, Json>();

  constructor(settings: Settings) {
    this.ids = settings.ids;
    this.#settings = settings;
  }

  require(id: string): void {
    if (this.ids.some((known) => sameText(known, id))) return;
    throw gatewayRefusal(404, 'SubscriptionNotFound', `The subscription '${id}' could not be found.`);
  }

  requireRegistration({ subscriptionId, namespace }: Address): void {
    if (subscriptionId === undefined || this.stateOf(subscriptionId, namespace) === 'Registered') return;
    const message = `The subscription is not registered to use namespace '${namespace}'.`;
    throw gatewayRefusal(409, 'MissingSubscriptionRegistration', message);
  }

  register(id: string, namespace: string, ms = this.#settings.registrationMs): void {
    const key = keyOf(id, namespace);
    this.#registeredAt.set(key, Math.min(Date.now() + ms, this.#registeredAt.get(key) ?? Infinity));
  }

  describe(id: string): Json {
    const { tenantId } = this.#settings;
    return {
      id: `/subscriptions/${id}`,
      subscriptionId: id,
      tenantId,
      displayName: 'Emulated',
      state: 'Enabled',
      tags: this.tagsOf(id),
    };
  }

  tagsOf(id: string): Json | undefined {
    return this.#tags.get(id.toLowerCase());
  }

  setTags(id: string, tags: Json): void {
    this.#tags.set(id.toLowerCase(), tags);
  }

  stateOf(id: string, namespace: string): 'NotRegistered' | 'Registering' | 'Registered' {
    if (!this.#settings.unregistered.some((name) => sameText(name, namespace))) return 'Registered';
    const at = this.#registeredAt.get(keyOf(id, namespace));
    if (at === undefined) return 'NotRegistered';
    return Date.now() < at ? 'Registering' : 'Registered';
  }
}

function keyOf(id: string, namespace: string): string {
  return `${id}/${namespace}`.toLowerCase();
}
