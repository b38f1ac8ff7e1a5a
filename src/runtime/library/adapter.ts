import type { ExternalClient, Namesake, Observation, WriteResult } from '../../external/client.js';
import { sameJson, type JsonObject } from '../../json/value.js';
import type { InputRules } from '../inputs.js';
import { EXTERNAL_NAME } from '../wire.js';
import { checkerFor, prunerFor } from './check.js';
import { Claims, isUnclaimedCopy, NO_CLAIM, owns, type Claiming } from './claims.js';
import { underCurrentNames } from './former-names.js';
import type { Awaitable, Call } from './handlers.js';
import { checkUnchanged, immutablesIn } from './immutable.js';
import type { DefinedKind } from './kind.js';
import { asLastResolved, readNotes, resolvedIn, type Claim, type Notes, type SpecCall } from './notes.js';
import { cannotTell, type Observed } from './ownership.js';
import { fingerprintsIn, unsentPaths, writeOnlyIn } from './unreadable.js';

type Handler<Client, Result> = (call: Call<Client, JsonObject>) => Awaitable<Result>;

/** `Handlers`, without the types that the schemas give them. */
export interface PlainHandlers<Client> extends Record<
  'create' | 'update' | 'delete',
  Handler<Client, WriteResult | void>
> {
  readonly observe: Handler<Client, Observed>;
}

interface Opened<Client> extends Claiming {
  readonly input: Call<Client, JsonObject>;
  /** As the call found them. */
  readonly notes: Notes;
  /** Writes only what is new, so that steady state stays silent. */
  readonly note: (change: Notes) => Promise<void>;
}

const UNNAMED =
  'the create handler returned no externalName, so a resource may exist that this object cannot find, and no other is ' +
  `made. Put that resource's name in the annotation ${EXTERNAL_NAME}, and report this to the provider's authors`;

const SILENT: Pick<Call<unknown, unknown>, 'log' | 'event'> = { log: { info() {}, debug() {} }, event() {} };

/** Makes an `ExternalClient` of handlers. */
export function adapt<Client>(
  kind: DefinedKind,
  handlers: PlainHandlers<Client>,
): (client: Client, rules: InputRules) => ExternalClient {
  const check = checkerFor(kind.forProvider);
  const prune = prunerFor(kind.atProvider ?? { type: 'object' });
  const claims = new Claims(kind.namedBy);

  async function open(client: Client, rules: InputRules, call: SpecCall): Promise<Opened<Client>> {
    const { object, externalName = '', spec, deleting = false, wantsConnectionDetails, signal } = call;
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
        throw cannotTell(call, other, cause);
      }
    };
    const observeOwn = async (): Promise<Observed> => handlers.observe(input);
    const disclaim = (): Promise<void> => note({ claim: NO_CLAIM });
    return { call, input, notes, claim: notes.claim, note, disclaim, observeOwn, observeOther };
  }

  async function observe(opened: Opened<Client>, rules: InputRules): Promise<Observed> {
    const { call, input, notes, note } = opened;
    const immutable = immutablesIn(kind.forProvider, call);
    // Beforehand, since such a field may say where to look, and then a second resource would be made.
    if (owns(opened) && !call.deleting && !call.readOnly) checkUnchanged(notes.immutable, immutable);
    const found = await handlers.observe(isUnclaimedCopy(opened) ? { ...input, saveState: async () => {} } : input);
    const takeIn = (claim: Claim | undefined): Promise<void> =>
      note(call.deleting ? { claim } : { claim, immutable, resolved: resolvedIn(call, rules), unnamed: undefined });
    if (!found || !(await claims.admit(opened, found, takeIn))) return undefined;

    const observed = found.atProvider ? { ...found, atProvider: await prune(found.atProvider, call) } : found;
    return 'upToDate' in observed ? withUnreadable(observed, opened) : observed;
  }

  function withUnreadable(observed: Observation, { call, notes }: Opened<Client>): Observation {
    const writeOnly = writeOnlyIn(kind.forProvider, call).map(([path]) => path);
    const unsent =
      call.deleting || call.readOnly ? [] : unsentPaths(fingerprintsIn(kind.forProvider, call), notes.sent);
    return {
      ...observed,
      ...(writeOnly.length > 0 && { unverifiedFields: [...(observed.unverifiedFields ?? []), ...writeOnly] }),
      ...(unsent.length > 0 && { upToDate: false, drift: [...(observed.drift ?? []), ...unsent] }),
    };
  }

  async function create(opened: Opened<Client>, rules: InputRules): Promise<WriteResult | void> {
    const { call, input, notes, note } = opened;
    if (notes.unnamed === input.externalName) throw new Error(UNNAMED);
    const announce = (claim: Claim | undefined): Promise<void> => {
      const immutable = immutablesIn(kind.forProvider, call);
      return note({
        claim,
        immutable,
        sent: fingerprintsIn(kind.forProvider, call),
        resolved: resolvedIn(call, rules),
      });
    };
    const result = await claims.create(opened, announce, async () => handlers.create(input));
    if (kind.namedBy !== 'server') return result;
    const externalName = asName(result?.externalName);
    if (externalName !== undefined) return { ...result, externalName };
    // Nothing can find that resource, so every reconcile would make another.
    await note({ claim: NO_CLAIM, unnamed: input.externalName });
    throw new Error(UNNAMED);
  }

  return (client, rules) => ({
    // Until the server has named it, there is nothing to look for.
    observe: async (call: SpecCall) =>
      call.externalName === undefined ? undefined : observe(await open(client, rules, call), rules),
    create: async (call: SpecCall) => create(await open(client, rules, call), rules),
    async update(call: SpecCall) {
      const { input, note } = await open(client, rules, call);
      const result = await handlers.update(input);
      await note({ sent: fingerprintsIn(kind.forProvider, call) });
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
