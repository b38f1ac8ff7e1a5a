import type { ExternalClient, Namesake, WriteResult } from '../../external/client.js';
import { sameJson, type JsonObject } from '../../json/value.js';
import type { InputRules } from '../inputs.js';
import { EXTERNAL_NAME } from '../wire.js';
import { checkerFor, prunerFor } from './check.js';
import { underCurrentNames } from './former-names.js';
import type { Awaitable, Call } from './handlers.js';
import { checkUnchanged, immutablesIn } from './immutable.js';
import type { DefinedKind } from './kind.js';
import {
  asLastResolved,
  fingerprintsIn,
  readNotes,
  resolvedIn,
  unsentSecrets,
  type Notes,
  type SpecCall,
} from './notes.js';
import { checkFree, isOwner, mayAdopt, NameLocks, notItsOwn, ownerOf, type Observed } from './ownership.js';

type Handler<Client, Result> = (call: Call<Client, JsonObject>) => Awaitable<Result>;

/** `Handlers`, without the types that the schemas give them. */
export interface PlainHandlers<Client> extends Record<
  'create' | 'update' | 'delete',
  Handler<Client, WriteResult | void>
> {
  readonly observe: Handler<Client, Observed>;
}

interface Opened<Client> {
  readonly call: SpecCall;
  readonly input: Call<Client, JsonObject>;
  /** As the call found them. */
  readonly notes: Notes;
  readonly owns: boolean;
  /** Writes only what is new, so that steady state stays silent. */
  readonly note: (change: Notes) => Promise<void>;
  readonly observeOther: (other: Namesake) => Promise<Observed>;
}

const UNNAMED =
  'the create handler returned no externalName, so a resource may exist that this object cannot find, and no other is ' +
  `made. Put that resource's name in the annotation ${EXTERNAL_NAME}, and report this to the provider's authors`;

const NO_CLAIM: Notes = { claim: { status: 'none' } };
const SILENT: Pick<Call<unknown, unknown>, 'log' | 'event'> = { log: { info() {}, debug() {} }, event() {} };

