import { expect, test } from '@jest/globals';
import { toArmError } from '../../../src/azure/http/errors/errors.js';
import type { ArmResponse } from '../../../src/azure/http/response.js';
import { describeRecordings } from '../../support/recordings.js';

const GROUP = 'https://arm.invalid/subscriptions/s/resourceGroups/g';
const answer = (response: Partial<ArmResponse>) =>
  toArmError({ method: 'PUT', url: GROUP, status: 400, headers: {}, body: undefined, ...response });
const coded = (code: string, ...details: string[]) => ({
  error: { code, message: `${code}!`, details: details.map((inner) => ({ code: inner, message: `${inner}!` })) },
});

test.each([
  ['GET', 404, ['ParentResourceNotFound'], 'notFound'],
  ['DELETE', 404, ['UserError'], 'notFound'],
  ['PUT', 404, ['ResourceGroupNotFound'], 'wait'],
  ['GET', 404, ['SubscriptionNotFound'], 'wait'],
  ['GET', 404, ['InvalidResourceType'], 'wait'],
  ['PUT', 400, ['PrincipalNotFound'], 'wait'],
  ['PUT', 400, ['NetcfgSubnetRangeOutsideVnet'], 'wait'],
  ['DELETE', 400, ['InUseSubnetCannotBeDeleted'], 'wait'],
  ['PUT', 409, ['MissingSubscriptionRegistration'], 'wait'],
  ['GET', 403, ['AuthorizationFailed'], 'wait'],
  ['DELETE', 409, ['ScopeLocked'], 'wait'],
  ['PUT', 429, ['SubscriptionRequestsThrottled'], 'throttled'],
  ['PUT', 429, ['RetryableError', 'ReferencedResourceNotProvisioned'], 'retry'],
  ['PUT', 409, ['AnotherOperationInProgress'], 'retry'],
  ['PUT', 400, ['Conflict'], 'retry'],
  ['GET', 200, ['ServerIsBusy'], 'retry'],
  ['PUT', 412, ['PreconditionFailed'], 'retry'],
  ['PUT', 503, ['Anything'], 'retry'],
  ['PUT', 409, ['StorageAccountAlreadyTaken'], 'terminal'],
  ['PUT', 403, ['RequestDisallowedByPolicy'], 'terminal'],
  ['PUT', 400, ['NeverSeenBefore'], 'terminal'],
  ['PUT', 400, ['BadRequest', 'InvalidResourceReference'], 'wait'],
] as const)('%s answered %i with %j is %s', (method, status, [code, ...details], expected) => {
  expect(answer({ method, status, body: coded(code, ...details) }).class).toBe(expected);
});

test("SubscriptionNotFound means absent only for a topic's subscription, and never from the gateway", () => {
  const url = `${GROUP}/providers/Microsoft.ServiceBus/namespaces/n/topics/t/subscriptions/s`;
  const response = { method: 'GET', url, status: 404, body: coded('SubscriptionNotFound') } as const;
  expect(answer(response).class).toBe('notFound');
  expect(answer({ ...response, headers: { 'x-ms-failure-cause': 'gateway' } }).class).toBe('wait');
});

test.each([
  [400, true],
  [409, true],
  [429, true],
  [408, false],
  [500, false],
  [504, false],
])('after HTTP %i, "the write did not happen" is %s', (status, refused) => {
  expect(answer({ status }).refused).toBe(refused);
});

test('the innermost cause comes first, even from JSON inside a message, and the correlation ID last', () => {
  const inner = JSON.stringify({ error: { code: 'QuotaExceeded', message: 'No cores left.' } });
  const body = { error: { code: 'Failed', message: 'See details.', details: [{ code: 'Conflict', message: inner }] } };
  expect(answer({ body, headers: { 'x-ms-correlation-request-id': 'c1' } }).message).toBe(
    'QuotaExceeded: No cores left.; within Failed: See details. (HTTP 400, correlation ID c1)',
  );
});

test.each([
  [401, coded('InvalidAuthenticationTokenTenant'), '; check the tenant and the cloud of the credentials (HTTP 401)'],
  [401, coded('Unauthorized'), 'Unauthorized! (HTTP 401)'],
  [403, coded('LinkedAuthorizationFailed'), '; give the identity a role that allows it (HTTP 403)'],
  [403, coded('RequestDisallowedByPolicy'), 'RequestDisallowedByPolicy! (HTTP 403)'],
  [429, coded('SubscriptionRequestsThrottled'), '; if this lasts, poll less often'],
  [503, '<html><h1>Down.</h1></html>', "Down; if this lasts, check Azure's service health"],
  [400, undefined, "Azure gave no reason; see the resource's activity log in Azure (HTTP 400)"],
])('HTTP %i with %j names the next step, unless Azure does', (status, body, expected) => {
  expect(answer({ status, body }).message).toContain(expected);
});

test.each([
  ['12', 12],
  ['999999', 3600],
  ['Wed, 21 Oct 2015 07:28:00 GMT', 0],
  ['soon', undefined],
])('Retry-After: %s is %s seconds', (header, seconds) => {
  expect(answer({ status: 429, headers: { 'retry-after': header } }).requeueAfterSeconds).toBe(seconds);
});

describeRecordings<ArmResponse & { code: string | number | null }>('errors.jsonl', (lines) => {
  const errors = lines.map((line) => ({ ...line, error: toArmError({ ...line, body: line.body ?? undefined }) }));
  const messagesWhere = (isWrong: (each: (typeof errors)[number]) => boolean) =>
    errors.filter(isWrong).map(({ error }) => `${error.class}: ${error.message}`);

  test("each message has Azure's code and words, and no markup", () => {
    expect(errors).toHaveLength(147);
    expect(messagesWhere(({ code, error }) => code !== null && !error.message.includes(String(code)))).toEqual([]);
    expect(messagesWhere(({ error }) => /<\/?(html|body|style)|\[object|undefined:/i.test(error.message))).toEqual([]);
    const hasWords = (body: unknown) => typeof body === 'string' || /"message":"[^"]/i.test(JSON.stringify(body));
    expect(messagesWhere(({ body, error }) => hasWords(body) && error.message.includes('gave no reason'))).toEqual([]);
  });

  test('a read or a delete that gets 404 means absent, unless the type itself is unknown', () => {
    const missing = errors.filter(({ status, method }) => status === 404 && ['GET', 'DELETE'].includes(method));
    expect(missing.filter(({ error }) => error.class !== 'notFound').map(({ code }) => code)).toEqual([
      'ResourceTypeNotSupported',
    ]);
    expect(messagesWhere(({ status, error }) => status !== 404 && error.class === 'notFound')).toEqual([]);
  });

  test('server faults are retried and may have landed, and only a 429 that is not about a busy resource throttles', () => {
    expect(messagesWhere(({ status, error }) => status >= 500 && (error.class !== 'retry' || error.refused))).toEqual(
      [],
    );
    const tooMany = errors.filter(({ status }) => status === 429);
    expect(tooMany.map(({ error }) => error.class)).toEqual(
      tooMany.map(({ error }) => (/exclusive lock|RetryableError/.test(error.message) ? 'retry' : 'throttled')),
    );
  });
});
