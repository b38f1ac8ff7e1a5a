import { ArmError } from '../../azure/http/errors/errors.js';
import { alwaysExists } from '../../azure/catalog/facts.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import type { Difference } from '../../azure/drift/compare.js';
import { ArmExternalClient, type ArmClientOptions } from '../../external/arm/client.js';
import type { Acting, Decision, Facts, Present } from '../../external/arm/machine/decision.js';
import { failureOf, secretsSent, type State } from '../../external/arm/machine/state.js';
import type { ArmCall, ArmSpec } from '../../external/arm/spec.js';
import { decodeState, encodeState } from '../../external/arm/stored/format.js';
import { requestOf } from '../../external/arm/wanted.js';
import type { ExternalClient, InProgress, Observation, WriteResult } from '../../external/client.js';
import { getAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import { changesOfCreate, changesOfUpdate, driftOf } from './changes.js';
import type { DryArm } from './dry-arm.js';
import type { Change } from './entry.js';
import { holdsUnknown, standIn } from './unknown.js';

/** What the client decided for one object. */
export interface Findings {
  id?: string;
  /** The write that it went through with. */
  verb?: 'create' | 'update' | 'delete';
  drift: readonly Difference[];
  changes: readonly Change[];
  readonly notes: Set<string>;
  /** An operation is under way in Azure. */
  busy?: boolean;
  /** A read failed. */
  unreadable?: boolean;
  uncertain?: boolean;
}

/** Passes each call on to the provider's own client, and records its decisions. It makes none. */
export class Recorder implements ExternalClient<ArmSpec> {
  readonly #arm: DryArm;
  readonly #subscriptionId: string;
  readonly #client: ArmExternalClient;
  readonly #findings: Findings;

  constructor(arm: DryArm, config: ArmClientOptions, findings: Findings) {
    this.#arm = arm;
    this.#subscriptionId = config.subscriptionId;
    this.#client = new ArmExternalClient(arm, { ...config, onDecision: (...made) => this.#record(...made) });
    this.#findings = findings;
  }

  async observe(given: ArmCall): Promise<Observation | InProgress | undefined> {
    const call = this.#prepared(given);
    this.#findings.id = call.deleting ? call.pin?.resourceId : requestOf(call, this.#subscriptionId).id;
    const observed = await this.#watched(this.#client.observe(call));
    this.#findings.busy = observed !== undefined && 'inProgress' in observed;
    return observed;
  }

  create(call: ArmCall): Promise<WriteResult> {
    return this.#watched(this.#client.create(this.#prepared(call)));
  }

  update(call: ArmCall): Promise<WriteResult> {
    return this.#watched(this.#client.update(this.#prepared(call)));
  }

  delete(call: ArmCall): Promise<WriteResult> {
    return this.#watched(this.#client.delete(this.#prepared(call)));
  }

  probe(call: ArmCall): Promise<boolean> {
    return this.#client.probe(call);
  }

  #record(decision: Decision, facts: Facts): void {
    const failure = failureOf('action' in decision ? decision.before : decision.next);
    if (failure && failure.attempt === facts.wanted?.attempt && failure.retryAt === 0) {
      this.#findings.notes.add(`the last such attempt failed: ${failure.message}`);
    }
    if ('action' in decision) this.#recordWrite(decision, facts);
    else if (decision.report.is === 'present') this.#recordDrift(decision.report, decision.next, facts);
  }

  #recordDrift({ drift, reasons }: Present, state: State, { call, wanted, resource }: Facts): void {
    if (!wanted || !resource || reasons.length === 0) return;
    const findings = this.#findings;
    const planned = { call, wanted, secretsSent: secretsSent(state) };
    findings.drift = driftOf(planned, drift, resource.body);
    findings.changes = changesOfUpdate(planned, findings.drift, reasons);
    if (reasons.includes('spec.forProvider')) {
      findings.notes.add('no read shows a difference, but the spec has changed, or a write has to be repeated');
    } else if (reasons.includes('properties.provisioningState')) {
      findings.notes.add('its provisioning failed, so it is written again');
    }
  }

  #recordWrite({ action }: Acting, { verb, call, wanted, softDeleted }: Facts): void {
    if (verb === 'observe') return;
    const findings = this.#findings;
    findings.verb = verb;
    if (verb === 'delete' && call.spec.arm?.deleteContents) {
      findings.notes.add('all that it holds goes with it (spec.arm.deleteContents)');
    }
    if (verb !== 'create' || !wanted) return;

    findings.changes = changesOfCreate({ call, wanted, secretsSent: {} });
    if (action.request === 'purge')
      findings.notes.add('a soft-deleted resource of this name is purged first, for good');
    else if (softDeleted) {
      findings.notes.add('a soft-deleted resource of this name is recovered, and then updated');
      this.#arm.writes.push({ method: 'PUT', id: 'deployment' in action ? action.deployment.id : wanted.id });
    }
    if (alwaysExists(wanted)) {
      findings.uncertain = true;
      findings.notes.add('it comes with its parent, and is then written only if it differs');
    }
  }

  /** A plan looks past a backoff to the attempt that follows it, and asks Azure for no keys. */
  #prepared(call: ArmCall): ArmCall {
    const state = decodeState(call.state, call.pin?.owned ?? false);
    const isDue = state.phase === 'backingOff' && { ...state, failure: { ...state.failure, retryAt: 0 } };
    return {
      ...call,
      externalName: call.externalName ?? this.#unknownName(call),
      state: isDue ? encodeState(isDue) : call.state,
      wantsConnectionDetails: false,
    };
  }

  /** A name that is derived from an unknown value is unknown too. */
  #unknownName(call: ArmCall): string | undefined {
    if (call.deleting || call.pin?.owned) return undefined;
    const { id, type, body } = requestOf(call, this.#subscriptionId);
    const sources = overridesFor(type).namedAfter?.map((path) => getAt(body, parsePath(path)));
    return sources && holdsUnknown([id, sources]) ? standIn(id) : undefined;
  }

  /** No write is sent, so whatever Azure refuses is a read. */
  async #watched<T>(calling: Promise<T>): Promise<T> {
    try {
      return await calling;
    } catch (error) {
      if (error instanceof ArmError) this.#findings.unreadable = true;
      throw error;
    }
  }
}
