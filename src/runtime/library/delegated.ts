/** Ownership for a whole `ExternalClient` that does not pin its resources, by the rules that handlers get. */
import type { ExternalCall, ExternalClient, Namesake } from '../../external/client.js';
import { isObject, sameJson } from '../../json/value.js';
import { Claims, isUnclaimedCopy, NO_CLAIM, type Claiming } from './claims.js';
import type { Kind } from './kind.js';
import type { Claim, SpecCall } from './notes.js';
import { cannotTell } from './ownership.js';

/** Beside `claim` and `own`, it tells our wrapping from a state that the client stored before there were claims. */
const WRAPPED = '$withClaim';

interface Stored {
  readonly claim?: Claim | undefined;
  readonly own?: unknown;
}

interface Opened extends Claiming {
  /** The call as the client sees it. */
  readonly inner: SpecCall;
  readonly store: (claim: Claim | undefined) => Promise<void>;
  /** Once a client has pinned a resource, it keeps track of ownership itself. */
  readonly isPinned: () => boolean;
}

export function withClaims({ namedBy }: Kind): (client: ExternalClient) => ExternalClient {
  let claims: Claims | undefined;

  async function observe(client: ExternalClient, opened: Opened): ReturnType<ExternalClient['observe']> {
    const { inner, store, isPinned } = opened;
    const onlyPins: ExternalCall['saveState'] = async (state, pin) => pin && inner.saveState(state, pin);
    const found = await client.observe(isUnclaimedCopy(opened) ? { ...inner, saveState: onlyPins } : inner);
    if (!found || isPinned()) return found;
    return (await (claims ??= new Claims(namedBy)).admit(opened, found, store)) ? found : undefined;
  }

  async function create(client: ExternalClient, opened: Opened): ReturnType<ExternalClient['create']> {
    const { inner, store, isPinned } = opened;
    if (isPinned()) return client.create(inner);
    const result = await (claims ??= new Claims(namedBy)).create(opened, store, () => client.create(inner));
    if (result?.externalName) await store({ status: 'owned', name: result.externalName });
    return result;
  }

  return (client) => {
    if (client.pinsResources) return client;
    const inner = (call: ExternalCall): SpecCall => open(client, call as SpecCall).inner;
    return {
      savesBeforeCreating: client.savesBeforeCreating,
      observe: (call) => observe(client, open(client, call as SpecCall)),
      create: (call) => create(client, open(client, call as SpecCall)),
      update: (call) => client.update(inner(call)),
      delete: (call) => client.delete(inner(call)),
      probe: client.probe && (async (call) => (await client.probe?.(inner(call))) === true),
      glance: client.glance && (async (call) => client.glance?.(inner(call))),
      builtIn: (name, call) => client.builtIn?.(name, inner(call)),
      disconnect: client.disconnect?.bind(client),
    };
  };
}

function open(client: ExternalClient, call: SpecCall): Opened {
  const found = unwrap(call.state);
  let latest = found;
  let isPinned = call.pin !== undefined;
  const saveState: ExternalCall['saveState'] = async (own, pin) => {
    isPinned ||= pin !== undefined;
    const next = isPinned ? { own } : { ...latest, own: structuredClone(own) };
    await call.saveState(next.claim ? { ...next, [WRAPPED]: true } : own, pin);
    latest = next;
  };
  const store = async (claim: Claim | undefined): Promise<void> => {
    if (isPinned || sameJson(claim, latest.claim)) return;
    await call.saveState({ ...latest, claim, [WRAPPED]: true });
    latest = { ...latest, claim };
  };
  const inner = { ...call, state: found.own, saveState };
  const observeOther = async (other: Namesake): ReturnType<ExternalClient['observe']> => {
    const aside = { secrets: [], deleting: false, readOnly: true, wantsConnectionDetails: false };
    const view = { object: other.object, spec: { forProvider: other.forProvider }, state: unwrap(other.state).own };
    return client
      .observe({ ...call, ...aside, ...view, saveState: async () => {} })
      .catch((cause: unknown) => Promise.reject(cannotTell(call, other, cause)));
  };
  return {
    call,
    inner,
    store,
    observeOther,
    claim: found.claim,
    observeOwn: () => client.observe({ ...inner, state: latest.own }),
    disclaim: () => store(NO_CLAIM),
    isPinned: () => isPinned,
  };
}

function unwrap(state: unknown): Stored {
  if (!isObject(state) || state[WRAPPED] !== true) return { own: state };
  return { claim: isObject(state.claim) ? (state.claim as unknown as Claim) : undefined, own: state.own };
}
