import type { Logger } from 'pino';
import type { Requeue } from '../kube/controller/controller.js';
import { RepeatedFailures } from '../kube/controller/repeated-failures.js';
import { conditionOf } from './conditions.js';
import { configId } from './configs/config.js';
import type { Configs } from './configs/configs.js';
import { identityOf, namespaceOf, type ManagedResource } from './resource.js';

/** Fewer objects than this are their owners' business, unless they are all that use their config. */
const MANY = 3;

/** What the provider as a whole does about objects that fail. */
export class Failures {
  readonly #repeated = new RepeatedFailures();
  readonly #configs: Configs;
  readonly #log: Logger;

  constructor(configs: Configs, log: Logger) {
    this.#configs = configs;
    this.#log = log;
  }

  /**
   * Takes an object as a reconcile has left it. Logs a failure that many share, since whoever runs the provider does not
   * read tenants' conditions, and keeps a retry from passing for the next step of a write.
   */
  review(resource: ManagedResource | undefined, requeue: Requeue): Requeue {
    const synced = resource && conditionOf(resource, 'Synced');
    const isRetry = requeue.after === 'backoff' || requeue.after === 'delay';
    if (!resource || synced?.reason !== 'ReconcileError' || !isRetry) return requeue;

    // A condition's message has had its secrets taken out.
    const { message = '' } = synced;
    const [config, object] = [configId(resource.spec.providerConfigRef, namespaceOf(resource)), identityOf(resource)];
    if (this.#repeated.isNews({ scope: config, object, message }, Math.min(MANY, this.#configs.countUsers(config)))) {
      this.#log.warn({ config, example: object, error: message }, 'Objects of one provider config are failing alike');
    }
    return requeue.after === 'delay' ? { after: 'backoff', ms: requeue.ms } : requeue;
  }
}
