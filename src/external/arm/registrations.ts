import type { ArmClient } from '../../azure/http/client.js';
import { isUnregistered } from '../../azure/http/errors/error-class.js';
import { ArmError } from '../../azure/http/errors/errors.js';
import type { Facts } from './machine/decision.js';
import { send } from './perform.js';

const NAMESPACE = /^[a-z\d]+(\.[a-z\d]+)+$/i;
/** Every cloud has this one. */
const API_VERSION = '2021-04-01';
const AT_MOST_EVERY_MS = 60_000;

/** Registers the resource providers that a subscription turns out to lack. */
export class Registrations {
  readonly #arm: ArmClient;
  readonly #sentAt = new Map<string, number>();

  constructor(arm: ArmClient) {
    this.#arm = arm;
  }

  /**
   * Registers those that `failure` says are missing, and gives the error to report. Registration ends region by region,
   * so it is only started here. Retrying the write shows when it is done.
   */
  async after(failure: ArmError, { call, target }: Facts, now: number): Promise<ArmError> {
    const [id] = /^\/subscriptions\/[^/]+/i.exec(target.id) ?? [];
    if (!id || call.frozen || call.readOnly || !failure.codes.some(isUnregistered)) return failure;
    // A resource can need another namespace than its own, as a cluster with monitoring does.
    const named = failure.targets.flatMap((each) => each.split(/,\s*/)).filter((each) => NAMESPACE.test(each));
    for (const namespace of named.length > 0 ? named : target.type.split('/', 1)) {
      const key = `${id} ${namespace}`;
      if (now - (this.#sentAt.get(key) ?? 0) < AT_MOST_EVERY_MS) continue;
      const request = { id, below: ['providers', namespace, 'register'], apiVersion: API_VERSION };
      try {
        await send(this.#arm, { ...request, method: 'POST' }, { verb: 'register', resource: target.id }, call);
        this.#sentAt.set(key, now);
      } catch (error) {
        return new ArmError(
          `${namespace} is not registered in the subscription, and registering it failed; have an administrator ` +
            `register it, or grant ${namespace}/register/action: ${(error as Error).message}`,
          failure,
        );
      }
    }
    return failure;
  }
}
