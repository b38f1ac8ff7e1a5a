import { createHmac } from 'node:crypto';
import type { ArmSpec } from '../../../src/external/arm/index.js';
import type {
  ExternalCall,
  ExternalClient,
  Observation,
  Owners,
  Pin,
  WriteRecord,
} from '../../../src/external/client.js';
import { setAt } from '../../../src/json/access.js';
import { parsePath } from '../../../src/json/path.js';
import type { JsonObject } from '../../../src/json/value.js';
import { advance } from './clock.js';
import { reconcileOnce } from './reconcile.js';

export interface Pass {
  readonly step: 'rest' | 'wait' | 'create' | 'update' | 'delete' | 'release' | 'missing' | 'error';
  /** Until the next pass. */
  readonly seconds: number;
  readonly error?: string;
  readonly observation?: Partial<Observation>;
}

const POLL_SECONDS = 60;
const MAX_PASSES = 120;

const throughJson = <T>(value: T): T => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

/** One object, without Kubernetes. Tests edit its fields as a user would edit a manifest. */
export class Driver {
  type: string;
  placement: { parentId?: string; resourceGroupName?: string } = { resourceGroupName: 'shop' };
  externalName: string | undefined;
  body: JsonObject;
  initial: JsonObject | undefined;
  arm: ArmSpec['arm'];
  /** Values from Secrets, by body path. */
  secrets: Record<string, string> = {};
  readOnly = false;
  frozen = false;
  deleting = false;
  wantsConnectionDetails = false;
  requestToken: string | undefined;
  otherOwners: Owners | undefined;

  state: unknown;
  pin: Pin | undefined;
  /** Everything that was ever stored. */
  readonly saved: unknown[] = [];
  readonly passes: Pass[] = [];
  readonly warnings: string[] = [];
  readonly records: WriteRecord[] = [];
  /** Runs on either side of each save. Throwing makes the save fail. */
  onSave: ((moment: 'before' | 'after') => void) | undefined;

  constructor(
    readonly name: string,
    type: string,
    body: JsonObject,
    private readonly client: () => ExternalClient<ArmSpec>,
  ) {
    this.type = `${type}@2024-01-01`;
    this.externalName = name;
    this.body = body;
  }

  with(changes: Partial<Driver>): this {
    return Object.assign(this, changes);
  }

  set(path: string, value: JsonObject[string] & {}): this {
    return this.with({ body: setAt(this.body, parsePath(path), value) });
  }

  /** An edit that only a PUT can carry, since no schema has its field. */
  edit(): this {
    return this.set('properties.edited', 'yes');
  }

  /** One run of the real reconciler, with the clock standing still. The client is given this object's own fields. */
  async pass(): Promise<Pass> {
    const client = this.client();
    let observation: Pass['observation'];
    let written: Pass['step'] | undefined;
    const write = (verb: 'create' | 'update' | 'delete') => async () => {
      const result = await client[verb](this.call());
      this.externalName ??= result?.externalName;
      written = verb;
      return result;
    };
    const observe = async () => (observation = await client.observe(this.call()));
    const writes = { create: write('create'), update: write('update'), delete: write('delete') };
    const { next, event, milestone } = await reconcileOnce({ observe, ...writes }, this);

    const error = event?.type === 'Warning' && next !== 'poll' ? event.message : undefined;
    const idle = next !== 'poll' ? 'wait' : observation ? 'rest' : 'missing';
    const step = error ? 'error' : milestone === 'released' ? 'release' : (written ?? idle);
    const restless = this.passes.length - 1 - this.passes.findLastIndex((earlier) => earlier.step === 'rest');
    const backoff = next === 'backoff' ? Math.min(2 ** restless, POLL_SECONDS) : POLL_SECONDS;
    const pass: Pass = { step, error, observation, seconds: typeof next === 'number' ? next : backoff };
    this.passes.push(pass);
    return pass;
  }

  /** Makes passes, each when the one before asked for it, up to the first that is `wanted`. */
  async until(wanted: Pass['step'] | ((pass: Pass) => boolean)): Promise<Pass> {
    for (let count = 0; count < MAX_PASSES; count++) {
      const pass = await this.pass();
      if (typeof wanted === 'string' ? pass.step === wanted : wanted(pass)) return pass;
      advance(pass.seconds);
    }
    const last = this.passes.slice(-5).map(({ step, error }) => error ?? step);
    throw new Error(`${this.name} never came to ${String(wanted)}. Its last passes:\n${last.join('\n')}`);
  }

  async runFor(seconds: number): Promise<Pass[]> {
    const [from, end] = [this.passes.length, Date.now() + seconds * 1000];
    await this.until((pass) => Date.now() + pass.seconds * 1000 > end);
    return this.passes.slice(from);
  }

  async settle(): Promise<Partial<Observation>> {
    return (await this.until('rest')).observation!;
  }

  async error(): Promise<string> {
    return (await this.until('error')).error!;
  }

  async delete(): Promise<void> {
    await this.with({ deleting: true }).until('release');
  }

  /** The paths given as the reason for each update so far. */
  get reasons(): unknown[] {
    return this.passes.filter(({ step }) => step === 'update').map(({ observation }) => observation?.drift);
  }

  call(): ExternalCall<ArmSpec> {
    const secrets = this.deleting ? [] : Object.entries(this.secrets);
    const body = secrets.reduce((rest, [path, text]) => setAt(rest, parsePath(path), text), this.body);
    const forProvider = { type: this.type, ...this.placement, body };
    return {
      object: { kind: 'ArmResource', namespace: 'shop', name: this.name },
      externalName: this.externalName,
      spec: throughJson({ forProvider, initProvider: { body: this.initial }, arm: this.arm }),
      secrets: secrets.map(([path, text]) => ({ path: `body.${path}`, fingerprint: fingerprint(text), texts: [text] })),
      deleting: this.deleting,
      readOnly: this.readOnly,
      frozen: this.frozen,
      recordWrite: (record) => void this.records.push(throughJson(record)),
      wantsConnectionDetails: this.wantsConnectionDetails,
      requestToken: this.requestToken,
      otherOwners: this.otherOwners,
      state: throughJson(this.state),
      pin: this.pin,
      signal: new AbortController().signal,
      warn: (reason, message) => void this.warnings.push(`${reason}: ${message}`),
      saveState: async (state, pin = this.pin) => {
        this.onSave?.('before');
        this.with({ state: throughJson(state), pin });
        this.saved.push(this.state);
        this.onSave?.('after');
      },
    };
  }
}

function fingerprint(text: string): string {
  return createHmac('sha256', 'test key').update(text).digest('hex');
}

/** What other objects own, as names by ID. */
export function owners(byId: Record<string, string>): Owners {
  const named = (matches: (id: string) => boolean) =>
    Object.entries(byId).flatMap(([id, name]) => (matches(id.toLowerCase()) ? [name] : []));
  return {
    of: (id) => named((other) => other === id.toLowerCase())[0],
    below: (id, where = () => true) =>
      named((other) => other.startsWith(`${id.toLowerCase()}/`) && where(other, false)),
  };
}
