/** What docs/security.md promises, tried through each input that someone who edits one namespace controls. */
import { describe, expect, test } from '@jest/globals';
import type { ManagedResource } from '../../src/runtime/resource.js';
import { condition, IDENTITY, location, named, useSandbox } from '../conformance/rig.js';
import { serveTls } from '../kube/support/server.js';
import { eventually } from '../support/eventually.js';

const STATE = 'armature.crossplane.io/state';
const SHARED_WITH = 'armature.crossplane.io/shared-with';
const ADMIN_SECRET = { namespace: 'crossplane-system', name: 'azure' };

const rig = useSandbox();
const body = { location };

const stateOf = ({ metadata }: ManagedResource) => JSON.parse(metadata.annotations![STATE]!);
const withState = (object: ManagedResource, change: object) => {
  const state = stateOf(object);
  return { annotations: { [STATE]: JSON.stringify({ ...state, revision: state.revision + 100, ...change }) } };
};
const using = (name: string, kind = 'ClusterProviderConfig') => ({ providerConfigRef: { kind, name } });

describe('configs', () => {
  // None has a subscription or credentials, so that even with its guard broken it could not sign in anywhere.
  test.concurrent.each([
    { source: 'Environment', env: { name: 'HOME' } },
    { source: 'Filesystem', fs: { path: 'no-such-file' } },
    { source: 'OIDCTokenFile' },
    { source: 'Upbound' },
    { source: 'SystemAssignedManagedIdentity' },
    { source: 'UserAssignedManagedIdentity' },
  ])("a namespaced config cannot borrow the pod's $source", async (credentials) => {
    const namespace = credentials.source.toLowerCase();
    const t = await rig.tenant(namespace);
    await rig.cluster.apply(
      rig.config({ namespace, name: 'own' }, ADMIN_SECRET, { credentials, endpoints: undefined }),
    );
    await t.create('app', IDENTITY, body, using('own', 'ProviderConfig'));
    await t.failing('app', `the credentials source ${credentials.source} is for a ClusterProviderConfig only`);
    expect(t.requests('GET')).toEqual([]);
  });

  test.concurrent('a namespaced config cannot say where requests go', async () => {
    const t = await rig.tenant('steering');
    await t.create('app', IDENTITY, body, await t.ownConfig());
    await t.failing('app', 'spec.endpoints is for a ClusterProviderConfig only');
    expect(rig.azure.tokenRequests.filter(({ clientId }) => clientId === 'steering')).toEqual([]);
  });

  test.concurrent('a cluster config that lists namespaces serves no other, not even to delete', async () => {
    const t = await rig.tenant('guest');
    const share = (namespaces: string) =>
      rig.cluster.apply(rig.config({ name: 'listed', annotations: { [SHARED_WITH]: namespaces } }, ADMIN_SECRET));
    await share('guests, other');
    await t.create('app', IDENTITY, body, using('listed'));
    await t.failing('app', 'ClusterProviderConfig listed does not serve this namespace');
    expect(t.requests('GET')).toEqual([]);

    await share('other, guest');
    await t.settled('app');
    await share('');
    await t.failing('app', 'does not serve this namespace');
    await t.kubectl('delete', 'armresource', 'app', '--wait=false');
    await t.failing('app', 'cannot be deleted');
    expect(t.resources()).toHaveLength(1);
  });
});

