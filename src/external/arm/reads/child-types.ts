import type { ArmClient } from '../../../azure/http/client.js';
import { ArmError } from '../../../azure/http/errors/errors.js';
import type { AnnouncedType } from '../../../azure/http/resources.js';
import { parseArmId } from '../../../identifiers/parse.js';
import type { ArmTarget } from '../../../serializers/request.js';

/** Long enough for the deletions of one stack to share a read. A type that a stale copy lacks would go unchecked. */
const KEPT_MS = 10_000;

/** The types below a resource, as its resource provider announces them. */
export class ChildTypes {
  readonly #arm: ArmClient;
  readonly #now: () => number;
  readonly #byNamespace = new Map<string, { readonly types: readonly AnnouncedType[]; readonly at: number }>();

  constructor(arm: ArmClient, now: () => number) {
    this.#now = now;
    this.#arm = arm;
  }

  /** At any depth, each with the API version to read it at: the parent's own if it has that, else its best. */
  async below(target: ArmTarget, signal: AbortSignal): Promise<[type: string, apiVersion: string][]> {
    const [namespace = ''] = target.type.split('/');
    let kept = this.#byNamespace.get(namespace);
    if (!kept || Math.abs(this.#now() - kept.at) > KEPT_MS) {
      kept = { types: await this.#read(target, namespace, signal), at: this.#now() };
      this.#byNamespace.set(namespace, kept);
    }
    return kept.types
      .filter(({ type }) => type.toLowerCase().startsWith(`${target.type.toLowerCase()}/`))
      .map(({ type, versions }) => [
        type,
        versions.includes(target.apiVersion) ? target.apiVersion : (versions[0] ?? target.apiVersion),
      ]);
  }

  /** An identity whose rights end at a resource group may not read the subscription's copy, but may the tenant's. */
  async #read({ id }: ArmTarget, namespace: string, signal: AbortSignal): Promise<AnnouncedType[]> {
    const { subscriptionId } = parseArmId(id);
    const types = await this.#arm.announcedTypes(subscriptionId, namespace, signal).catch((error: unknown) => {
      if (subscriptionId && error instanceof ArmError && error.status === 403)
        return this.#arm.announcedTypes(undefined, namespace, signal);
      throw error;
    });
    if (types) return types;
    throw new ArmError(`Azure does not say which types ${namespace} has`, { class: 'retry', refused: true });
  }
}
