import { describe, expect, test } from '@jest/globals';
import { compose } from '../../src/compose/engine/compose.js';
import { builtIn } from '../../src/compose/index.js';
import { modulesOf } from '../../src/compose/registry.js';
import { appOf, azureNameOf, byKey, composed, EVERYTHING, GROUP, problemsIn } from './support.js';

const ACCOUNT = `${GROUP}/providers/Microsoft.Storage/storageAccounts/theirs`;
const SERVER = `${GROUP}/providers/Microsoft.DBforPostgreSQL/flexibleServers/theirs`;
const HOST = 'type: host.containerapp';

const keysWhere = (resources, keep) => resources.filter(keep).map(({ key }) => key);
const usesIn = (entries) => compose(appOf(entries), modulesOf()).uses;
const changed = (before, after) =>
  Object.keys({ ...before, ...after })
    .filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]))
    .sort();

describe('the result', () => {
  test('is the same from a file as from a composite resource, whose keys come in any order', () => {
    const reversed = (value) =>
      value?.constructor === Object
        ? Object.fromEntries(
            Object.entries(value)
              .reverse()
              .map(([key, inner]) => [key, reversed(inner)]),
          )
        : value;
    const entries = { ...EVERYTHING, worker: { ...EVERYTHING.worker, env: { B: '1', A: '2' } } };
    const file = appOf(entries, { tags: { b: '1', a: '2' }, adopt: null }, { namespace: 'team' });
    const stored = reversed({
      ...file,
      metadata: { ...file.metadata, uid: 'u', generation: 3, labels: { 'crossplane.io/composite': 'shop' } },
      spec: {
        ...file.spec,
        adopt: undefined,
        addressSpace: '10.0.0.0/16',
        crossplane: { resourceRefs: [{ name: 'x' }] },
      },
      status: { conditions: [] },
    });
    const before = JSON.stringify(file);
    expect(JSON.stringify(composed(stored))).toBe(JSON.stringify(composed(file)));
    expect(JSON.stringify(file)).toBe(before);
  });

  test('has Azure names that follow the seed, or else the namespace', () => {
    const name = (spec, metadata = {}) =>
      azureNameOf(byKey(composed(appOf('a: {type: storage}', spec, metadata)))['a.storage.account']);
    expect(name({}, { namespace: 'default' })).toBe(name({}));
    expect(name({}, { namespace: 'prod' })).not.toBe(name({}));
    expect(name({ nameSeed: 'x' }, { namespace: 'prod' })).toBe(name({ nameSeed: 'x' }));
    expect(name({ nameSeed: 'x' })).not.toBe(name({ nameSeed: 'y' }));
  });

  test('changes only in the host when an entry is added to it', () => {
    const before = byKey(composed(appOf(`{api: {${HOST}, uses: [db]}, db: {type: db.postgres}}`)));
    const after = byKey(
      composed(appOf(`{api: {${HOST}, uses: [db, files]}, db: {type: db.postgres}, files: {type: storage}}`)),
    );
    expect(changed(before, after).filter((key) => before[key])).toEqual(['api.host-containerapp.app']);
  });

  test('has new objects, and a new revision of the host, after a swap between types that share a kind', () => {
    const [before, after] = ['db.cosmos', 'db.mongo'].map((type) =>
      composed(appOf(`{api: {${HOST}, uses: [db]}, db: {type: ${type}}}`)),
    );
    const own = (resources) =>
      resources.filter(({ entry }) => entry === 'db').map(({ object }) => object.metadata.name);
    expect(own(after).filter((name) => own(before).includes(name))).toEqual([]);

    const secretOf = (type) =>
      byKey(composed(appOf(`{api: {${HOST}, uses: [db]}, db: {type: ${type}}}`)))[
        'api.host-containerapp.app'
      ].spec.forProvider.properties.template.containers[0].env.find(({ name }) => name === 'DB_URL').secretRef;
    expect(secretOf('db.mysql')).not.toBe(secretOf('db.postgres'));
  });

  test('carries the settings of the App', () => {
    const providerConfigRef = { kind: 'ProviderConfig', name: 'team' };
    const spec = {
      providerConfigRef,
      resourceGroup: 'Shop_Prod',
      tags: { a: '${b}' },
      addressSpace: '192.168.128.0/20',
    };
    const all = byKey(composed(appOf('db: {type: db.mysql}', spec, { namespace: 'team' })));
    for (const object of Object.values(all))
      expect(object).toMatchObject({ metadata: { namespace: 'team' }, spec: { providerConfigRef } });
    expect(azureNameOf(all.group)).toBe('Shop_Prod');
    expect(all['db.db-mysql.server'].spec.forProvider.tags).toEqual(spec.tags);
    expect(all['subnet-mysql'].spec.forProvider.properties.addressPrefix).toBe('192.168.131.0/24');
  });
});

