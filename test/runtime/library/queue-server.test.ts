import { afterAll, expect, test } from '@jest/globals';
import { startQueueServer } from '../../../examples/providers/queues/src/server.js';

const server = await startQueueServer();
afterAll(() => server.close());

async function call(method: string, path: string, body?: unknown, token = server.credentials.token) {
  const request = { method, headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
  const response = await fetch(server.credentials.endpoint + path, request);
  return [response.status, JSON.parse((await response.text()) || 'null')];
}

test('a queue lives and dies, and shows its key once and its password never', async () => {
  const settings = { region: 'eu', retentionDays: 7 };
  const [status, { accessKey, ...queue }] = await call('POST', '/queues', { ...settings, password: 'p' });
  const path = `/queues/${queue.id}`;
  expect([status, queue]).toEqual([201, { ...settings, id: queue.id, url: server.credentials.endpoint + path }]);
  expect(server.queues.get(queue.id)).toMatchObject({ accessKey, password: 'p' });
  expect(await call('PATCH', path, { description: 'd' })).toEqual([200, { ...queue, description: 'd' }]);
  expect(await call('PATCH', path, { description: null })).toEqual([200, queue]);
  expect(await call('PATCH', path, { region: 'us' })).toEqual([400, { error: 'region cannot change' }]);
  expect(await call('GET', '/queues')).toEqual([200, [queue]]);
  expect(await call('DELETE', path)).toEqual([204, null]);
  expect(await call('GET', path)).toEqual([404, { error: 'no such queue' }]);
  expect(server.requests.at(-1)).toEqual({ method: 'GET', path, status: 404 });
});

test.each([
  [{ retentionDays: 1 }, 'region is required'],
  [{ region: 'eu', retentionDays: 0 }, 'retentionDays must be a whole number, 1 or more'],
  [{ region: 'eu', retentionDays: 1, id: 'mine' }, 'id is no setting of a queue'],
  [{ region: 'eu', retentionDays: 1, deadLetterQueueId: 'q-0' }, 'there is no queue q-0'],
])('%j is refused', async (body, error) => {
  expect(await call('POST', '/queues', body)).toEqual([400, { error }]);
});

test('a wrong token is refused', async () => {
  expect(await call('GET', '/queues', undefined, 'guess')).toEqual([401, { error: 'wrong token' }]);
});