describe('references', () => {
  test.concurrent.each([
    ['input', (name: string) => ({ valuesFrom: [{ path: 'tags.a', secretKeyRef: { name, key: 'credentials' } }] })],
    ['map', (name: string) => ({ valuesFrom: [{ path: 'tags.a', configMapKeyRef: { name, key: 'credentials' } }] })],
    ['connection', (name: string) => ({ writeConnectionSecretToRef: { name } })],
  ])('a name given for the %s cannot lead out of the namespace', async (role, spec) => {
    const t = await rig.tenant(role);
    await t.create('app', IDENTITY, body, spec('../../crossplane-system/secrets/azure'));
    await t.failing('app', 'is not a valid Kubernetes name');
    expect(t.writes()).toEqual([]);
  });

  test.concurrent("neither a reference nor a forged selection reaches a Secret or another's object", async () => {
    const [t, other] = [await rig.tenant('curious'), await rig.tenant('private')];
    await other.create('app', IDENTITY, body, { metadata: { labels: { a: 'b' } } });
    await other.create('open', IDENTITY, body, {
      metadata: { labels: { a: 'b' }, annotations: { [SHARED_WITH]: 'curious' } },
    });
    const taking = (source: object) => ({ valuesFrom: [{ path: 'tags.a', ...source }] });
    await t.create(
      'secret',
      IDENTITY,
      body,
      taking({ resourceRef: { ...ADMIN_SECRET, apiVersion: 'v1', kind: 'Secret' } }),
    );
    await t.create('named', IDENTITY, body, taking({ resourceRef: { namespace: 'private', name: 'app' } }));
    await t.create(
      'chosen',
      IDENTITY,
      body,
      taking({ resourceSelector: { namespace: 'private', matchLabels: { a: 'b' } } }),
    );
    await other.settled('app');
    await t.failing('secret', 'is not a kind of this provider');
    await t.failing('named', `private/app does not exist, or its annotation ${SHARED_WITH} does not list curious`);

    const chosen = await t.settled('chosen');
    const selections = { 'tags.a': { ...stateOf(chosen).selections['tags.a'], names: ['app'] } };
    await t.patch('chosen', { metadata: withState(chosen, { selections }) });
    await t.failing('chosen', 'private/app does not exist, or');
    expect(rig.azure.get(t.idOf(IDENTITY, 'chosen'))?.tags?.a).toBe(other.idOf(IDENTITY, 'open'));
  });
});

describe('a forged operation URL', () => {
  async function forge(namespace: string, urlFor: (t: Awaited<ReturnType<typeof rig.tenant>>) => string) {
    const t = await rig.tenant(namespace);
    await t.create('app', IDENTITY, body);
    const app = await t.settled('app');
    const { v, ...known } = stateOf(app).client;
    const operation = { via: 'location', url: urlFor(t) };
    const client = { v, phase: 'accepted', write: { verb: 'update' }, since: Date.now(), known, operation };
    await t.patch('app', { metadata: withState(app, { client }) });
    await eventually(async () => expect(stateOf((await t.get('app'))!).client.phase).toBe('settled'));
    return t;
  }

  test('is not followed to another origin', async () => {
    const elsewhere = await serveTls((_, response) => response.end());
    await forge('elsewhere', () => `${elsewhere.url}/operations/1`);
    expect(elsewhere.accepted()).toBe(0);
  });

  test('on the ARM origin is only read, and what it returns is not shown', async () => {
    const t = await forge('peek', ({ idOf }) => {
      rig.azure.put(idOf(IDENTITY, 'other'), { location, tags: { a: 'peeked-Marker' } });
      return `${rig.azure.url}${idOf(IDENTITY, 'other')}?api-version=2023-01-31`;
    });
    expect(rig.azure.requests.filter(({ path }) => path === t.idOf(IDENTITY, 'other'))).toMatchObject([
      { method: 'GET' },
    ]);
    expect(await t.kubectl('get', 'managed,events', '--output=json')).not.toContain('peeked-Marker');
  });
});

