import { describe, expect, test } from '@jest/globals';
import { ArmClient } from '../../../src/azure/http/client.js';
import { ArmHttp } from '../../../src/azure/http/http.js';
import type { ArmResponse } from '../../../src/azure/http/response.js';
import { Tokens } from '../../../src/azure/http/identity/tokens.js';

const { signal } = new AbortController();
const ORIGIN = 'https://arm.invalid';
const group = { id: '/subscriptions/s/resourceGroups/g', apiVersion: '2021-04-01' };
const operation = { via: 'location', url: `${ORIGIN}/operations/1?api-version=1` } as const;
const GATEWAY = { 'x-ms-correlation-request-id': 'c1' };
const PAGE = '<html><head><title>Not here</title></head></html>';
const coded = (code: string | number, message = 'No.') => ({ error: { code, message } });

function answering(status: number, body: ArmResponse['body'], headers: ArmResponse['headers'] = {}) {
  const credential = { getToken: async () => ({ token: 'token', expiresOnTimestamp: Infinity }) };
  const transport = async ({ method, url }: Pick<ArmResponse, 'method' | 'url'>) => ({
    method,
    url,
    status,
    headers,
    body,
  });
  const arm = new ArmClient(new ArmHttp(ORIGIN, new Tokens(() => credential, 'audience'), transport));
  return {
    get: () => arm.get(group, signal),
    list: () => Array.fromAsync(arm.listContents(group.id, signal)),
    put: () => arm.write({ ...group, method: 'PUT', body: {} }, signal),
    delete: () => arm.write({ ...group, method: 'DELETE' }, signal),
    action: () => arm.action(group, 'listKeys', signal),
    poll: () => arm.poll(operation, signal),
  };
}

describe('a 404', () => {
  test.each([
    ["ARM's envelope", coded('ResourceNotFound'), {}],
    ['a bare code', { Code: 'NotFound' }, {}],
    ["a service's own number", { code: 404002 }, {}],
    ['no body, through the gateway', undefined, GATEWAY],
    ['no code, through the gateway', { Message: 'No such widget.' }, GATEWAY],
  ])('with %s is absence', async (_case, body, headers) => {
    const arm = answering(404, body, headers);
    expect(await arm.get()).toBeUndefined();
    expect(await arm.delete()).toMatchObject({ phase: 'done' });
    expect(await arm.poll()).toEqual({ phase: 'lost' });
    await expect(arm.action()).rejects.toMatchObject({ provesAbsence: true });
  });

  test.each([
    ['a page', PAGE, {}],
    ['a page, through the gateway', PAGE, GATEWAY],
    ['plain text', 'default backend - 404', {}],
    ['no body', undefined, {}],
    ['an empty object', {}, {}],
    ["an API gateway's message", { message: 'no Route matched with those values' }, {}],
    ['the status as its code', coded(404), {}],
    ['the status in words as its code', coded('NOT_FOUND'), {}],
  ])('with %s is a passing fault of every call', async (_case, body, headers) => {
    for (const call of Object.values(answering(404, body, headers))) {
      await expect(call()).rejects.toMatchObject({ class: 'retry', status: undefined, provesAbsence: false });
    }
  });

  test.each([
    coded('SubscriptionNotFound'),
    coded('MissingSubscription'),
    coded('InvalidResourceType'),
    coded('InvalidResourceNamespace'),
    coded('UnsupportedApiVersion'),
    coded('NotFound', "No HTTP resource was found that matches the request URI 'x'."),
  ])('with %j is about the URL, and not the resource', async (body) => {
    const arm = answering(404, body, GATEWAY);
    for (const call of [arm.get, arm.list, arm.delete, arm.action]) {
      await expect(call()).rejects.toMatchObject({ class: 'wait', provesAbsence: false });
    }
  });
});

describe('a 200', () => {
  test.each([PAGE, 'Please sign in'])('with %s leaves every call in doubt', async (body) => {
    for (const call of Object.values(answering(200, body))) {
      await expect(call()).rejects.toMatchObject({ class: 'retry', refused: false });
    }
  });

  test.each([undefined, { status: 'ok' }])('with %j is no resource, no list and no accepted write', async (body) => {
    const arm = answering(200, body);
    for (const call of [arm.get, arm.list, arm.put]) await expect(call()).rejects.toMatchObject({ class: 'retry' });
  });

  test("with no `value` is an empty list only as ARM's answer", async () => {
    expect(await answering(200, {}, GATEWAY).list()).toEqual([]);
    await expect(answering(200, {}).list()).rejects.toMatchObject({ class: 'retry' });
  });
});