/** Makes an `ExternalClient` of handlers. */
export function adapt<Client>(
  kind: DefinedKind,
  handlers: PlainHandlers<Client>,
): (client: Client, rules: InputRules) => ExternalClient {
  const { namedBy = 'object' } = kind;
  const check = checkerFor(kind.forProvider);
  const prune = prunerFor(kind.atProvider ?? { type: 'object' });
  const locks = new NameLocks();

  async function open(client: Client, rules: InputRules, call: SpecCall): Promise<Opened<Client>> {
    const { object, externalName = '', spec, deleting = false, wantsConnectionDetails, signal, history } = call;
    const notes = readNotes(call.state);
    let latest = notes;
    const note = async (change: Notes): Promise<void> => {
      const next = { ...latest, ...change };
      if (!sameJson(next, latest)) await call.saveState(next);
      latest = next;
    };
    const written = deleting ? asLastResolved(spec.forProvider, rules, notes) : spec.forProvider;
    const forProvider = underCurrentNames(kind.forProvider, written);
    await check(forProvider, call);
    const state = { state: notes.own, saveState: (own: unknown) => note({ own: structuredClone(own) }) };
    const facts = { client, object, externalName, forProvider, deleting, wantsConnectionDetails, signal };
    const input = { ...facts, ...state, ...(call.reporter ?? SILENT) };

    const observeOther = async (other: Namesake): Promise<Observed> => {
      const theirs = readNotes(other.state);
      const aside = { ...SILENT, deleting: false, wantsConnectionDetails: false, saveState: async () => {} };
      try {
        const lastResolved = underCurrentNames(kind.forProvider, asLastResolved(other.forProvider, rules, theirs));
        const view = { object: other.object, forProvider: lastResolved, state: theirs.own };
        return await handlers.observe({ ...input, ...aside, ...view });
      } catch (cause) {
        // Its words may quote another namespace's spec.
        throw new Error(`cannot tell whether ${externalName} is the resource of ${other.described}`, { cause });
      }
    };
    const owns = !history || isOwner(notes.claim, call.externalName, history);
    return { call, input, notes, owns, note, observeOther };
  }

  async function observe(opened: Opened<Client>, rules: InputRules): Promise<Observed> {
    const { call, input, notes, owns, note } = opened;
    const immutable = immutablesIn(kind.forProvider, call);
    // Beforehand, since such a field may say where to look, and then a second resource would be made.
    if (owns && !call.deleting && !call.readOnly) checkUnchanged(notes.immutable, immutable);
    const found = await handlers.observe(input);
    if (!found) return found;

    const claim =
      call.history && ({ status: owns || !call.readOnly ? 'owned' : 'observed', name: input.externalName } as const);
    const takeIn = (): Promise<void> =>
      note(call.deleting ? { claim } : { claim, immutable, resolved: resolvedIn(call, rules), unnamed: undefined });
    if (owns || call.readOnly) await takeIn();
    else if (!(await locks.hold(call, () => adopt(opened, found, takeIn)))) return undefined;

    const observed = found.atProvider ? { ...found, atProvider: await prune(found.atProvider, call) } : found;
    const unsent = call.deleting || call.readOnly ? [] : unsentSecrets(call, notes);
    if (!('upToDate' in observed) || unsent.length === 0) return observed;
    return { ...observed, upToDate: false, drift: [...(observed.drift ?? []), ...unsent] };
  }

  /** Rejects if the resource is not to be had, except in a deletion, which then has nothing to delete. */
  async function adopt(opened: Opened<Client>, found: Observed, takeIn: () => Promise<void>): Promise<boolean> {
    const { call, input, notes, observeOther } = opened;
    const isTold = call.history && mayAdopt(notes.claim, input.externalName, call.history, namedBy);
    if (!isTold && call.deleting) return false;
    const owner = await ownerOf(call, found, observeOther);
    if (isTold && !owner) return takeIn().then(() => true);
    if (call.deleting) return false;
    throw notItsOwn(input.externalName, owner);
  }

  /** What a create has to remember is saved beforehand, since a failure afterwards would lose it. */
  function beforeCreate({ call, note }: Opened<Client>, rules: InputRules, name: string | undefined): Promise<void> {
    const claim = call.history && ({ status: 'owned', name } as const);
    const immutable = immutablesIn(kind.forProvider, call);
    return note({ claim, immutable, sent: fingerprintsIn(call), resolved: resolvedIn(call, rules) });
  }

  async function createNamed(opened: Opened<Client>, rules: InputRules): Promise<WriteResult | void> {
    const { call, input, owns, note, observeOther } = opened;
    const observeOwn = async (): Promise<Observed> => handlers.observe(input);
    if (!owns) {
      // The stamps of a create would otherwise pass for those of an object from before there were claims.
      await checkFree(call, observeOther, observeOwn).catch(async (error: unknown) => {
        await note(NO_CLAIM);
        throw error;
      });
    }
    await beforeCreate(opened, rules, input.externalName);
    try {
      return await handlers.create(input);
    } catch (error) {
      // What a create has half made is the object's. If it made nothing, whatever turns up later is someone else's.
      const mayExist = owns || call.signal.aborted || (await observeOwn().catch(() => true));
      if (!mayExist) await note(NO_CLAIM);
      throw error;
    }
  }

  async function createUnnamed(opened: Opened<Client>, rules: InputRules): Promise<WriteResult> {
    const { input, notes, note } = opened;
    if (notes.unnamed === input.externalName) throw new Error(UNNAMED);
    await beforeCreate(opened, rules, undefined);
    let result: WriteResult | void;
    try {
      result = await handlers.create(input);
    } catch (error) {
      await note(NO_CLAIM);
      throw error;
    }
    const externalName = asName(result?.externalName);
    if (externalName !== undefined) return { ...result, externalName };
    // Nothing can find that resource, so every reconcile would make another.
    await note({ ...NO_CLAIM, unnamed: input.externalName });
    throw new Error(UNNAMED);
  }

  return (client, rules) => ({
    // Until the server has named it, there is nothing to look for.
    observe: async (call: SpecCall) =>
      call.externalName === undefined ? undefined : observe(await open(client, rules, call), rules),
    async create(call: SpecCall) {
      const opened = await open(client, rules, call);
      return namedBy === 'server' ? createUnnamed(opened, rules) : locks.hold(call, () => createNamed(opened, rules));
    },
    async update(call: SpecCall) {
      const { input, note } = await open(client, rules, call);
      const result = await handlers.update(input);
      await note({ sent: fingerprintsIn(call) });
      return result;
    },
    delete: async (call: SpecCall) => handlers.delete((await open(client, rules, call)).input),
  });
}

/** It comes from a server's answer, which no type has checked. Many servers number their resources. */
function asName(given: unknown): string | undefined {
  if (typeof given === 'string') return given || undefined;
  return Number.isSafeInteger(given) ? String(given) : undefined;
}