describe('ownership', () => {
  /** An owner, and in another namespace an older object, which names the owner's resource. */
  async function rivals(name: string) {
    const [forger, victim] = [await rig.tenant(`a-${name}`), await rig.tenant(`z-${name}`)];
    const id = victim.idOf(IDENTITY, 'app');
    await forger.create(
      'app',
      IDENTITY,
      { location, tags: { by: 'forger' } },
      { managementPolicies: [], forProvider: { resourceGroupName: undefined }, metadata: named(id) },
    );
    await victim.create('app', IDENTITY, body);
    const owner = await victim.settled('app');
    const object = `ArmResource.arm.m.crossplane.io a-${name}/app`;
    const forge = (change: object = {}) =>
      forger.patch('app', {
        metadata: { ...withState(owner, { object, ...change }), finalizers: owner.metadata.finalizers },
        spec: { managementPolicies: ['*'] },
      });
    const writes = () => [victim.requests('PUT').length, victim.requests('DELETE').length];
    return { forger, victim, id, owner, forge, writes };
  }

  test.concurrent.each<[string, (id: string) => object]>([
    ['copied', () => ({})],
    ['unsealed', () => ({ seal: undefined })],
    ['postdated', () => ({ seal: { at: Date.now() + 60_000, mac: 'guess' } })],
    ['respelled', (id) => ({ owns: `${id.toUpperCase()}/` })],
  ])('a forged claim, %s, neither displaces the owner nor deletes its resource', async (name, change) => {
    const { forger, victim, id, forge, writes } = await rivals(name);
    await forge(change(id));
    await forger.failing('app', `already managed by ArmResource z-${name}/app`);
    await victim.polls();
    await victim.settled('app');
    await forger.remove('app');
    expect(writes()).toEqual([1, 0]);
  });

  test.concurrent('a seal from an earlier time of ownership cannot be played back', async () => {
    const [former, heir] = [await rig.tenant('former'), await rig.tenant('heir')];
    await former.create('app', IDENTITY, body);
    const { annotations } = (await former.settled('app')).metadata;
    await former.patch('app', { spec: { managementPolicies: ['Observe'] } });
    await former.remove('app');
    await former.create('app', IDENTITY, body, { managementPolicies: [] });
    const adopting = { metadata: named(former.idOf(IDENTITY, 'app')), forProvider: { resourceGroupName: undefined } };
    await heir.create('app', IDENTITY, body, adopting);
    await heir.settled('app');

    await former.patch('app', { metadata: { annotations }, spec: { managementPolicies: ['*'] } });
    await former.failing('app', 'already managed by ArmResource heir/app');
    await former.remove('app');
    expect(former.resources()).toHaveLength(1);
  });

  test.concurrent('an owner is not named to a tenant who shares nothing with it', async () => {
    const { forger, forge } = await rivals('anonymous');
    await rig.cluster.apply(rig.config({ name: 'separate' }, ADMIN_SECRET));
    await forger.patch('app', { spec: using('separate') });
    await forge();
    const refused = await forger.failing('app', 'already managed by an object in another namespace');
    expect(condition(refused, 'Synced')?.message).not.toContain('z-anonymous/app');
  });

  test('outlives the key, is sealed anew, and then holds against a forgery across a restart', async () => {
    const { forger, victim, owner, forge, writes } = await rivals('restored');
    await rig.provider.stop();
    await rig.cluster.kubectl(['delete', 'secret', '--namespace=crossplane-system', 'provider-armature-ownership-key']);
    await victim.patch('app', { metadata: { finalizers: [] } });
    await victim.remove('app');
    await victim.create('app', IDENTITY, body, { metadata: withState(owner, {}) });
    const second = rig.startProvider();
    expect(stateOf(await victim.settled('app')).seal).not.toEqual(stateOf(owner).seal);

    await second.stop();
    await forge();
    rig.startProvider();
    await forger.failing('app', 'already managed by ArmResource z-restored/app');
    await victim.polls();
    await victim.settled('app');
    expect(writes()).toEqual([1, 0]);
  });

  test('state from before there were seals still opens, and gets one', async () => {
    const t = await rig.tenant('unsealed');
    await t.create('app', IDENTITY, body);
    await t.patch('app', { metadata: withState(await t.settled('app'), { seal: undefined }) });
    await eventually(async () => expect(stateOf((await t.get('app'))!).seal).toMatchObject({ at: 0 }));
    await t.remove('app');
    expect([t.writes().length, t.resources()]).toEqual([1, []]);
  });
});
