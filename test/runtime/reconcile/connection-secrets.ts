import { describe, expect, test } from '@jest/globals';
import type { DataObject } from '../../../src/runtime/secrets.js';
import { cluster, createSecret } from '../support/cluster.js';
import { SECRET, uniqueName } from '../support/kinds.js';
import { absent, BACKOFF, drifted, failing, Subject, unavailable } from '../support/subject.js';

const TYPE = 'connection.crossplane.io/v1alpha1';
const CANNOT = 'cannot create or update connection secret';
const ANOTHER = 'choose another name in spec.writeConnectionSecretToRef';
const reveal = (connectionDetails: Record<string, string | Uint8Array>) => async () => ({
  upToDate: true,
  connectionDetails,
});

async function writingTo(name = uniqueName('connection'), spec = {}) {
  const queue = await Subject.create({ spec: { writeConnectionSecretToRef: { name }, ...spec } });
  const secret = () => cluster.user.get<DataObject>(SECRET, { namespace: 'default', name });
  const data = async () =>
    Object.fromEntries(Object.entries((await secret())?.data ?? {}).map(([key, value]) => [key, atob(value)]));
  return { queue, secret, data };
}

describe('connection Secrets', () => {
  test('one exists before the create, has the connection type, and is controlled by the object', async () => {
    const { queue, secret, data } = await writingTo();
    let during;
    const create = async () => {
      during = await secret();
      return { connectionDetails: { password: 'once' } };
    };
    const { stored, inputs } = await queue.reconcile({ observe: absent, create });
    const owner = {
      kind: 'Queue',
      name: queue.name,
      uid: stored?.metadata.uid,
      controller: true,
      blockOwnerDeletion: true,
    };
    expect(during).toMatchObject({ type: TYPE, metadata: { ownerReferences: [owner] } });
    expect(inputs[0]?.wantsConnectionDetails).toBe(true);
    expect(await data()).toEqual({ password: 'once' });
  });

  test('keys are added and overwritten, and never removed or blanked', async () => {
    const { queue, data } = await writingTo();
    await queue.reconcile({ observe: reveal({ a: '1', b: '2', c: '3' }) });
    await queue.reconcile({ observe: reveal({ b: '', c: '4', d: new Uint8Array([255]) }) });
    await queue.reconcile({ observe: drifted, update: reveal({ e: '5' }) });
    expect(await data()).toEqual({ a: '1', b: '2', c: '4', d: 'ÿ', e: '5' });
  });

  test('what a create reveals outlasts a hiccup', async () => {
    const { queue, data } = await writingTo();
    let failures = 3;
    const before = (call: string) => call === 'patch Secret' && failures-- > 0 && unavailable();
    await queue.reconcile({ observe: absent, create: reveal({ password: 'once' }), before });
    expect(await data()).toEqual({ password: 'once' });
  });

  test('an uncontrolled one of the connection type is adopted', async () => {
    await createSecret({ name: 'restored' }, { old: 'kept' }, { type: TYPE });
    const { queue, secret, data } = await writingTo('restored');
    await queue.reconcile();
    expect((await secret())?.metadata.ownerReferences).toMatchObject([{ name: queue.name, controller: true }]);
    expect(await data()).toEqual({ old: 'kept' });
  });

  test("a user's own Secret is refused, before anything is created", async () => {
    await createSecret({ name: 'precious' }, { password: 'mine' });
    const { queue, data } = await writingTo('precious');
    expect(await queue.reconcile({ observe: absent })).toMatchObject({
      calls: ['observe'],
      conditions: {
        Synced: `False ReconcileError: ${CANNOT}: refusing to modify uncontrolled secret of type "Opaque"; ${ANOTHER}, or delete Secret default/precious if nothing needs it`,
      },
    });
    expect(await data()).toEqual({ password: 'mine' });
  });

  test("another object's Secret is refused", async () => {
    const { queue: first } = await writingTo('taken');
    await first.reconcile({ observe: reveal({ a: 'first' }) });
    const { queue, data } = await writingTo('taken');
    const { conditions, stored } = await queue.reconcile({ observe: reveal({ a: 'second' }) });
    expect(conditions.Synced).toBe(
      `False ReconcileError: ${CANNOT}: existing secret is not controlled by UID "${stored?.metadata.uid}", but by Queue ${first.name}; ${ANOTHER}`,
    );
    expect(await data()).toEqual({ a: 'first' });
  });

  test('of two objects that adopt one at once, the later is refused', async () => {
    await createSecret({ name: 'contested' }, {}, { type: TYPE });
    const [{ queue: first }, { queue, data }] = [await writingTo('contested'), await writingTo('contested')];
    const before = (call: string) => call === 'patch Secret' && first.reconcile({ observe: reveal({ a: 'first' }) });
    const { conditions } = await queue.reconcile({ observe: reveal({ a: 'second' }), before });
    expect(conditions.Synced).toContain(`but by Queue ${first.name}`);
    expect(await data()).toEqual({ a: 'first' });
  });

  const details = reveal({ key: 'value' });
  test.each([
    ['an observation', { observe: details }, {}, undefined],
    ['an observation under Observe alone', { observe: details }, { managementPolicies: ['Observe'] }, undefined],
    [
      'an unready observation',
      { observe: async () => ({ ...(await details()), ready: false }) },
      {},
      'False Unavailable',
    ],
    ['a create', { observe: absent, create: details }, {}, 'False Creating'],
    ['an update', { observe: drifted, update: details }, {}, 'False Updating'],
  ])('a failure to publish after %s backs off', async (_, script, spec, Ready) => {
    const name = uniqueName('connection');
    await createSecret({ name }, {}, { type: TYPE });
    const { queue } = await writingTo(name, spec);
    const reconcile = await queue.reconcile({ ...script, before: failing('patch Secret', btoa('value')) });
    expect(reconcile).toMatchObject({
      requeue: BACKOFF,
      events: [`Warning CannotPublishConnectionDetails: ${CANNOT}: etcd is away`],
    });
    expect(reconcile.conditions).toEqual({ Ready, Synced: `False ReconcileError: ${CANNOT}: etcd is away` });
  });
});
