import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { API_VERSION } from '../../src/provider/api.js';
import { configTypes } from '../../src/runtime/configs/config.js';
import { condition, IDENTITY, location, SERVER, STORAGE, storageBody, useSandbox } from '../conformance/rig.js';
import { eventually } from '../support/eventually.js';

const OTHER_SUBSCRIPTION = '99999999-0000-4000-8000-000000000000';
const CONFIGS = configTypes(API_VERSION);

// A namespaced config must be trusted to reach the emulator. What an untrusted one may not do is in test/runtime/tenants.test.ts.
const rig = useSandbox(['--poll=500ms', '--debug', '--trust-namespaced-configs'], {
  kinds: [],
  emulator: { subscriptions: [OTHER_SUBSCRIPTION] },
});

const deleteNamespace = (name: string) => rig.cluster.kubectl(['delete', 'namespace', name, '--wait=false']);
const signIns = (client: string) =>
  rig.azure.tokenRequests.filter(({ clientId }) => clientId === client).map(({ status }) => status);

test.concurrent('deletes in a terminating namespace without creating anything', async () => {
  const t = await rig.tenant('doomed');
  const id = t.idOf(STORAGE, 'doomed');
  await t.create('doomed', STORAGE, storageBody, { writeConnectionSecretToRef: { name: 'keys' } });
  await t.settled('doomed');
  const locked = { status: 409, body: { error: { code: 'ScopeLocked', message: 'Locked.' } } };
  const lock = rig.azure.inject({ method: 'DELETE', path: id, times: Infinity, reply: locked });

  await deleteNamespace('doomed');
  await t.failing('doomed', 'ScopeLocked');
  await eventually(async () => {
    expect(await rig.kube.list(CONFIGS.usage, { namespace: 'doomed' })).toEqual([]);
    expect([await t.secret('keys'), await t.events()]).toEqual([undefined, []]);
  });
  await expect(t.setSecret('new', {})).rejects.toThrow('being terminated');

  lock.clear();
  await eventually(async () => expect(await t.get('doomed')).toBeUndefined());
  expect(t.resources()).toEqual([]);
});

