import { ArmError } from '../arm/errors.js';
import { alwaysExists } from '../catalog/facts.js';
import { overridesFor } from '../catalog/overrides.js';
import type { Difference } from '../drift/compare.js';
import { ArmExternalClient } from '../external/arm/client.js';
import { findRemains } from '../external/arm/soft-delete.js';
import type { ArmCall, ArmSpec } from '../external/arm/spec.js';
import { readState } from '../external/arm/state.js';
import { beginTask, type Task } from '../external/arm/task.js';
import { requestOf, type Home } from '../external/arm/wanted.js';
import type { ExternalClient, InProgress, Observation, WriteResult } from '../external/client.js';
import { getAt } from '../json/access.js';
import { parsePath } from '../json/path.js';
import { changesOfCreate, changesOfUpdate, createdBody, driftOf } from './changes.js';
import type { DryArm } from './dry-arm.js';
import type { Change } from './entry.js';
import { holdsUnknown, standIn } from './unknown.js';

/** What was seen of one object's calls. */
export interface Testimony {
  id?: string;
  /** The write that the client went through with. */
  verb?: 'create' | 'update' | 'delete';
  drift: readonly Difference[];
  changes: readonly Change[];
  readonly notes: Set<string>;
  /** An operation is under way in Azure. */
  busy?: boolean;
  /** A read failed. */
  blind?: boolean;
  uncertain?: boolean;
}

/** Passes each call on to the provider's own client, and takes down what came of it. It decides nothing. */
export class Witness implements ExternalClient<ArmSpec> {
  readonly #arm: DryArm;
  readonly #home: Home;
  readonly #client: ArmExternalClient;
  readonly #seen: Testimony;

  constructor(arm: DryArm, home: Home, seen: Testimony) {
    this.#arm = arm;
    this.#home = home;
    this.#client = new ArmExternalClient(arm, home);
    this.#seen = seen;
  }

  async observe(given: ArmCall): Promise<Observation | InProgress | undefined> {
    const seen = this.#seen;
    const call = this.#prepared(given);
    seen.id = call.deleting ? call.pin?.resourceId : requestOf(call, this.#home.subscriptionId).id;
    const { write } = readState(call.state, Date.now());
    // The provider takes its first read after a write as Azure's answer to it. To anyone else that looks like drift.
    if (this.#arm.writes.length === 0 && (write?.phase === 'running' || write?.phase === 'done')) {
      seen.uncertain = true;
      seen.notes.add('the provider has yet to see its last write through; plan again once the object is Ready');
    }

    let latest = call;
    const saveState: ArmCall['saveState'] = async (state, pin) => {
      await call.saveState(state, pin);
      latest = { ...latest, state, pin };
    };
    const observed = await this.#watched(this.#client.observe({ ...call, saveState }));
    seen.busy = observed !== undefined && 'inProgress' in observed;
    if (observed && 'upToDate' in observed && !observed.upToDate) await this.#noteDrift(latest, observed.drift ?? []);
    return observed;
  }

  async create(given: ArmCall): Promise<WriteResult> {
    const seen = this.#seen;
    const task = beginTask(this.#prepared(given), this.#home);
    const { call, wanted } = task;
    this.#noteFailure(task);
    const result = await this.#watched(this.#client.create(call));
    seen.verb = 'create';
    seen.changes = changesOfCreate(task);

    const last = this.#arm.writes.at(-1);
    if (last?.method !== 'PUT') seen.notes.add('a soft-deleted resource of this name is purged first, for good');
    else if (
      call.spec.arm?.softDeleted === 'Recover' &&
      (await findRemains(this.#arm, wanted, createdBody(task), call.signal))
    ) {
      seen.notes.add('a soft-deleted resource of this name is recovered, and then updated');
      this.#arm.writes.push(last);
    }
    if (alwaysExists(wanted)) {
      seen.uncertain = true;
      seen.notes.add('it comes with its parent, and is then written only if it differs');
    }
    return result;
  }

  async update(given: ArmCall): Promise<WriteResult | void> {
    const result = await this.#watched(this.#client.update(this.#prepared(given)));
    this.#seen.verb = 'update';
    return result;
  }

  async delete(given: ArmCall): Promise<WriteResult> {
    const result = await this.#watched(this.#client.delete(this.#prepared(given)));
    this.#seen.verb = 'delete';
    if (given.spec.arm?.deleteContents)
      this.#seen.notes.add('all that it holds goes with it (spec.arm.deleteContents)');
    return result;
  }

  probe(call: ArmCall): Promise<boolean> {
    return this.#client.probe(call);
  }

  /** A plan looks past a backoff to the attempt that follows it, and asks Azure for no keys. */
  #prepared(call: ArmCall): ArmCall {
    const state = readState(call.state, Date.now());
    return {
      ...call,
      externalName: call.externalName ?? this.#unknownName(call),
      state: state.failure ? { ...state, failure: { ...state.failure, retryAt: 0 } } : call.state,
      wantsConnectionDetails: false,
    };
  }

  /** A name that is derived from an unknown value is unknown too. */
  #unknownName(call: ArmCall): string | undefined {
    if (call.deleting || call.pin?.owned) return undefined;
    const { id, type, body } = requestOf(call, this.#home.subscriptionId);
    const sources = overridesFor(type).namedAfter?.map((path) => getAt(body, parsePath(path)));
    return sources && holdsUnknown([id, sources]) ? standIn(id) : undefined;
  }

  async #noteDrift(call: ArmCall, reasons: readonly string[]): Promise<void> {
    const seen = this.#seen;
    const task = beginTask(call, this.#home);
    const { body = {} } = (await this.#arm.get(task.wanted, call.signal)) ?? {};
    seen.drift = driftOf(task, body);
    seen.changes = changesOfUpdate(task, seen.drift, reasons);
    this.#noteFailure(task);
    if (reasons.includes('spec.forProvider'))
      seen.notes.add('no read shows a difference, but the spec has changed, or a write has to be repeated');
    else if (seen.changes.length === 0) seen.notes.add('its provisioning failed, so it is written again');
  }

  #noteFailure({ journal, wanted }: Task): void {
    const { failure } = journal.state;
    if (failure?.attempt === wanted.attempt) this.#seen.notes.add(`the last such attempt failed: ${failure.message}`);
  }

  /** No write is sent, so whatever Azure refuses is a read. */
  async #watched<T>(calling: Promise<T>): Promise<T> {
    try {
      return await calling;
    } catch (error) {
      if (error instanceof ArmError) this.#seen.blind = true;
      throw error;
    }
  }
}
