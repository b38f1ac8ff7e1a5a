/** What the ARM client sends for a recorded resource. Its reads are answered from the recording, and its writes go nowhere. */
import { stagesOf } from '../../dist/azure/drift/update/ways.js';
import type { ArmClient, Request } from '../../dist/azure/http/client.js';
import { ArmExternalClient } from '../../dist/external/arm/client.js';
import type { Decision } from '../../dist/external/arm/machine/decision.js';
import type { ArmCall } from '../../dist/external/arm/spec.js';
import type { Body, Recorded } from './recordings.ts';

/** A write's body, in the shape of the resource. What a `merge` leaves out, it keeps. */
export interface Sent {
  readonly body: Body;
  readonly merges: boolean;
}

const SUBSCRIPTION = '00000000-0000-0000-0000-000000000000';

/** An object that adopts the recorded resource with the spec `first`. */
export async function adopt({ id = '', type, apiVersion, observed }: Recorded, first: Body) {
  const sent: Sent[] = [];
  // No recording has a second read, so the client is told that Azure has none.
  const arm = {
    read: async (request: Request) => (request.below?.length ? undefined : { body: observed, etag: undefined }),
    write: async () => ({ phase: 'done' }),
  } as unknown as ArmClient;
  const options = {
    subscriptionId: SUBSCRIPTION,
    onDecision(decision: Decision) {
      const change = 'action' in decision && 'change' in decision.action ? decision.action.change : undefined;
      for (const { ways, merged } of change ? stagesOf(change) : []) {
        const [{ way, body = {} } = { way: 'put' }] = ways;
        const tags = way === 'tags' ? tagsIn(body) : undefined;
        sent.push({
          body: tags ? { tags } : way === 'part' ? merged.body : body,
          merges: way === 'tags' || way === 'patch',
        });
      }
    },
  };
  const client = new ArmExternalClient(arm, options);
  let stored: Pick<ArmCall, 'state' | 'pin'> = {};
  const call = (body: Body): ArmCall => ({
    ...stored,
    object: { kind: 'ArmResource', namespace: 'recorded', name: 'recorded' },
    externalName: id,
    spec: { forProvider: { type: `${type}@${apiVersion}`, body } },
    saveState: async (state, pin) => void (stored = { state, pin }),
    signal: new AbortController().signal,
  });
  const isDue = async (body: Body): Promise<boolean> => {
    const observation = await client.observe(call(body));
    return !!observation && 'upToDate' in observation && !observation.upToDate;
  };
  return {
    /** An adoption that fails counts as one that writes. */
    writes: await isDue(first).catch(() => true),
    /** The writes that follow an edit of the spec. A refused edit has none. */
    async edit(body: Body): Promise<Sent[]> {
      await isDue(body)
        .then((due) => (due ? client.update(call(body)) : undefined))
        .catch(() => undefined);
      return sent;
    },
  };
}

function tagsIn({ operation, properties }: Body): Body {
  const { tags } = properties as { tags: Body };
  return operation === 'Delete' ? Object.fromEntries(Object.keys(tags).map((key) => [key, null])) : tags;
}
