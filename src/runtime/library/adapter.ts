import type { ExternalClient, InProgress, Observation, WriteResult } from '../../external/client.js';
import { sameJson, type JsonObject } from '../../json/value.js';
import type { InputRules } from '../inputs.js';
import { EXTERNAL_NAME } from '../wire.js';
import { checkerFor } from './check.js';
import type { Awaitable, Call } from './handlers.js';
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

type Handler<Client, Result> = (call: Call<Client, JsonObject>) => Awaitable<Result>;

/** `Handlers`, without the types that the schemas give them. */
export interface PlainHandlers<Client> extends Record<
  'create' | 'update' | 'delete',
  Handler<Client, WriteResult | void>
> {
  readonly observe: Handler<Client, Observation | InProgress | undefined>;
}

interface Opened<Client> {
  readonly input: Call<Client, JsonObject>;
  readonly notes: Notes;
  /** Writes only what is new, so that steady state stays silent. */
  readonly note: (change: Notes) => Promise<void>;
}

const UNNAMED =
  'the create handler returned no externalName, so a resource may exist that this object cannot find, and no other is ' +
  `made. Put that resource's name in the annotation ${EXTERNAL_NAME}, and report this to the provider's authors`;

/** Makes an `ExternalClient` of handlers. */
export function adapt<Client>(
  kind: DefinedKind,
  handlers: PlainHandlers<Client>,
): (client: Client, rules: InputRules) => ExternalClient {
  const check = checkerFor(kind.forProvider);

  return (client, rules) => {
    async function open(call: SpecCall): Promise<Opened<Client>> {
      const { object, externalName = '', spec, deleting = false, wantsConnectionDetails, signal } = call;
      let notes = readNotes(call.state);
      const note = async (change: Notes): Promise<void> => {
        const next = { ...notes, ...change };
        if (!sameJson(next, notes)) await call.saveState(next);
        notes = next;
      };
      const forProvider = deleting ? asLastResolved(spec.forProvider, rules, notes) : spec.forProvider;
      await check(forProvider, call);
      const state = { state: notes.own, saveState: (own: unknown) => note({ own: structuredClone(own) }) };
      const input = { client, object, externalName, forProvider, deleting, wantsConnectionDetails, signal, ...state };
      return { input, notes, note };
    }

    return {
      async observe(call: SpecCall) {
        // Until the server has named it, there is nothing to look for.
        if (call.externalName === undefined) return undefined;
        const { input, notes, note } = await open(call);
        const resolved = resolvedIn(call, rules);
        const observed = await handlers.observe(input);
        if (!observed || call.deleting) return observed;
        await note({ resolved, unnamed: undefined });
        const unsent = unsentSecrets(call, notes);
        if (!('upToDate' in observed) || unsent.length === 0 || call.readOnly) return observed;
        return { ...observed, upToDate: false, drift: [...(observed.drift ?? []), ...unsent] };
      },
      async create(call: SpecCall) {
        const { input, notes, note } = await open(call);
        if (notes.unnamed === input.externalName) throw new Error(UNNAMED);
        // Beforehand, since a failure afterwards would lose the name that the server chose.
        await note({ sent: fingerprintsIn(call), resolved: resolvedIn(call, rules) });
        const result = await handlers.create(input);
        if (kind.namedBy !== 'server') return result;
        const externalName = asName(result?.externalName);
        if (externalName !== undefined) return { ...result, externalName };
        // Nothing can find that resource, so every reconcile would make another.
        await note({ unnamed: input.externalName });
        throw new Error(UNNAMED);
      },
      async update(call: SpecCall) {
        const { input, note } = await open(call);
        const result = await handlers.update(input);
        await note({ sent: fingerprintsIn(call) });
        return result;
      },
      delete: async (call: SpecCall) => handlers.delete((await open(call)).input),
    };
  };
}

/** It comes from a server's answer, which no type has checked. Many servers number their resources. */
function asName(given: unknown): string | undefined {
  if (typeof given === 'string') return given || undefined;
  return Number.isSafeInteger(given) ? String(given) : undefined;
}
