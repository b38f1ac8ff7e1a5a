import { describe, expect, test } from '@jest/globals';
import type { DataObject } from '../../../src/runtime/secrets.js';
import { cluster, createSecret } from '../support/cluster.js';
import { SECRET, uniqueName } from '../support/kinds.js';
import { absent, Subject, upToDate } from '../support/subject.js';

const kind = { secrets: [{ path: 'password' }], gracePeriodMs: 0 };

async function setUp(spec: object = {}) {
  const address = { namespace: 'default', name: uniqueName('admin') };
  const key = { name: address.name, key: 'password' };
  const valuesFrom = [{ path: 'url', template: 'db://${password}', values: { password: { secretKeyRef: key } } }];
  const forProvider = { passwordSecretRef: { ...key, generate: true } };
  const subject = await Subject.create({ spec: { forProvider, valuesFrom, ...spec } });
  return { subject, address, read: () => cluster.user.get<DataObject>(SECRET, address) };
}

describe('a generated secret', () => {
  test('is stored, with no owner, before the create that uses it', async () => {
    const { subject, read } = await setUp();
    expect(await subject.reconcile({ kind, observe: absent })).toMatchObject({
      calls: ['observe'],
      requeue: { ms: 0 },
    });
    const secret = await read();
    const password = atob(secret!.data!.password!);
    expect(password).toMatch(/^(?=.*[A-Z])(?=.*[a-z])(?=.*\d)[A-Za-z\d]{32}$/);
    expect(secret?.metadata.ownerReferences).toBeUndefined();

    const { inputs, calls } = await subject.reconcile({ kind, observe: absent });
    expect(calls).toEqual(['observe', 'create']);
    expect(inputs[1]?.spec.forProvider).toEqual({ password, url: `db://${password}` });
  });

  test('is read once in a reconcile, however many fields draw on it', async () => {
    const { subject } = await setUp();
    await subject.reconcile({ kind, observe: absent });
    const requests: string[] = [];
    await subject.reconcile({ kind, before: (call) => requests.push(call) });
    expect(requests.filter((call) => call === 'get Secret')).toHaveLength(1);
  });

  test('joins a Secret that has other keys', async () => {
    const { subject, address, read } = await setUp();
    await cluster.user.create(SECRET, {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: address,
      data: { user: btoa('me') },
    });
    await subject.reconcile({ kind, observe: absent });
    expect((await read())?.data).toEqual({ user: btoa('me'), password: expect.any(String) });
  });

  test.each([
    ['that is found to exist', upToDate],
    ['whose operation is running', async () => ({ inProgress: true }) as const],
  ])('is never made for a resource %s', async (_case, observe) => {
    const { subject, read } = await setUp();
    const { stored, calls } = await subject.reconcile({ kind, observe });
    expect(stored?.status?.conditions?.[0]?.message).toContain('restore the Secret');
    expect({ calls, secret: await read() }).toEqual({ calls: ['observe'], secret: undefined });
  });

  test('is not made again after a create, even if the resource reads as absent', async () => {
    const { subject, address, read } = await setUp();
    await subject.reconcile({ kind, observe: absent });
    await subject.reconcile({ kind, observe: absent });
    await cluster.user.delete(SECRET, address);
    expect((await subject.reconcile({ kind, observe: absent })).calls).toEqual([]);
    expect(await read()).toBeUndefined();
  });

  test('is not made where the policies allow no create', async () => {
    const { subject, read } = await setUp({ managementPolicies: ['Observe'] });
    await subject.reconcile({ kind, observe: absent });
    expect(await read()).toBeUndefined();
  });

  test('gives way to a value that someone stores meanwhile', async () => {
    const { subject, address, read } = await setUp();
    const observe = () => createSecret(address, { password: 'theirs' }).then(absent);
    await subject.reconcile({ kind, observe });
    expect((await read())?.data).toEqual({ password: btoa('theirs') });
  });
});