describe('data', () => {
  const deletable = ({ object }) => object.spec.managementPolicies?.includes('Delete') ?? true;

  test('is kept, with all that it needs', () => {
    const resources = composed(appOf(`{api: {${HOST}, uses: [db]}, db: {type: db.postgres}}`));
    expect(keysWhere(resources, (each) => !deletable(each))).toEqual([
      'db.db-postgres.database-app',
      'db.db-postgres.server',
      'dns-postgres',
      'dns-postgres-link',
      'group',
      'network',
      'subnet-postgres',
    ]);
    expect(keysWhere(resources, ({ holdsData }) => holdsData)).toEqual([
      'db.db-postgres.database-app',
      'db.db-postgres.server',
    ]);
  });

  test('is given up only by its own entry', () => {
    const resources = composed(appOf('{a: {type: storage, deleteData: true}, b: {type: storage}}'));
    expect(keysWhere(resources, (each) => !deletable(each))).toEqual(['b.storage.account', 'b.storage.blobs', 'group']);
    expect(keysWhere(resources, ({ object }) => object.spec.arm?.deleteContents)).toEqual([
      'a.storage.account',
      'a.storage.blobs',
    ]);
  });

  test("is adopted by its entry or by the App, and not by a host's role on it", () => {
    const adopted = (entries, spec = {}) =>
      keysWhere(composed(appOf(entries, spec)), ({ object }) => object.spec.arm?.adopt);
    expect(adopted('{a: {type: storage, adopt: true}, b: {type: storage}}')).toEqual([
      'a.storage.account',
      'a.storage.blobs',
      'group',
    ]);
    expect(adopted(`{api: {${HOST}, uses: [a], adopt: true}, a: {type: storage}}`)).not.toContain('a.storage.account');
    expect(adopted('b: {type: storage}', { adopt: true, resourceGroup: GROUP })).toEqual([
      'b.storage.account',
      'b.storage.blobs',
    ]);
  });

  test('is adopted with every shared resource that its entry asks for, though none of its own refers to it', () => {
    const resources = composed(appOf(`{api: {${HOST}, adopt: true}, cache: {type: db.redis, adopt: true}}`));
    expect(keysWhere(resources, ({ object }) => !object.spec.arm?.adopt)).toEqual([]);
  });
});

describe('uses', () => {
  test('grants a role to that host alone, at the level that it asks for', () => {
    const resources = composed(
      appOf(
        `{a: {${HOST}, uses: [files]}, b: {${HOST}, uses: [files], access: {files: read}}, c: {${HOST}}, files: {type: storage}}`,
      ),
    );
    const grants = resources
      .filter(({ object }) => object.kind === 'RoleAssignment')
      .map(({ entry, object: { spec } }) => [
        entry,
        spec.valuesFrom[0].resourceRef.name,
        spec.forProvider.properties.roleDefinitionName,
        spec.forProvider.parentIdRef.name,
      ]);
    expect(grants).toEqual([
      ['a', 'shop.a.host-containerapp.identity', 'Storage Blob Data Contributor', 'shop.files.storage.account'],
      ['b', 'shop.b.host-containerapp.identity', 'Storage Blob Data Reader', 'shop.files.storage.account'],
    ]);
    expect(JSON.stringify(resources.filter(({ entry }) => entry === 'c'))).not.toMatch(/files/i);
  });

  test('gives the plain names to the first of a type, and names with the entry in them to each', () => {
    expect(
      usesIn(`{api: {${HOST}, uses: [z-1, a]}, a: {type: ai.search}, z-1: {type: ai.search}}`).map(
        ({ variables }) => variables,
      ),
    ).toEqual([
      ['AZURE_AI_SEARCH_ENDPOINT', 'AZURE_AI_SEARCH_Z_1_ENDPOINT', 'Z_1_URL'],
      ['AZURE_AI_SEARCH_A_ENDPOINT', 'A_URL'],
    ]);
  });

  test('takes names that an object has of its own', () => {
    expect(usesIn(`{api: {${HOST}, uses: [constructor], access: {}}, constructor: {type: storage}}`)).toMatchObject([
      { roles: ['Storage Blob Data Contributor'] },
    ]);
  });

  test('keeps what comes from a Secret out of the plain variables', () => {
    const app = byKey(composed(appOf(`api: {${HOST}, env: {PORT: "1"}, secretEnv: {TOKEN: {name: s, key: k}}}`)))[
      'api.host-containerapp.app'
    ];
    const { env } = app.spec.forProvider.properties.template.containers[0];
    expect(env).toEqual([
      { name: 'AZURE_CLIENT_ID' },
      { name: 'PORT', value: '1' },
      { name: 'TOKEN', secretRef: expect.any(String) },
    ]);
    expect(app.spec.valuesFrom).toContainEqual({
      path: `properties.configuration.secrets[name=${env[2].secretRef}].value`,
      secretKeyRef: { name: 's', key: 'k' },
    });
  });
});

