import { describe, expect, test } from '@jest/globals';
import { eventually } from '../../support/eventually.js';
import { credentialFor, FOREVER, HERE, SCOPE, startRig, verdict } from './rig.js';

const WIDGET = '/providers/Microsoft.Example/widgets/w';

describe('addresses', () => {
  test('an unknown type can be created, read, replaced and deleted at every scope', async () => {
    const { emulator, send, subscription, group, id } = await startRig();
    const managementGroup = '/providers/Microsoft.Management/managementGroups/all';
    const host = id('Example/hosts/h');
    emulator.put(managementGroup, {});
    emulator.put(host, HERE);
    const scopes = ['', managementGroup, subscription, group, host];

    for (const each of [...scopes.map((scope) => scope + WIDGET), `${host}/parts/p`]) {
      expect((await send('PUT', each, { properties: { size: 3 } })).status).toBe(201);
      expect((await send('GET', each)).body).toEqual({
        id: each,
        name: each.at(-1),
        type: each.endsWith(WIDGET) ? 'Microsoft.Example/widgets' : 'Microsoft.Example/hosts/parts',
        properties: { size: 3, provisioningState: 'Succeeded' },
      });
      const statuses = [];
      for (const method of ['HEAD', 'PUT', 'DELETE', 'DELETE', 'HEAD']) {
        statuses.push((await send(method, each, method === 'PUT' ? {} : undefined)).status);
      }
      expect(statuses).toEqual([204, 200, 200, 204, 404]);
    }
  });

  test('an ID matches in any case, with a doubled leading slash, and keeps its latest spelling', async () => {
    const { emulator, send, group } = await startRig();
    const shouted = (group + WIDGET).toUpperCase();

    await send('PUT', group + WIDGET, {});
    expect((await send('PUT', `/${shouted}`, {})).status).toBe(200);

    expect(emulator.ids()).toEqual([group, shouted]);
  });

  test.each(['cpu high', 'a#b', 'a?b', '%20', '*.apps', 'grüße', 'providers', 'subscriptions'])(
    'the name "%s" is decoded exactly once',
    async (name) => {
      const { emulator, send, id } = await startRig();

      const { body } = await send('PUT', id(`Example/widgets/${encodeURIComponent(name)}`), {});

      expect(body).toMatchObject({ name, id: id(`Example/widgets/${name}`) });
      expect(emulator.get(id(`Example/widgets/${name}`))).toEqual(body);
    },
  );

  test('malformed requests are refused and create nothing', async () => {
    const { emulator, send, subscription, group, id } = await startRig();
    const put = async (target: string, body: unknown = {}) => verdict(await send('PUT', target, body));

    expect(await put(`${group}${WIDGET}?`)).toBe('400 MissingApiVersionParameter');
    expect(await put(`${group}${WIDGET}?api-version=latest`)).toBe('400 InvalidApiVersionParameter');
    expect(await put(id('Example/widgets/a%2Fb'))).toBe('404 NotFound');
    expect(await put(id('Example/widgets/..'))).toBe('400 InvalidRequestUri');
    expect(await put(id('Example/widgets/100%'))).toBe('400 InvalidRequestUri');
    expect(await put(`${group}/widgets/w`)).toBe('400 InvalidRequestUri');
    expect(await put(id('Example/widgets'))).toBe('405 MethodNotAllowed');
    expect(await put(subscription)).toBe('405 MethodNotAllowed');
    expect(await put(group + WIDGET, '{')).toBe('400 InvalidRequestContent');
    expect(await put(group + WIDGET, { properties: 3 })).toBe('400 InvalidRequestContent');
    expect(await put(group + WIDGET, { tags: { count: 3 } })).toBe('400 InvalidRequestContent');
    expect((await send('PUT', group + WIDGET, {}, { 'content-type': undefined })).status).toBe(415);
    expect(emulator.ids()).toEqual([group]);
  });

  test('a 404 names the outermost part that is missing', async () => {
    const { send, subscription, id } = await startRig();
    const missing = {
      SubscriptionNotFound: `/subscriptions/none/resourceGroups/none${WIDGET}`,
      ResourceGroupNotFound: `${subscription}/resourceGroups/none${WIDGET}/parts/p`,
      ParentResourceNotFound: id('Example/widgets/w/parts/p'),
      ResourceNotFound: id('Example/widgets/w') + WIDGET,
    };

    for (const [code, path] of Object.entries(missing)) {
      for (const answer of [await send('GET', path), await send('PUT', path, {}), await send('DELETE', path)]) {
        expect(verdict(answer)).toBe(`404 ${code}`);
        expect(answer.headers['x-ms-failure-cause']).toBe('gateway');
      }
    }
  });

  test('extra subscriptions exist, and are listed', async () => {
    const { send } = await startRig({ subscriptions: ['second'] });

    expect((await send('PUT', '/subscriptions/second/resourceGroups/shop', HERE)).status).toBe(201);
    expect((await send('GET', '/subscriptions/second')).body).toMatchObject({ subscriptionId: 'second' });
    expect((await send('GET', '/subscriptions')).body.value).toHaveLength(2);
  });
});

