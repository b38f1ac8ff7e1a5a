import { startEmulator, type Emulator } from 'crossplane-armature/testing';
import { Client } from 'undici';
import type { Write } from './recordings.ts';

export interface Replayed extends Write {
  /** The emulator's next GET. Undefined if it refused the write or the GET. */
  readonly read: unknown;
  readonly refusal: string | undefined;
}

type Send = (method: string, write: Write, body?: object) => Promise<{ ok: boolean; text: string }>;

const SUBSCRIPTION = '00000000-0000-0000-0000-000000000000';
const RESOURCE_ID = new RegExp(`(?<=")/subscriptions/${SUBSCRIPTION}/resourceGroups/[^"/]+/providers/[^"]+`, 'gi');

/** Sends each write to an empty emulator, which is never shown what Azure answered. */
export async function replay(writes: readonly Write[]): Promise<Replayed[]> {
  const emulator = await startEmulator({ operationMs: 0, throttle: false, subscriptions: [SUBSCRIPTION] });
  const client = new Client(emulator.url, { connect: { ca: emulator.ca } });
  try {
    const send = await signIn(emulator, client);
    const replayed: Replayed[] = [];
    for (const write of writes) {
      replayed.push(await replayOne(emulator, send, write));
      for (const id of emulator.ids()) emulator.remove(id);
    }
    return replayed;
  } finally {
    await client.close();
    await emulator.close();
  }
}

async function replayOne(emulator: Emulator, send: Send, write: Write): Promise<Replayed> {
  const { id, method, sent, before } = write;
  const location = 'location' in sent && sent.location ? sent.location : 'westeurope';
  const referred = (JSON.stringify([sent, before]).match(RESOURCE_ID) ?? []).flatMap(lineage);
  const isOwn = (other: string): boolean => `${other}/`.toLowerCase().startsWith(`${id}/`.toLowerCase());
  for (const other of [...lineage(id), ...referred]) {
    if (!isOwn(other) && !emulator.get(other)) emulator.put(other, { location });
  }

  // A request that was made from a GET is all that is known of that GET.
  const state = before ?? (isFromGet(sent) ? { location, ...sent } : undefined);
  // What exists already has come with its parent, and is only brought to that state.
  if (state) emulator[emulator.get(id) ? 'put' : 'load'](id, state);
  let answer = await send(method, write, sent);
  if (!answer.ok && !state) {
    // The recording does not say whether it was a create, so it may have been an update.
    emulator.put(id, { location, ...sent });
    answer = await send(method, write, sent);
  }
  if (answer.ok) answer = await send('GET', write);
  return answer.ok
    ? { ...write, read: JSON.parse(answer.text), refusal: undefined }
    : { ...write, read: undefined, refusal: answer.text };
}

function isFromGet(sent: {
  id?: string;
  etag?: string;
  systemData?: object;
  properties?: { provisioningState?: string };
}): boolean {
  return Boolean(sent.id ?? sent.etag ?? sent.systemData ?? sent.properties?.provisioningState);
}

/** The IDs of a resource's group and parents, and then its own. */
function lineage(id: string): string[] {
  const pairs = id.match(/(\/providers\/[^/]+)?\/(?!providers\/)[^/]+\/[^/]+/giy) ?? [];
  const ids = pairs.map((_pair, index) => pairs.slice(0, index + 1).join(''));
  return ids.filter((each) => !/^\/subscriptions\/[^/]+$/i.test(each));
}

async function signIn({ credentials }: Emulator, client: Client): Promise<Send> {
  const form = new URLSearchParams({
    grant_type: 'client_credentials',
    client_id: credentials.clientId,
    client_secret: credentials.clientSecret,
    scope: 'https://management.azure.com/.default',
  });
  const path = `/${credentials.tenantId}/oauth2/v2.0/token`;
  const granted = await client.request({ method: 'POST', path, body: form.toString() });
  const { access_token: token } = (await granted.body.json()) as { access_token: string };
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };

  return async (method, { id, apiVersion }, body) => {
    const path = `${encodeURI(id)}?api-version=${apiVersion}`;
    const answer = await client.request({ method, path, headers, body: JSON.stringify(body) });
    return { ok: answer.statusCode < 300, text: await answer.body.text() };
  };
}