describe('existing', () => {
  const entries = (id) =>
    `{api: {${HOST}, uses: [a, b]}, a: {type: storage, existing: ${id}}, b: {type: storage, existing: ${id}}}`;

  test('only observes, and a host gets its role once', () => {
    const resources = composed(appOf(entries(ACCOUNT)));
    const [observer, ...more] = resources.filter(({ entry }) => entry === 'a');
    expect([azureNameOf(observer.object), observer.object.spec, more]).toEqual([
      ACCOUNT,
      { managementPolicies: ['Observe'], forProvider: {} },
      [],
    ]);
    expect(resources.filter(({ object }) => object.kind === 'RoleAssignment')).toHaveLength(1);
  });

  test('gets a new role assignment for another ID, since one cannot move', () => {
    const grant = (id) => composed(appOf(entries(id))).find(({ object }) => object.kind === 'RoleAssignment').key;
    expect(grant(`${ACCOUNT}2`)).not.toBe(grant(ACCOUNT));
  });
});

test.each([
  ['a: {type: postgres}', 'a.type: no module has the type "postgres"; did you mean db.postgres?'],
  ['a: {type: acme.thing}', 'a.type: no module has the type "acme.thing"; list its package under armature.modules'],
  ['a:', 'a.type: this field is required; add it'],
  ['a: storage', 'a: expected an object, found a string'],
  ['My_DB: {type: storage}', 'My_DB: "My_DB" cannot be the name of an entry; use up to 32'],
  ['a: {type: storage, contianers: []}', 'a.contianers: unknown field; did you mean containers?'],
  ['a: {type: storage, containers: [A_b]}', 'a.containers[0]: it has the wrong form; correct it: from 3 to 63 of a-z'],
  ['a: {type: storage, containers: [db]}', 'a.containers[0]: it must NOT have fewer than 3 characters; correct it'],
  ['a: {type: storage, deleteData: "true"}', 'a.deleteData: expected a boolean, found a string; write true or false'],
  ['a: {type: storage, uses: []}', 'a.uses: storage is no host; move this to the host'],
  ['a: {type: db.postgres, version: 17}', 'a.version: expected a string, found a number; put it in quotes'],
  ['a: {type: db.postgres, storageGB: 50}', 'a.storageGB: 50 is not an allowed value; use one of 32, 64'],
  ['a: {type: db.postgres, username: admin}', 'a.username: Azure reserves the login admin; choose another'],
  ['a: {type: db.mysql, username: root}', 'a.username: Azure reserves the login root; choose another'],
  [
    `{a: {${HOST}, uses: [b, redis]}, b: {type: db.redis}, redis: {type: db.redis}}`,
    'a.uses[1]: the variable REDIS_URL comes both from the entry b and from the entry redis; give the newer entry another',
  ],
  ['a: {type: db.redis, sku: Premium}', 'a.capacity: Premium has no size 0; set it to 1 to 5'],
  [
    'a: {type: db.cosmos, containers: [{name: x}, {name: x}]}',
    'a.containers[1].name: an earlier container has this name',
  ],
  [
    'a: {type: messaging.servicebus, subscriptions: {t: [s]}}',
    'a.subscriptions: there is no topic "t"; add it to topics',
  ],
  ['a: {type: storage, existing: theirs}', 'a.existing: "theirs" is not an ARM resource ID'],
  [
    `a: {type: keyvault, existing: ${ACCOUNT}}`,
    'a.existing: this is the ID of a Microsoft.Storage/storageAccounts; give that of a Microsoft.KeyVault/vaults',
  ],
  [`a: {type: storage, existing: ${ACCOUNT}, deleteData: true}`, 'a.deleteData: this has no effect'],
  [`a: {type: storage, existing: ${ACCOUNT}, containers: [new]}`, 'a.containers: this has no effect'],
  [
    `{a: {${HOST}, uses: [b]}, b: {type: db.postgres, existing: ${SERVER}}}`,
    "b.passwordSecretRef: Azure does not reveal an existing server's password",
  ],
  [`a: {${HOST}, registry: ${ACCOUNT}}`, 'a.registry: this is the ID of a Microsoft.Storage'],
  [`a: {${HOST}, uses: [a]}`, 'a.uses[0]: a host cannot use itself'],
  [
    `{a: {${HOST}, uses: [fiels]}, files: {type: storage}}`,
    'a.uses[0]: the App has no entry "fiels"; did you mean files?',
  ],
  [`{a: {${HOST}, uses: [b, b]}, b: {type: storage}}`, 'a.uses[1]: "b" is listed twice'],
  [
    `{a: {${HOST}, uses: [b], access: {b: all}}, b: {type: storage}}`,
    'a.access.b: storage has no level "all"; use one of write, read',
  ],
  [`{a: {${HOST}, access: {b: read}}, b: {type: storage}}`, 'a.access.b: the host does not use "b"'],
  [`a: {${HOST}, env: {"a]": x}}`, 'a.env["a]"]: "a]" cannot be the name of a variable'],
  [
    `{a: {${HOST}, uses: [b], env: {b_url: x}}, b: {type: storage}}`,
    'a.env.b_url: the variable b_url comes both from the entry b and from env',
  ],
  [
    `{a: {type: host.appservice, uses: [b]}, b: {${HOST}}}`,
    'b.ingress: a uses this host, which only container apps can call; set it to external',
  ],
  [
    '{a: {type: host.appservice, uses: [b]}, b: {type: host.appservice, uses: [a]}}',
    'a.uses: these resources would wait for each other',
  ],
])('%s is refused', (entries, problem) => {
  expect(problemsIn(appOf(entries))).toEqual([expect.stringContaining(`spec.resources.${problem}`)]);
});