test('each answer has a request ID, and a correlation ID that the caller may choose', async () => {
  const { send, group } = await startRig();

  const refused = await send('GET', group + WIDGET);
  const chosen = await send('GET', group, undefined, { 'x-ms-correlation-request-id': 'mine' });

  expect(refused.headers['x-ms-request-id']).toHaveLength(36);
  expect(refused.headers['x-ms-correlation-request-id']).toHaveLength(36);
  expect(chosen.headers['x-ms-correlation-request-id']).toBe('mine');
});

test('the log has each call to ARM, without its token', async () => {
  const { emulator, send, id } = await startRig();

  await send('PUT', id('Example/widgets/a%20b'), HERE, { 'If-Match': '*' });

  expect(emulator.requests).toEqual([
    {
      method: 'PUT',
      path: id('Example/widgets/a b'),
      url: id('Example/widgets/a%20b?api-version=2024-01-01'),
      headers: expect.objectContaining({ 'if-match': '*' }),
      body: HERE,
      status: 201,
      clientId: emulator.credentials.clientId,
      time: expect.any(Number),
    },
  ]);
  expect(emulator.requests[0]?.headers).not.toHaveProperty('authorization');
});

describe('throttling', () => {
  const ONE = { size: 1, refillPerSecond: 0.002 };

  test("answers count down ARM's own buckets", async () => {
    const { send, group } = await startRig();

    expect((await send('GET', group)).headers).toMatchObject({
      'x-ms-ratelimit-remaining-subscription-reads': '249',
      'x-ms-ratelimit-remaining-subscription-global-reads': '3749',
    });
    expect((await send('PUT', WIDGET, {})).headers['x-ms-ratelimit-remaining-tenant-writes']).toBe('199');
    expect((await send('DELETE', group)).headers['x-ms-ratelimit-remaining-subscription-deletes']).toBe('199');
  });

  test('an empty bucket refuses with 429 and Retry-After, and the request has no effect', async () => {
    const { emulator, send, id } = await startRig({ throttle: { writes: ONE } });
    await send('POST', id('Example/widgets/w/listKeys'));

    const refused = await send('PUT', id('Example/widgets/w'), {});

    expect(verdict(refused)).toBe('429 SubscriptionRequestsThrottled');
    expect(refused.headers['retry-after']).toMatch(/^[1-9]\d*$/);
    expect(emulator.get(id('Example/widgets/w'))).toBeUndefined();
  });

  test('other kinds of call, subscriptions and principals have buckets of their own', async () => {
    const { emulator, send, group } = await startRig({ throttle: { reads: ONE }, subscriptions: ['second'] });
    const colleague = { clientId: 'colleague', clientSecret: 'secret' };
    emulator.addPrincipal(colleague);
    const { token } = await credentialFor(emulator, colleague).getToken(SCOPE);

    await send('GET', group);
    await send('GET', group);
    await send('PUT', group, HERE);
    await send('GET', '/subscriptions/second');
    await send('GET', group, undefined, { authorization: `Bearer ${token}` });

    expect(emulator.requests.map(({ status }) => status)).toEqual([200, 429, 200, 200, 200]);
  });

  test('a bucket refills', async () => {
    const { send, group } = await startRig({ throttle: { reads: { size: 1, refillPerSecond: 5 } } });
    await send('GET', group);

    await eventually(async () => expect((await send('GET', group)).status).toBe(200));
  });

  test('it can be switched off', async () => {
    const { send, group } = await startRig({ throttle: false });

    expect(Object.keys((await send('GET', group)).headers).join()).not.toContain('ratelimit');
  });
});

describe('provider registration', () => {
  test('a namespace takes writes only in a subscription that has registered it', async () => {
    const { send, subscription } = await startRig({ unregistered: ['microsoft.example'], subscriptions: ['second'] });
    const provider = `${subscription}/providers/Microsoft.Example`;
    expect((await send('GET', provider)).body).toMatchObject({ registrationState: 'NotRegistered' });
    expect((await send('GET', subscription + WIDGET)).status).toBe(404);
    expect(verdict(await send('PUT', subscription + WIDGET, {}))).toBe('409 MissingSubscriptionRegistration');

    await send('POST', `${provider}/register`);

    expect((await send('GET', provider)).body).toMatchObject({ registrationState: 'Registered' });
    expect((await send('PUT', subscription + WIDGET, {})).status).toBe(201);
    expect((await send('PUT', `/subscriptions/second${WIDGET}`, {})).status).toBe(409);
  });

  test('registering takes as long as an operation', async () => {
    const { send, subscription } = await startRig({ unregistered: ['Microsoft.Example'], operationMs: FOREVER });

    const { body } = await send('POST', `${subscription}/providers/Microsoft.Example/register`);

    expect(body).toMatchObject({ registrationState: 'Registering' });
    expect((await send('PUT', subscription + WIDGET, {})).status).toBe(409);
  });
});
