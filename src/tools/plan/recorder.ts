import { ArmError } from '../../azure/http/errors/errors.js';
import { alwaysExists } from '../../azure/catalog/facts.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import type { Difference } from '../../azure/drift/compare.js';
import { stagesOf, type Change as Update } from '../../azure/drift/update/ways.js';
import type { LiveResource, Request } from '../../azure/http/client.js';
import { withRemovals } from '../../external/arm/changes.js';
import { ArmExternalClient, type ArmClientOptions } from '../../external/arm/client.js';
import type { Acting, Decision, Facts, Present, SpecFacts } from '../../external/arm/machine/decision.js';
import { failureOf, secretsSent, type State } from '../../external/arm/machine/state.js';
import { toUpdateRequest } from '../../external/arm/machine/writes/update.js';
import { viaDeployment, type ArmCall, type ArmSpec } from '../../external/arm/spec.js';
import { decodeState, encodeState } from '../../external/arm/stored/format.js';
import { leftToUpdate, requestOf } from '../../external/arm/wanted.js';
import type { ExternalClient, InProgress, Observation, WriteResult } from '../../external/client.js';
import { getAt } from '../../json/access.js';
import { formatPath, parsePath } from '../../json/path.js';
import { listSome } from '../../json/text.js';
import { changesOfCreate, changesOfUpdate } from './changes.js';
import type { DryArm } from './dry-arm.js';
import type { Change } from './entry.js';
import { holdsUnknown, standIn } from './unknown.js';

/** What the client decided for one object. */
export interface Findings {
  id?: string;
  /** The write that it went through with. */
  verb?: 'create' | 'update' | 'delete' | 'run';
  drift: readonly Difference[];
  changes: readonly Change[];
  readonly notes: Set<string>;
  /** An operation is under way in Azure. */
  busy?: boolean;
  isAbsent?: boolean;
  /** A plan looks past a freeze, to what follows it. */
  isFrozen?: boolean;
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
  #laterWrites: readonly Request[] = [];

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
    this.#findings.isAbsent = observed === undefined;
    this.#findings.busy = observed !== undefined && 'inProgress' in observed;
    return observed;
  }

  create(call: ArmCall): Promise<WriteResult> {
    return this.#watched(this.#client.create(this.#prepared(call)));
  }

  async update(call: ArmCall): Promise<WriteResult> {
    const result = await this.#watched(this.#client.update(this.#prepared(call)));
    for (const request of this.#laterWrites) await this.#arm.write(request);
    return result;
  }

  delete(call: ArmCall): Promise<WriteResult> {
    return this.#watched(this.#client.delete(this.#prepared(call)));
  }

  probe(call: ArmCall): Promise<boolean> {
    return this.#client.probe(call);
  }

  builtIn(name: string, call: ArmCall): string | undefined {
    return this.#client.builtIn(name, call);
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
    findings.drift = drift;
    findings.changes = changesOfUpdate(planned, findings.drift, reasons);
    if (reasons.includes('spec.forProvider')) {
      findings.notes.add('no read shows a difference, but the spec has changed, or a write has to be repeated');
    } else if (reasons.includes('properties.provisioningState')) {
      findings.notes.add('its provisioning failed, so it is written again');
    }
  }

  /** The provider sends one write at a time. The later ones are shown as if each before them had taken. */
  #recordUpdate({ before }: Acting, change: Update, facts: SpecFacts, live: LiveResource): void {
    const findings = this.#findings;
    const stages = [...stagesOf(change)];
    findings.drift = withRemovals(change, stages);
    const task = { ...facts, secretsSent: secretsSent(before) };
    findings.changes = changesOfUpdate(task, findings.drift, change.rotated?.map(formatPath) ?? []);
    const stale = stages.flatMap(({ merged }) => merged.stale.map(formatPath));
    if (stale.length > 0) findings.notes.add(`not sent back, and left to Azure: ${listSome([...new Set(stale)])}`);
    const later = viaDeployment(facts.call) ? [] : stages.slice(1).flatMap(({ ways }) => ways.slice(0, 1));
    this.#laterWrites = later.map((sending) => toUpdateRequest(before, facts, live, sending));
  }

  #recordWrite(acting: Acting, facts: Facts): void {
    const { action } = acting;
    const { verb, call, wanted, softDeleted, resource } = facts;
    if ('change' in action && action.change && wanted && resource)
      this.#recordUpdate(acting, action.change, { ...facts, wanted }, resource);
    if (verb === 'observe') return;
    const findings = this.#findings;
    findings.verb = verb;
    if (verb === 'delete' && call.spec.arm?.deleteContents) {
      findings.notes.add('all that it holds goes with it (spec.arm.deleteContents)');
    }
    if (verb !== 'create' || !wanted) return;

    findings.changes = changesOfCreate({ call, wanted, secretsSent: {} });
    const later = [...wanted.afterCreate, ...leftToUpdate(wanted).paths].map(formatPath);
    if (later.length > 0) findings.notes.add(`an update follows, which sets ${listSome(later)}`);
    if (action.is === 'purge') findings.notes.add('a soft-deleted resource of this name is purged first, for good');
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
