import type { ArmClient } from '../../../azure/http/client.js';
import { ArmError } from '../../../azure/http/errors/errors.js';
import { parseArmId, TENANT } from '../../../identifiers/parse.js';
import { isList, member, type JsonObject } from '../../../json/value.js';
import type { ArmTarget } from '../../../serializers/request.js';

const API_VERSION = '2021-04-01';
/** Long enough for the deletions of one stack to share a read. A type that a stale copy lacks would go unchecked. */
const KEPT_MS = 10_000;

/** API versions by bare type. */
type Announced = ReadonlyMap<string, readonly string[]>;

/** The types below a resource, as its resource provider announces them. */
export class ChildTypes {
  readonly #arm: ArmClient;
  readonly #now: () => number;
  readonly #byNamespace = new Map<string, { readonly types: Announced; readonly at: number }>();

  constructor(arm: ArmClient, now: () => number) {
    this.#now = now;
    this.#arm = arm;
  }

  /** At any depth, each with the API version to read it at. */
  async below(target: ArmTarget, signal: AbortSignal): Promise<[type: string, apiVersion: string][]> {
    const [namespace = ''] = target.type.split('/');
    let kept = this.#byNamespace.get(namespace);
    if (!kept || Math.abs(this.#now() - kept.at) > KEPT_MS) {
      kept = { types: typesIn(namespace, await this.#describe(target, namespace, signal)), at: this.#now() };
      this.#byNamespace.set(namespace, kept);
    }
    return [...kept.types]
      .filter(([type]) => type.toLowerCase().startsWith(`${target.type.toLowerCase()}/`))
      .map(([type, versions]) => [type, choose(versions, target.apiVersion)]);
  }

  /** An identity whose rights end at a resource group may not read the subscription's copy, but may the tenant's. */
  async #describe({ id }: ArmTarget, namespace: string, signal: AbortSignal): Promise<JsonObject> {
    const read = async (scope: string): Promise<JsonObject> => {
      const found = await this.#arm.get({ id: scope, apiVersion: API_VERSION }, signal, `/providers/${namespace}`);
      if (found && isList(found.body.resourceTypes)) return found.body;
      throw new ArmError(`Azure does not say which types ${namespace} has`, { class: 'retry', refused: true });
    };
    const { subscriptionId } = parseArmId(id);
    if (subscriptionId === undefined) return read(TENANT);
    return read(`/subscriptions/${subscriptionId}`).catch((error: unknown) => {
      if (error instanceof ArmError && error.status === 403) return read(TENANT);
      throw error;
    });
  }
}

function typesIn(namespace: string, { resourceTypes }: JsonObject): Announced {
  return new Map(
    (isList(resourceTypes) ? resourceTypes : []).flatMap((each) => {
      const [name, listed] = [member(each, 'resourceType'), member(each, 'apiVersions')];
      const versions = (isList(listed) ? listed : []).filter((version) => typeof version === 'string');
      return typeof name === 'string' ? [[`${namespace}/${name}`, versions.sort()] as const] : [];
    }),
  );
}

/** The parent's own if the child has it, else the newest, and a stable one before a preview. */
function choose(versions: readonly string[], own: string): string {
  if (versions.includes(own)) return own;
  return versions.findLast((version) => !/[a-z]/i.test(version)) ?? versions.at(-1) ?? own;
}
