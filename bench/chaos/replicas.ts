import { LEASE, type Lease } from '../../dist/kube/leader/lease.js';
import type { KubeClient } from '../../dist/kube/client.js';
import type { ProviderProcess } from '../../dist/testing/sandbox/provider-process.js';
import { persist, until } from './world.ts';

export const HOME = 'crossplane-system';
const NAME = { namespace: HOME, name: 'crossplane-leader-election-provider-armature' };
const TAKEOVER_MS = 5 * 60_000;

/** Two replicas of the provider. Like a Deployment's, one that ends is replaced. */
export class Replicas {
  /** Every process so far. */
  readonly all: ProviderProcess[] = [];
  readonly #kube: KubeClient;
  readonly #start: () => ProviderProcess;
  readonly #realWaits: boolean;
  readonly #supervisor = setInterval(() => this.#replenish(), 250);
  readonly #ended = new Set<ProviderProcess>();

  constructor(kube: KubeClient, start: () => ProviderProcess, realWaits: boolean) {
    this.#kube = kube;
    this.#start = start;
    this.#realWaits = realWaits;
    this.#replenish();
  }

  /** Resolves once a replica is at work. */
  async leader(): Promise<ProviderProcess> {
    const find = (): ProviderProcess | undefined =>
      this.#running().find((each) => each.log().includes('Started controller'));
    await until(() => find() !== undefined || this.crashes().length > 0, TAKEOVER_MS, 100);
    const leader = find();
    if (leader) return leader;
    throw new Error(`no replica took the lead. ${this.crashes()[0] ?? this.all.at(-1)?.lastLogLines()}`);
  }

  /** With SIGKILL it leaves the Lease to run out. With SIGTERM it should hand it over. */
  async end(leader: ProviderProcess, signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    if (signal === 'SIGKILL') this.#ended.add(leader);
    await leader.stop(signal);
    if (signal === 'SIGKILL') await this.#hastenExpiry(leader);
  }

  /** Gives the Lease to a third party that never renews it, as if the leader had been cut off for too long. */
  async depose(leader: ProviderProcess): Promise<void> {
    await persist(() => this.#kube.patch(LEASE, NAME, { spec: { holderIdentity: 'usurper' } }));
    await until(() => leader.ending() !== undefined, TAKEOVER_MS);
    if (leader.ending() === undefined) throw new Error('the leader carried on without its Lease');
    await this.#hastenExpiry();
  }

  /** The last words of each process that ended for no good reason. */
  crashes(): string[] {
    return this.all
      .filter((each) => ![undefined, 'exit 0'].includes(each.ending()) && !this.#ended.has(each))
      .filter((each) => !each.lastLogLines().includes('lost the leader lease'))
      .map((each) => `${each.name} ended (${each.ending()}):\n${each.lastLogLines()}`);
  }

  async stop(): Promise<void> {
    clearInterval(this.#supervisor);
    await Promise.all(this.all.map((each) => each.stop()));
  }

  /** Only the Lease of a process that has ended is cut short, so two leaders overlap no more than in a cluster. */
  async #hastenExpiry(dead?: ProviderProcess): Promise<void> {
    if (this.#realWaits) return;
    await persist(async () => {
      const lease = await this.#kube.get<Lease>(LEASE, NAME);
      const holder = lease?.spec?.holderIdentity ?? '';
      if (!lease || !(holder === 'usurper' || dead?.log().includes(`"identity":"${holder}"`))) return;
      await this.#kube.update(LEASE, { ...lease, spec: { ...lease.spec, leaseDurationSeconds: 1 } });
    });
  }

  #running(): ProviderProcess[] {
    return this.all.filter((each) => each.ending() === undefined);
  }

  #replenish(): void {
    while (this.#running().length < 2) this.all.push(this.#start());
  }
}
