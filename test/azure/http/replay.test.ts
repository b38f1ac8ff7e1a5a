import { afterEach, expect, jest, test } from '@jest/globals';
import { ArmClient } from '../../../src/azure/http/client.js';
import { ArmHttp } from '../../../src/azure/http/http.js';
import type { ArmResponse } from '../../../src/azure/http/response.js';
import { Tokens } from '../../../src/azure/http/identity/tokens.js';
import type { Transport } from '../../../src/azure/http/transport.js';
import { ArmExternalClient } from '../../../src/external/arm/client.js';
import type { ArmCall } from '../../../src/external/arm/spec.js';
import type { State } from '../../../src/external/arm/machine/state.js';
import type { Pin } from '../../../src/index.js';
import { describeRecordings } from '../../support/recordings.js';

interface Recorded {
  id: string;
  type: string;
  apiVersion: string;
  outcome: 'succeeded' | 'failed';
  exchanges: [ArmResponse, ...ArmResponse[]];
  source: string;
}

/**
 * Plays back Azure's side, in order: a request gets the next recorded answer for its URL, and time does not run back.
 * Past the recording, an operation has expired, and a resource looks as if the write had worked, so that a failure can
 * only be learned from what was recorded.
 */
function playBack({ id, exchanges: [write, ...reads] }: Recorded) {
  // Signatures were replaced by placeholders, which do not always match from one exchange to the next.
  const place = (url: string) => {
    const { pathname, searchParams } = new URL(url);
    return `${decodeURIComponent(pathname)} ${[...searchParams.keys()].sort().join()}`.toLowerCase();
  };
  const writes: string[] = [];
  const transport: Transport = async ({ method, url }) => {
    if (method !== 'GET') {
      writes.push(method);
      return write;
    }
    // A delete begins with a read, which the recording does not have.
    if (writes.length === 0 && write.method === 'DELETE') return { ...write, method, status: 200, body: { id } };
    const next = reads.findIndex((read) => place(read.url) === place(url));
    if (next >= 0) return reads.splice(0, next + 1)[next]!;
    const exists = write.method === 'PUT' && place(url) === `${id} api-version`.toLowerCase();
    return { method, url, status: exists ? 200 : 404, headers: { 'x-ms-correlation-request-id': 'c' }, body: {} };
  };
  return { transport, writes };
}

async function replay(recorded: Recorded) {
  const { id, type, apiVersion, exchanges } = recorded;
  const { transport, writes } = playBack(recorded);
  const credential = { getToken: async () => ({ token: 'token', expiresOnTimestamp: Infinity }) };
  const http = new ArmHttp(exchanges[0].url, new Tokens(() => credential, 'audience'), transport);
  const client = new ArmExternalClient(new ArmClient(http), { subscriptionId: 'unused' });

  const deleting = exchanges[0].method === 'DELETE';
  const stored: { state?: State; pin?: Pin } = { pin: deleting ? { resourceId: id, owned: true } : undefined };
  const call = (): ArmCall => ({
    ...stored,
    deleting,
    object: { kind: 'ArmResource', namespace: 'default', name: 'replayed' },
    externalName: id,
    spec: { forProvider: { type: `${type}@${apiVersion}` }, arm: { deleteContents: true } },
    signal: new AbortController().signal,
    saveState: async (state, pin) => void Object.assign(stored, JSON.parse(JSON.stringify({ state, pin }))),
  });

  await (deleting ? client.delete(call()) : client.create(call()));
  for (let passes = 0; passes < 100; passes++) {
    // A 5xx from the operation's URL is no verdict, and the reconciler would come back.
    const observed = await client.observe(call()).catch(() => ({ inProgress: true, requeueAfterSeconds: 1 }));
    if (stored.state?.phase === 'backingOff')
      return { outcome: 'failed', writes, message: stored.state.failure.message };
    if (observed && 'inProgress' in observed) {
      jest.advanceTimersByTime((observed.requeueAfterSeconds ?? 1) * 1000);
      continue;
    }
    const asWanted = deleting ? observed === undefined : observed?.ready;
    return { outcome: asWanted ? 'succeeded' : 'not as wanted', writes };
  }
  return { outcome: 'never ended', writes };
}

afterEach(() => void jest.useRealTimers());

describeRecordings<Recorded>('operations.jsonl', (lines) => {
  async function replayAll() {
    jest.useFakeTimers();
    const results = [];
    for (const recorded of lines) results.push({ recorded, ...(await replay(recorded)) });
    return results;
  }

  test('every operation, driven through the ExternalClient, ends as it did in Azure, after one write', async () => {
    const results = await replayAll();
    expect(results).toHaveLength(149);
    const wrong = results.filter(
      ({ recorded, outcome, writes }) => outcome !== recorded.outcome || writes.length !== 1,
    );
    expect(wrong.map(({ recorded, outcome, message }) => `${recorded.source}: ${message ?? outcome}`)).toEqual([]);
  });

  test("a failure carries Azure's own code wherever the operation gave one", async () => {
    const failures = (await replayAll()).flatMap(({ recorded, message }) => {
      const errors = recorded.exchanges.map(
        ({ status, body }) => status === 200 && (body as { error?: { code?: string } })?.error,
      );
      const code = errors.filter((error) => error !== false).find((error) => error?.code)?.code;
      return code && recorded.outcome === 'failed' ? [{ code, message }] : [];
    });
    expect(failures.length).toBeGreaterThan(15);
    expect(failures.filter(({ code, message }) => !message?.includes(code))).toEqual([]);
  });
});
