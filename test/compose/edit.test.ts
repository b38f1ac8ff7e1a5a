import { chmodSync, lstatSync, mkdirSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { add, remove, swap } from '../../src/compose/edit/commands.js';
import { Terminal } from '../../src/compose/edit/terminal.js';
import { modulesOf } from '../../src/compose/registry.js';
import { HEAD, project } from './edit-support.js';
import { GROUP } from './support.js';

const SHOP = `# The shop.
${HEAD}    api:   # the only host
      type: host.containerapp
      uses: [ orders, files ]  # in this order
      access: { files: read }

    # Data
    orders:
      type: "db.postgres" # for now
      version: '16'
      backupDays: 14

    files: {type: storage}
`;

const ACME = `import { builtIn, defineModule } from 'crossplane-armature/compose';
export default defineModule({
  type: 'acme.blobs',
  description: 'Blobs the Acme way',
  inputs: { type: 'object', required: ['size'], properties: { size: { type: 'integer', description: 'In GB.' } } },
  create: (context) => builtIn.storage.create({ ...context, inputs: { containers: [], sku: 'Standard_ZRS' } }),
});`;

/** With `answers`, it is as if on a terminal. */
function editing(app?: string | Buffer, answers?: string[]) {
  const p = project(app);
  const shown = { text: '' };
  const print = (text) => void (shown.text += text);
  const terminal =
    answers &&
    new Terminal(
      new PassThrough().end(answers.map((line) => `${line}\n`).join('')),
      new PassThrough().on('data', print),
    );
  const session = { file: p.at('app.yaml'), output: 'text' as const, print, terminal };
  return {
    ...p,
    shown,
    session,
    entries: () => parse(p.read('app.yaml')).spec.resources,
    add: (type?, name?, rest = {}, start = {}) => add({ type, name, ...rest }, start, session),
    swap: (name, type, rest = {}) => swap({ name, type, settings: [], ...rest }, session),
    remove: (name) => remove(name, session),
    withAcme() {
      p.write('package.json', '{"armature": {"modules": ["./acme.ts"]}}');
      p.write('acme.ts', ACME);
      return this;
    },
  };
}

describe('add', () => {
  test('changes nothing but the entry and its users, and shows what will be added', async () => {
    const p = editing(SHOP);
    await p.add('messaging.servicebus', 'jobs', { settings: ['queues=mail, sms'], access: 'send' });
    expect(p.read('app.yaml')).toBe(
      SHOP.replace('files ]', 'files, jobs ]').replace('read }', 'read, jobs: send }') +
        '\n    jobs: { type: messaging.servicebus, queues: [mail, sms] }\n',
    );
    expect(p.shown.text).toMatch(/\+ jobs.messaging-servicebus.namespace +\w+ +\S+-shop-jobs-\w+ +\(holds data\)/);
    expect(p.shown.text).toMatch(/api gets .*JOBS_URL\n {2}api gets the role Azure Service Bus Data Sender on jobs/);
  });

  test('every built-in type that is not retired needs nothing but its name', async () => {
    const p = editing();
    const types = [...modulesOf().keys()].filter((type) => type !== 'db.redis');
    for (const type of types) await p.add(type);
    expect(Object.values<{ type: string }>(p.entries()).map(({ type }) => type)).toEqual(types);
  });

  test('two new Apps of one name get different Azure names, and a file of comments keeps them', async () => {
    const [one, two] = [editing(), editing('# To do')];
    for (const p of [one, two]) await p.add('storage', 'files', {}, { appName: 'shop' });
    expect(parse(one.read('app.yaml')).spec.nameSalt).not.toBe(parse(two.read('app.yaml')).spec.nameSalt);
    expect(two.read('app.yaml')).toMatch(/^# To do\napiVersion:/);
  });

  test('among several hosts, none gets access unasked', async () => {
    const p = editing(`${HEAD}    a: { type: host.containerapp }\n    b: { type: host.containerapp }\n`);
    await p.add('keyvault', 'vault');
    await p.add('storage', 'files', { usedBy: ['b'] });
    expect([p.entries().a.uses, p.entries().b.uses]).toEqual([undefined, ['files']]);
    expect(p.shown.text).toContain('No host uses it');
  });

  test('reads each setting as its schema says', async () => {
    const p = editing(HEAD);
    const settings = ['port=8080', 'insights=true', 'env.ON=yes', 'env.Q=a=b # c', 'secretEnv.K={name: s, key: k}'];
    await p.add('host.containerapp', 'api', { settings });
    expect(p.read('app.yaml')).toContain('"ON": "yes"');
    expect(p.entries().api).toMatchObject({
      port: 8080,
      insights: true,
      env: { ON: 'yes', Q: 'a=b # c' },
      secretEnv: { K: { name: 's', key: 'k' } },
    });
  });

  test.each<[string, unknown[], RegExp]>([
    ['no type', [], /name a type.*--list/],
    ['an unknown type', ['postgres', 'db'], /did you mean db.postgres/],
    ['a retired type', ['db.redis', 'cache'], /retiring.*use db.managedredis/],
    ['a name that is taken', ['storage', 'files'], /has an entry files already/],
    ['an illegal name', ['storage', 'My Files'], /cannot be the name of an entry/],
    ['an unknown host', ['storage', 'x', { usedBy: ['apo'] }], /no entry "apo"; did you mean api/],
    ['a user that is no host', ['storage', 'x', { usedBy: ['orders'] }], /db.postgres is no host/],
    ['a misspelt input', ['storage', 'x', { settings: ['container=a'] }], /is unchanged.*did you mean containers/s],
    ['a setting with no value', ['storage', 'x', { settings: ['sku'] }], /takes a field and a value/],
    ['access with no user', ['storage', 'x', { usedBy: [], access: 'read' }], /--access has no effect/],
    ['a flag for a new App', ['storage', 'x', {}, { location: 'eastus' }], /has another spec.location/],
  ])('refuses %s, and writes nothing', async (_, args, message) => {
    const p = editing(SHOP);
    await expect(p.add(...args)).rejects.toThrow(message);
    expect(p.snapshot()).toEqual({ 'app.yaml': SHOP });
  });

  test.each<[string, string | Buffer, RegExp]>([
    ['is no App', 'apiVersion: apps/v1\nkind: Deployment\n', /other objects and no App/],
    ['has two Apps', `${HEAD}---\n${HEAD}`, /several Apps/],
    ['is broken', `${HEAD}\t\ta: 1\n`, /app.yaml:7:1: a tab/],
    ['is Latin-1', Buffer.from(`# Café\n${HEAD}`, 'latin1'), /save it as UTF-8/],
  ])('leaves a file alone that %s', async (_, contents, message) => {
    const p = editing(contents);
    const before = p.snapshot();
    await expect(p.add('storage', 'x')).rejects.toThrow(message);
    expect(p.snapshot()).toEqual(before);
  });

  test.each<[string, (text: string) => Buffer]>([
    ['a byte-order mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['other documents', (text) => Buffer.from(`kind:  Namespace\n---\n${text}---\nkind:  Secret`)],
  ])('keeps %s, and remove undoes it to the byte', async (_, saved) => {
    const [plain, p] = [editing(SHOP), editing(saved(SHOP))];
    for (const each of [plain, p]) await each.add('db.managedredis', 'cache');
    expect(readFileSync(p.at('app.yaml'))).toEqual(saved(plain.read('app.yaml')));
    await p.remove('cache');
    expect(readFileSync(p.at('app.yaml'))).toEqual(saved(SHOP));
  });
});

describe('on a terminal', () => {
  test('Enter takes each default, and a wrong answer is asked again', async () => {
    const p = editing(SHOP, ['storrage', 'storage', 'files', '', 'orders', '', 'admin', 'read', '']);
    await p.add();
    expect(p.entries()).toMatchObject({ storage: { type: 'storage' }, api: { access: { storage: 'read' } } });
    expect(p.shown.text).toMatch(/did you mean storage.*files already.*"orders" is none of api.*Adds:.*Wrote/s);
  });

  test("it starts an App, offers the organisation's modules, and asks for what they require", async () => {
    const p = editing(undefined, ['My Shop', 'shop', 'eastus', '1', '', 'big', '5', 'y']).withAcme();
    await p.add();
    expect(p.shown.text).toMatch(/1 +acme.blobs +Blobs the Acme way.*In GB\./s);
    expect(parse(p.read('app.yaml'))).toMatchObject({
      metadata: { name: 'shop' },
      spec: { location: 'eastus', resources: { blobs: { type: 'acme.blobs', size: 5 } } },
    });
  });

  test('a host is asked what it uses', async () => {
    const p = editing(SHOP, ['orders files', 'none', '']);
    await p.add('host.containerapp', 'worker');
    expect(p.entries().worker.uses).toEqual(['orders', 'files']);
  });

  test.each([[['', 'no']], [[]]])('after the answers %j nothing is written', async (answers) => {
    const p = editing(SHOP, answers);
    await expect(p.add('db.managedredis', 'cache')).rejects.toThrow('cancelled');
    expect(p.snapshot()).toEqual({ 'app.yaml': SHOP });
  });

  test('Enter does not agree to losing data', async () => {
    const p = editing(SHOP.replace('backupDays: 14', 'deleteData: true'), ['']);
    await expect(p.remove('orders')).rejects.toThrow('cancelled');
    expect(p.shown.text).toMatch(/Deletes from Azure:.*orders.db-postgres.server.*WITH ITS DATA/s);
  });
});

describe('swap', () => {
  test('keeps the fields that still apply, and says what stays behind', async () => {
    const p = editing(SHOP);
    await p.swap('orders', 'db.mysql');
    expect(p.read('app.yaml')).toBe(SHOP.replace('db.postgres', 'db.mysql').replace("      version: '16'\n", ''));
    expect(p.shown.text).toMatch(/Stays behind in Azure.*psql-shop-orders.*Secret shop.orders.db-postgres.admin/s);
    expect(p.shown.text).toMatch(/api loses POSTGRES_HOST.*api gets MYSQL_HOST.*Dropped.*: orders.version\./s);
    expect(p.shown.text).not.toMatch(/Deletes|ORDERS_URL/);
  });

  test('never widens a level of access by itself', async () => {
    const p = editing(SHOP);
    await expect(p.swap('files', 'messaging.servicebus')).rejects.toThrow('has no level "read"');
    await p.swap('files', 'messaging.servicebus', { access: 'receive' });
    expect(p.entries().api.access).toEqual({ files: 'receive' });
  });

  test('drops what spoke of the old resource, and unwires what can no longer be used', async () => {
    const existing = `${GROUP}/providers/Microsoft.Storage/storageAccounts/old`;
    const p = editing(SHOP.replace('{type: storage}', `{type: storage, existing: ${existing}}`)).withAcme();
    await p.swap('files', 'acme.blobs', { settings: ['size=1'] });
    expect(p.entries().files).toEqual({ type: 'acme.blobs', size: 1 });
    expect(p.entries().api).toEqual({ type: 'host.containerapp', uses: ['orders'] });
    expect(p.shown.text).toMatch(/Stops observing.* old\n.*files.existing, api.access.files/s);
  });

  test("does not give a new server an existing one's password", async () => {
    const id = `${GROUP}/providers/Microsoft.DBforPostgreSQL/flexibleServers/theirs`;
    const p = editing(
      `${HEAD}    db: { type: db.postgres, existing: ${id}, passwordSecretRef: { name: a, key: b } }\n`,
    );
    await p.swap('db', 'db.mysql');
    expect(p.entries().db).toEqual({ type: 'db.mysql' });
  });

  test('says which variables pass to another entry', async () => {
    const p = editing(SHOP.replace('{type: storage}', '{type: db.postgres}').replace(/.*access.*\n/, ''));
    await p.swap('orders', 'db.mysql');
    expect(p.shown.text).toMatch(/api: POSTGRES_HOST, .*POSTGRES_URL lead to files, and no longer to orders/);
  });

  test('a host keeps what it uses', async () => {
    const p = editing(SHOP);
    await p.swap('api', 'host.appservice', { public: true });
    expect(p.read('app.yaml')).toBe(SHOP.replace('host.containerapp', 'host.appservice'));
  });
});

describe('remove', () => {
  test('takes the entry out of its users', async () => {
    const p = editing(SHOP);
    await p.remove('files');
    expect(p.read('app.yaml')).toBe(
      SHOP.replace(', files ]', ' ]')
        .replace('      access: { files: read }\n', '')
        .replace(/\n.*storage}\n/, ''),
    );
    expect(p.shown.text).toMatch(/Stays behind.*files.storage.account.*api loses the role Storage Blob Data Reader/s);
  });

  test('can empty an App, and mend a broken one', async () => {
    const p = editing(`${HEAD}    old: { type: gone.module }\n`);
    await p.remove('old');
    expect(p.entries()).toEqual({});
    expect(p.shown.text).toContain('invalid before');
  });
});

describe('writing', () => {
  test('keeps a link and the mode', async () => {
    const p = editing(SHOP);
    mkdirSync(p.at('real'));
    renameSync(p.at('app.yaml'), p.at('real/app.yaml'));
    symlinkSync('real/app.yaml', p.at('app.yaml'));
    chmodSync(p.at('app.yaml'), 0o640);
    await p.remove('files');
    expect([lstatSync(p.at('app.yaml')).isSymbolicLink(), statSync(p.at('app.yaml')).mode & 0o777]).toEqual([
      true,
      0o640,
    ]);
    expect(Object.keys(p.entries())).toEqual(['api', 'orders']);
  });

  test('does not overwrite what was saved in the meantime', async () => {
    const p = editing(SHOP);
    const print = () => p.write('app.yaml', `${SHOP}# newer\n`);
    await expect(remove('files', { ...p.session, print })).rejects.toThrow('changed in the meantime');
    expect(p.snapshot()).toEqual({ 'app.yaml': `${SHOP}# newer\n` });
  });

  test("respects another command's lock", async () => {
    const p = editing(SHOP);
    p.write('.app.yaml.lock', '');
    await expect(p.remove('files')).rejects.toThrow(/another command.*delete .*\.app\.yaml\.lock/);
    expect(p.snapshot()).toEqual({ 'app.yaml': SHOP, '.app.yaml.lock': '' });
  });
});

test('the command line lists types, gives JSON, and writes nothing on a dry run', async () => {
  const p = editing(SHOP).withAcme();
  const before = p.snapshot();
  const id = `${GROUP}/providers/Microsoft.KeyVault/vaults/theirs`;
  const [list, dry, wrong] = await Promise.all([
    p.armature('add', '--list'),
    p.armature('add', 'keyvault', '--existing', id, '--unused', '--dry-run', '-o', 'json'),
    p.armature('remove', 'order'),
  ]);
  expect(list.stdout).toMatch(/^acme.blobs +Blobs the Acme way\n.*^storage /ms);
  expect(JSON.parse(dry.stdout)).toMatchObject({
    written: false,
    added: [{ kind: 'Vault', azureName: 'theirs', fate: 'observed' }],
    gained: [],
  });
  expect(wrong).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining('did you mean orders?') });
  expect(p.snapshot()).toEqual(before);
});