test.each([
  [{ location: undefined }, 'spec.location: this field is required'],
  [{ location: undefined, loaction: 'westeurope' }, 'spec.loaction: unknown field; did you mean location?'],
  [{ resources: [] }, 'spec.resources: expected an object, found a list'],
  [{ addressSpace: '10.0.0.1/16' }, 'spec.addressSpace: "10.0.0.1/16" is no usable range'],
  [{ resourceGroup: 'a b' }, 'spec.resourceGroup: "a b" is not a resource group name'],
  [{ resourceGroup: ACCOUNT }, 'spec.resourceGroup: this is the ID of a Microsoft.Storage'],
  [{ tags: { 'a/b': 'c' } }, 'cannot be the name of a tag'],
])('a spec with %j is refused', (spec, problem) => {
  expect(problemsIn(appOf({}, spec))).toEqual([expect.stringContaining(problem)]);
});

test('a module whose connect returns nothing is told so', () => {
  const mute = { ...builtIn.storage, connect() {} };
  expect(problemsIn(appOf(`{a: {${HOST}, uses: [b]}, b: {type: storage}}`), mute)).toEqual([
    expect.stringContaining('b.type: the module storage failed: connect must return an object with a url'),
  ]);
});

test('all mistakes are reported at once, and one is not echoed by those who use its entry', () => {
  const app = appOf(
    `{a: {${HOST}, uses: [b, c]}, b: {type: storrage}, d: {type: keyvault, sku: 1}}`,
    {},
    { name: 'a.b' },
  );
  expect(
    problemsIn(app)
      .map((line) => line.split(':')[0])
      .sort(),
  ).toEqual(['metadata.name', 'spec.resources.a.uses[1]', 'spec.resources.b.type', 'spec.resources.d.sku']);
});
