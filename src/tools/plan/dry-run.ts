import type { ArmHttp } from '../../azure/http/http.js';
import type { RecentResources } from '../../external/arm/recent-resources.js';
import { forKind } from '../../external/arm/typed.js';
import type { ExternalClient } from '../../external/client.js';
import { MAX_TIMER_MS } from '../../time.js';
import { setConditions } from '../../runtime/conditions.js';
import type { OpenedConfig } from '../../runtime/configs/config.js';
import type { ManagedKind } from '../../runtime/kind.js';
import { ObjectWriter } from '../../runtime/managed/storage/object-writer.js';
import type { Outcome } from '../../runtime/managed/reconcile/outcome.js';
import { reconcile } from '../../runtime/managed/reconcile/reconcile.js';
import { readPolicies } from '../../runtime/managed/policies.js';
import { Progress } from '../../runtime/managed/reconcile/progress.js';
import { TimeLimit } from '../../runtime/managed/client/time-limit.js';
import type { Reader } from '../../runtime/inputs.js';
import type { ManagedResource } from '../../runtime/resource.js';
import { defaultNameOf, isAction, type MemberKind } from '../stack/member.js';
import type { Absences } from './absences.js';
import { recordingActions } from './actions.js';
import { DryArm } from './dry-arm.js';
import type { Write } from './entry.js';
import { configValuesOf, type Defaults } from './config-values.js';
import { Recorder, type Findings } from './recorder.js';
import type { PlannedCluster } from './planned-cluster.js';
import { holdsUnknown, standIn } from './unknown.js';

/** What the dry runs of one plan share. */
export interface Shared {
  readonly planned: PlannedCluster;
  readonly http: ArmHttp;
  readonly absences: Absences;
  readonly recent: RecentResources;
  readonly defaults: Defaults;
}

/** An object to plan for. */
export interface Subject extends MemberKind {
  /** As the provider would first see it. */
  readonly resource: ManagedResource;
  readonly place: string | undefined;
}

export interface DryRunResult {
  /** Of the last reconcile. */
  readonly outcome: Outcome;
  /** With the status that this reconcile would give it. */
  readonly resource: ManagedResource;
  readonly seen: Findings;
  readonly writes: readonly Write[];
}

/** Enough to generate a password, purge, and create. */
const MOST_RECONCILES = 8;
const AT_ONCE_SECONDS = 0.01;

/** The provider's own reconciles over one object, with the cluster in memory and the writes to Azure held back. */
export class DryRun {
  readonly #subject: Subject;
  readonly #shared: Shared;
  readonly #arm: DryArm;

  constructor(subject: Subject, shared: Shared) {
    this.#subject = subject;
    this.#shared = shared;
    this.#arm = new DryArm(shared.http, shared.absences);
  }

  /** Goes on for as long as the provider would without a pause, but not past a create or an update: only Azure can say what that gives. */
  async run(reader: Reader): Promise<DryRunResult> {
    const seen: Findings = { drift: [], changes: [], notes: new Set() };
    const { writes } = this.#arm;
    for (let reconciles = 1; ; reconciles++) {
      const { outcome, resource } = await this.#reconcile(reader, seen);
      const goesOn = typeof outcome.next === 'number' && outcome.next < AT_ONCE_SECONDS;
      const hasSentBody =
        /PUT|PATCH/.test(writes.at(-1)?.method ?? '') || seen.verb === 'update' || seen.verb === 'run';
      if (!goesOn || hasSentBody || reconciles === MOST_RECONCILES) return { outcome, resource, seen, writes };
    }
  }

  async #reconcile(reader: Reader, seen: Findings): Promise<Pick<DryRunResult, 'outcome' | 'resource'>> {
    const { planned } = this.#shared;
    const resource = planned.resources.get(this.#subject.resource, this.#subject.resource.metadata) as ManagedResource;
    const kind = this.#kind(resource, seen);
    const cache = { get: () => undefined, record: (next: ManagedResource) => planned.record(next) };
    const writer = new ObjectWriter(planned, kind.type, cache, resource);
    const progress = new Progress(() => {});
    // Each read has a limit of its own. Waiting out a throttle has to fit in this one.
    const limit = new TimeLimit(MAX_TIMER_MS, new AbortController().signal);
    const policies = readPolicies(resource.spec.managementPolicies, true);
    const context = {
      resource,
      kind,
      policies,
      kube: planned,
      writer,
      progress,
      owners: planned.owners,
      reader,
      limit,
    };
    // `connect` reads the config itself, and takes no credentials from it.
    const outcome = await reconcile({
      ...context,
      pollMs: 0,
      openConfig: async () => ({ config: { metadata: {}, spec: {} } }) as OpenedConfig,
    });
    limit.end();

    const { status = {} } = writer.stored;
    const conditions = setConditions(status.conditions ?? [], outcome.conditions ?? [], undefined, Date.now());
    return { outcome, resource: { ...writer.stored, status: { ...status, ...progress.findings, conditions } } };
  }

  #kind(resource: ManagedResource, seen: Findings): ManagedKind {
    const { type, descriptor, rules } = this.#subject;
    const { planned, defaults, recent } = this.#shared;
    return {
      ...rules,
      type,
      deterministicName: true,
      gracePeriodMs: 0,
      defaultExternalName: (object) => {
        if (isAction(this.#subject)) return object.metadata.name;
        const name = defaultNameOf(descriptor, object);
        // A name that is made to fit its type would hide that the object's own is not known yet.
        return name && !descriptor?.fixedName && holdsUnknown(object.metadata.name) && !holdsUnknown(name)
          ? standIn(name)
          : name;
      },
      connect: async () => {
        const { isFrozen, ...config } = await configValuesOf(resource, planned, defaults);
        seen.isFrozen = isFrozen;
        if (isAction(this.#subject)) return recordingActions(this.#arm, config, seen);
        const recorder = new Recorder(this.#arm, { ...config, recent }, seen);
        return (descriptor ? forKind(descriptor, recorder) : recorder) as ExternalClient;
      },
    };
  }
}