test.concurrent('with its credentials gone, an object keeps its config, says so, and can be let go', async () => {
  const t = await rig.tenant('stranded');
  const own = await t.ownConfig();
  const config = () => rig.kube.get(CONFIGS.namespaced, { namespace: 'stranded', name: 'azure' });
  for (const name of ['orphaned', 'rescued']) await t.create(name, IDENTITY, { location }, own);
  for (const name of ['orphaned', 'rescued']) await t.settled(name);
  await eventually(async () => expect(await config()).toMatchObject({ status: { users: 2 } }));

  await t.kubectl('delete', 'secret', 'azure');
  await deleteNamespace('stranded');
  const stuck = await t.failing('orphaned', `${t.idOf(IDENTITY, 'orphaned')} cannot be deleted`);
  expect(condition(stuck, 'Synced')?.message).toMatch(
    /the credentials Secret stranded\/azure does not exist.*set spec.managementPolicies to \[Observe\]/,
  );

  await t.patch('rescued', { spec: { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' } } });
  await eventually(async () => expect(await t.get('rescued')).toBeUndefined());
  await eventually(async () => expect(await config()).toMatchObject({ status: { users: 1 } }));

  const requests = () => rig.azure.requests.filter(({ path }) => path === t.idOf(IDENTITY, 'orphaned')).length;
  const before = requests();
  await t.patch('orphaned', { spec: { managementPolicies: ['Observe'] } });
  await eventually(async () => expect([await t.get('orphaned'), await config()]).toEqual([undefined, undefined]));
  expect([requests(), t.resources()]).toEqual([before, [t.idOf(IDENTITY, 'orphaned')]]);
  expect(await rig.provider.logged('Orphaned, as its policies ask')).toMatchObject({
    key: 'stranded/orphaned',
    resource: t.idOf(IDENTITY, 'orphaned'),
  });
});

/** All that someone can read who has no right to Secrets. */
async function visibleIn(t: Awaited<ReturnType<typeof rig.tenant>>) {
  const { metrics } = (await rig.provider.logged('Started')) as { metrics: string };
  const objects = await t.kubectl('get', 'managed,providerconfig,events', '--output=json');
  return [objects, rig.provider.log(), await (await fetch(`${metrics}/metrics`)).text()].join();
}

const shownOf = (secrets: string[], visible: string) =>
  secrets.flatMap((secret) => [secret, btoa(secret).replace(/=+$/, '')]).filter((form) => visible.includes(form));

test.concurrent('no password or client secret shows, though Azure echoes the request', async () => {
  const t = await rig.tenant('echoes');
  const id = t.idOf(SERVER, 'echoes');
  const [clientSecret, first, second] = ['client-Marker/0', 'first-Marker/1', 'second-Marker/2'];
  const own = await t.ownConfig(clientSecret);
  await t.setSecret('admin', { password: first });
  const error = { code: 'Conflict', message: `cannot use ${first} (${btoa(first)}) yet` };
  rig.azure.inject({ method: 'PUT', path: id, reply: { status: 409, body: { error } } });
  await t.create(
    'echoes',
    SERVER,
    { location, properties: { administratorLogin: 'shop' } },
    {
      ...own,
      valuesFrom: [{ path: 'properties.administratorLoginPassword', secretKeyRef: { name: 'admin', key: 'password' } }],
      writeConnectionSecretToRef: { name: 'server' },
    },
  );
  await t.settled('echoes');
  expect(await t.secret('server')).toMatchObject({ password: first });

  rig.azure.inject({ method: 'PATCH', path: id, echo: true });
  await t.setSecret('admin', { password: second });
  await eventually(async () => expect(await t.secret('server')).toMatchObject({ password: second }));
  await t.polls();
  expect(rig.azure.stored(id)?.properties.administratorLoginPassword).toBe(second);
  expect(t.writes().map(({ status }) => status)).toEqual([409, 202, 400, 202]);

  const visible = await visibleIn(t);
  expect(visible).toContain('cannot use <secret>');
  expect(visible).toMatch(/request content was invalid: [^\n]*<secret>/);
  expect(shownOf([clientSecret, first, second], visible)).toEqual([]);
});

test.concurrent('malformed credentials are refused without being quoted', async () => {
  const t = await rig.tenant('malformed');
  const own = await t.ownConfig();
  await t.setSecret('azure', { credentials: '{"clientSecret": "malformed-Marker" "clientId": "a"}' });
  await t.create('app', IDENTITY, { location }, own);
  await t.failing('app', 'the credentials are not a JSON object');
  await eventually(async () => expect(await t.events()).not.toEqual([]));
  expect(shownOf(['malformed-Marker'], await visibleIn(t))).toEqual([]);
});

test.concurrent('keys reach the connection Secret alone, also where a GET shows one', async () => {
  const t = await rig.tenant('keys');
  await t.create('keys', STORAGE, storageBody, { writeConnectionSecretToRef: { name: 'account' } });
  await t.settled('keys');
  rig.azure.change(t.idOf(STORAGE, 'keys'), ({ properties }) => {
    Object.assign(properties, { primaryKey: 'shown-Marker', note: 'seen' });
  });
  await eventually(async () => expect((await t.get('keys'))?.status?.atProvider).toHaveProperty('properties.note'));

  const { password: key = '' } = (await t.secret('account'))!;
  expect(key).not.toBe('');
  expect(shownOf([key, 'shown-Marker'], await visibleIn(t))).toEqual([]);
});

test.concurrent('what is stored of a secret cannot be checked against a guess', async () => {
  const t = await rig.tenant('guesses');
  const fingerprints = async (name: string) => {
    await t.setSecret(name, { value: 'the-right-guess' });
    await t.create(
      name,
      IDENTITY,
      { location },
      { valuesFrom: [{ path: 'tags.a', secretKeyRef: { name, key: 'value' } }] },
    );
    const state = (await t.settled(name)).metadata.annotations!['armature.crossplane.io/state']!;
    return Object.values(JSON.parse(state).client.applied.secrets);
  };
  const [victim, guesser] = await Promise.all([fingerprints('victim'), fingerprints('guesser')]);
  expect(victim).toHaveLength(1);
  expect(guesser).not.toEqual(victim);
});

test.concurrent('a rotated client secret takes effect with no restart', async () => {
  const t = await rig.tenant('rotation');
  await t.create('app', IDENTITY, { location }, await t.ownConfig('old'));
  await t.settled('app');
  await t.polls();
  expect(signIns('rotation')).toEqual([200]);

  await t.ownConfig('new');
  await eventually(() => expect(signIns('rotation')).toEqual([200, 200]));
  await t.polls();
  await t.settled('app');
});

test.concurrent("configs of one name keep their identities, and naming the other's gains nothing", async () => {
  const [ash, elm] = [await rig.tenant('ash'), await rig.tenant('elm')];
  for (const t of [ash, elm]) await t.create('app', IDENTITY, { location }, await t.ownConfig());
  for (const t of [ash, elm]) await t.settled('app');
  await elm.polls();
  expect([signIns('ash'), signIns('elm')]).toEqual([[200], [200]]);

  await ash.setSecret('private', { credentials: (await ash.secret('azure'))!.credentials });
  await rig.cluster.apply(rig.config({ namespace: 'elm', name: 'azure' }, { namespace: 'ash', name: 'private' }));
  await elm.failing('app', 'Secret elm/private does not exist; create it there');

  await elm.ownConfig(undefined, { clientID: 'ash' });
  await elm.failing('app', 'cannot sign in to Azure');
  const callers = (t: typeof ash) => [...new Set([...t.requests('GET'), ...t.writes()].map((each) => each.clientId))];
  expect([callers(ash), callers(elm)]).toEqual([['ash'], ['elm']]);
  expect(signIns('ash').filter((status) => status === 200)).toHaveLength(1);
});

test.concurrent('one identity serves several subscriptions, with one token', async () => {
  const t = await rig.tenant('roaming');
  const own = await t.ownConfig();
  const parentId = `/subscriptions/${OTHER_SUBSCRIPTION}/resourceGroups/far`;
  rig.azure.put(parentId, { location });
  await t.create('near', IDENTITY, { location }, own);
  await t.create('far', IDENTITY, { location }, { ...own, forProvider: { resourceGroupName: undefined, parentId } });
  await t.settled('near');
  expect((await t.settled('far')).status?.atProvider?.id).toContain(parentId);
  expect(signIns('roaming')).toEqual([200]);
});

// Alone, since it makes everyone sign in again.
test('an expired token is replaced, from a federated token file that has rotated', async () => {
  const t = await rig.tenant('federated');
  const oidcTokenFilePath = join(rig.folder, 'federated-token');
  const rotate = (federatedToken: string) => {
    writeFileSync(oidcTokenFilePath, federatedToken);
    rig.azure.addPrincipal({ clientId: 'pod', federatedToken });
  };
  rotate('first');
  const { tenantId: tenantID, subscriptionId: subscriptionID } = rig.azure.credentials;
  const spec = {
    credentials: { source: 'OIDCTokenFile' },
    oidcTokenFilePath,
    tenantID,
    subscriptionID,
    clientID: 'pod',
  };
  await rig.cluster.apply(rig.config({ name: 'pod' }, { name: 'unused' }, spec));
  await t.create('app', IDENTITY, { location }, { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'pod' } });
  await t.settled('app');

  rotate('second');
  rig.azure.expireTokens();
  await eventually(() => expect(signIns('pod')).toEqual([200, 200]));
  await t.polls();
  await t.settled('app');
});
