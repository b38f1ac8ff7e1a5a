import { Admission, type Errand } from '../../arm/admission.js';
import type { ArmClient } from '../../arm/client.js';
import type { ExternalCall, ExternalClient, InProgress, Observation, Unchanged, WriteResult } from '../client.js';
import { ArmExternalClient, type ArmClientOptions } from './client.js';
import type { Sightings } from './sightings.js';
import type { ArmCall, ArmSpec } from './spec.js';
import { readState } from './state.js';
import { fingerprint } from './sweep.js';
import { Sweeps, type Sight } from './sweeps.js';
import { requestOf } from './wanted.js';

/** How long a poll keeps its worker while another object's poll reads their list. */
const SHARED_READ_MS = 500;

/**
 * The ARM client as a reconciler of many objects needs it. A pass begins only when the request budget has room for it,
 * and polls share lists. A list can only ever spare an observation: whatever is decided is decided on a GET.
 */
export class ThriftyClient implements ExternalClient<ArmSpec> {
  readonly savesBeforeCreating = true;
  readonly #arm: ArmClient;
  readonly #client: ArmExternalClient;
  readonly #subscriptionId: string;
  readonly #sightings: Sightings;
  readonly #admission: Admission;
  readonly #sweeps = new Sweeps();

  constructor(arm: ArmClient, options: ArmClientOptions, sightings: Sightings) {
    this.#arm = arm;
    this.#client = new ArmExternalClient(arm, options, sightings);
    this.#subscriptionId = options.subscriptionId;
    this.#sightings = sightings;
    this.#admission = new Admission(arm.budget);
  }

  async observe(call: ArmCall): Promise<Observation | InProgress | undefined> {
    const target = call.deleting ? undefined : requestOf(call, this.#subscriptionId);
    const path = target?.id ?? call.pin?.resourceId;
    const key = keyOf(call, path);
    if (path !== undefined) this.#awaitTurn({ key, path, ...purposeOf(call) });

    const observed = await this.#client.observe(call).catch((error: unknown) => {
      this.#sweeps.forget(key);
      throw error;
    });
    const { pollIntervalSeconds: interval } = call;
    if (!target || !interval || !observed?.atProvider || 'inProgress' in observed) {
      this.#sweeps.forget(key);
      return observed;
    }
    const inOrder = observed.upToDate || call.readOnly === true;
    const { sweep } = this.#sweeps.note(key, target, interval * 1000, observed.atProvider, inOrder);
    const now = Date.now();
    const keepsStep = sweep.isUseful(now) && !sweep.isDue(now);
    return keepsStep ? { ...observed, requeueAfterSeconds: sweep.secondsToNextRound(now) } : observed;
  }

  async glance(call: ExternalCall): Promise<Unchanged | undefined> {
    const sight = this.#sweeps.sightOf(keyOf(call, call.pin?.resourceId));
    if (!sight || sight.isStale(Date.now())) return undefined;
    sight.polledAt = Date.now();
    const unchanged = await (sight.sweep.isUseful(Date.now()) ? this.#byList(call, sight) : this.#byGet(call, sight));
    if (unchanged) this.#sightings.note(sight);
    return unchanged;
  }

  create(call: ArmCall): Promise<WriteResult> {
    return this.#client.create(call);
  }

  update(call: ArmCall): Promise<WriteResult | void> {
    return this.#client.update(call);
  }

  delete(call: ArmCall): Promise<WriteResult> {
    return this.#client.delete(call);
  }

  probe(call: ArmCall): Promise<boolean> {
    return this.#client.probe(call);
  }

  async #byList(call: ExternalCall, sight: Sight): Promise<Unchanged | undefined> {
    const { sweep } = sight;
    if (sweep.isDue(Date.now())) {
      this.#awaitTurn({ key: sweep.name, path: sight.id, urgency: 'poll' });
      await sweep.read(this.#arm, call.signal);
    } else if (sweep.reading) await briefly(sweep.reading);

    const unchanged = { requeueAfterSeconds: sweep.secondsToNextRound(Date.now()) };
    if (sweep.roundAt <= sight.observedAt) return unchanged;
    if (sight.listed === undefined) return (await this.#byGet(call, sight)) && unchanged;
    return sight.recognizes(sight.listed) ? unchanged : undefined;
  }

  /** An observation costs this same GET, and more only where it lists keys. */
  async #byGet(call: ExternalCall, sight: Sight): Promise<Unchanged | undefined> {
    if (!call.wantsConnectionDetails || sight.isSuspect) return undefined;
    this.#awaitTurn({ key: keyOf(call, sight.id), path: sight.id, urgency: 'poll' });
    const live = await this.#arm.get(sight, call.signal);
    return live && sight.recognizes(fingerprint(live.body)) ? {} : undefined;
  }

  #awaitTurn(errand: Errand): void {
    const turn = this.#admission.enter(errand);
    if (turn) throw postponed(turn);
  }
}

/** Kinds of different services may share a name, but then their resources differ. */
function keyOf({ object: { kind, namespace, name } }: ExternalCall, resourceId = ''): string {
  return `${kind} ${namespace}/${name} ${resourceId}`.toLowerCase();
}

/** A guess from what is stored. A wrong one costs only a place in a line. */
function purposeOf({ state, deleting, readOnly, routine }: ArmCall): Pick<Errand, 'urgency' | 'write'> {
  const { write, applied, failure } = readState(state, Date.now());
  if (write && write.phase !== 'failed' && write.phase !== 'unanswered') return { urgency: 'operation' };
  if (routine) return { urgency: 'poll' };
  if (readOnly) return { urgency: 'creation' };
  return { urgency: (deleting || applied) && !failure ? 'edit' : 'creation', write: deleting ? 'DELETE' : 'PUT' };
}

function postponed(postponedUntil: Promise<void>): Error {
  return Object.assign(new Error("waiting for its turn within Azure's request limits"), { postponedUntil });
}

function briefly(work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(postponed(work)), SHARED_READ_MS);
    void work.then(resolve).finally(() => clearTimeout(timer));
  });
}
