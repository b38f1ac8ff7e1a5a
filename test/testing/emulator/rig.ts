import { afterEach, expect } from '@jest/globals';
import { ClientSecretCredential } from '@azure/identity';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import {
  startEmulator,
  type Emulator,
  type EmulatorOptions,
  type Resource,
} from '../../../src/testing/emulator/index.js';
import { eventually } from '../../support/eventually.js';

/** An operation that outlasts any test, so that what happens meanwhile is observed without a race. */
export const FOREVER = 3_600_000;
export const SCOPE = 'https://management.azure.com/.default';
export const HERE = { location: 'westeurope' };

export interface Answer {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Resource & { error?: { code: string }; value: Resource[]; nextLink?: string; status?: string };
}

type Headers = Record<string, string | undefined>;

export interface Rig {
  readonly emulator: Emulator;
  readonly subscription: string;
  /** A resource group that exists. */
  readonly group: string;
  /** The ID of `Microsoft.<path>` in that group. */
  readonly id: (path: string) => string;
  /** Sends the path or URL byte for byte, with a token, and with an API version unless it has a query. */
  readonly send: (method: string, target: string, body?: unknown, headers?: Headers) => Promise<Answer>;
  /** Polls the operation that an answer announced, and returns the last poll. */
  readonly finish: (answer: Answer, header?: 'location' | 'azure-asyncoperation') => Promise<Answer>;
}

const running: Emulator[] = [];
afterEach(() => Promise.all(running.splice(0).map((emulator) => emulator.close())));

/** An emulator that lasts until the end of the test. Operations end at the next look, unless told otherwise. */
export async function startRig(options: EmulatorOptions = {}): Promise<Rig> {
  const emulator = await startEmulator({ operationMs: 0, ...options });
  running.push(emulator);
  const { token } = await credentialFor(emulator).getToken(SCOPE);
  const subscription = `/subscriptions/${emulator.credentials.subscriptionId}`;
  const group = `${subscription}/resourceGroups/shop`;
  emulator.put(group, HERE);

  const send: Rig['send'] = async (method, target, body, extra = {}) => {
    const path = target.replace(emulator.url, '') + (target.includes('?') ? '' : '?api-version=2024-01-01');
    const wanted = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...extra };
    const headers = Object.fromEntries(Object.entries(wanted).filter(([, value]) => value !== undefined));
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(emulator.url, { method, path, headers, ca: emulator.ca }, resolve)
        .on('error', reject)
        .end(typeof body === 'string' ? body : JSON.stringify(body));
    });
    const content = await text(response);
    const isJson = content !== '' && response.headers['content-type']?.includes('json');
    return { status: response.statusCode!, headers: response.headers, body: isJson ? JSON.parse(content) : content };
  };

  const finish: Rig['finish'] = (answer, header) =>
    eventually(async () => {
      const url = answer.headers[header ?? 'azure-asyncoperation'] ?? answer.headers.location;
      const poll = await send('GET', String(url));
      expect(poll.status).not.toBe(202);
      expect(poll.body.status).not.toBe('InProgress');
      return poll;
    });

  return { emulator, subscription, group, id: (path) => `${group}/providers/Microsoft.${path}`, send, finish };
}

export function authorityOf({ url, ca }: Emulator) {
  return { authorityHost: url, disableInstanceDiscovery: true, tlsOptions: { ca } };
}

export function credentialFor(emulator: Emulator, changes: Partial<Emulator['credentials']> = {}) {
  const { tenantId, clientId, clientSecret } = { ...emulator.credentials, ...changes };
  return new ClientSecretCredential(tenantId, clientId, clientSecret, authorityOf(emulator));
}

/** The status and error code, as in `404 ResourceNotFound`. */
export function verdict({ status, body }: Answer): string {
  return body.error ? `${status} ${body.error.code}` : String(status);
}

export const having = (properties: object, more = {}) => ({ ...HERE, properties, ...more });

/** A resource that exists, with its parents. `write` gives the verdict on a request to it. */
export async function existing(path: string, body: object = HERE, options: EmulatorOptions = {}) {
  const rig = await startRig(options);
  const segments = path.split('/');
  for (let end = 3; end < segments.length; end += 2) {
    const parent = rig.id(segments.slice(0, end).join('/'));
    if (!rig.emulator.get(parent)) rig.emulator.put(parent, HERE);
  }
  const target = rig.id(path);
  rig.emulator.put(target, body);
  const write = async (method: string, sent: object) => verdict(await rig.send(method, target, sent));
  const read = async () => (await rig.send('GET', target)).body;
  return { ...rig, target, write, read, stored: () => rig.emulator.stored(target)! };
}
