import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { parse } from 'yaml';
import { formatReport } from '../../src/compose/synth/format.js';
import { merge } from '../../src/compose/synth/merge.js';
import { synth } from '../../src/compose/synth/synth.js';
import { parseManifests } from '../../src/manifests/parse.js';
import { runs } from '../support/sample.js';
import { differing, HEAD, project } from './edit-support.js';
import { byKey, composed, EVERYTHING, appOf } from './support.js';

const APP = `${HEAD}    api:
      type: host.containerapp
      port: 80
      uses: [files]
    files: { type: storage, sku: Standard_LRS, containers: [uploads] }
`;
const STATE = 'manifests/.armature-synth';
const HOST = 'manifests/api.host-containerapp.app.yaml';
const ACCOUNT = 'manifests/files.storage.account.yaml';
const UPLOADS = 'manifests/files.storage.container-uploads.yaml';

async function synthesized(app = APP) {
  const p = project(app);
  /** The report, with the files that the run changed. */
  async function run(options = {}) {
    const before = p.snapshot();
    const report = await synth({ file: p.at('app.yaml'), ...options });
    return { ...report, text: formatReport(report), changed: differing(before, p.snapshot()) };
  }
  await run();
  return {
    ...p,
    run,
    toZrs: () => p.replace('app.yaml', 'Standard_LRS', 'Standard_ZRS'),
    dropUploads: () => p.replace('app.yaml', '[uploads]', '[]'),
    /** The error of a run that must change nothing. */
    async refusal(options = {}) {
      const before = p.snapshot();
      const message = await run(options).catch(String);
      expect(p.snapshot()).toEqual(before);
      return message;
    },
  };
}

test('it writes what the App composes, a file each, and then nothing more', async () => {
  const app = appOf(EVERYTHING);
  const p = await synthesized(JSON.stringify(app));
  const written = readdirSync(p.at('manifests'))
    .filter((name) => /\.(ya?ml|json)$/.test(name))
    .map((name) => [name.slice(0, -5), parseManifests(name, p.read(`manifests/${name}`)).manifests[0]!.object]);
  expect(Object.fromEntries(written)).toEqual(byKey(composed(app)));
  expect(JSON.parse(p.read(STATE)).version).toBe(1);

  const inode = () => [STATE, HOST].map((name) => statSync(p.at(name)).ino);
  const before = inode();
  expect(await p.run()).toMatchObject({ upToDate: true, written: false, changed: [] });
  expect(inode()).toEqual(before);
});

test('files that nobody edited come out as if they were new', async () => {
  const p = await synthesized();
  p.replace('app.yaml', 'uses: [files]', 'uses: [orders]\n      env: { A: b }\n    orders: { type: db.postgres }');
  p.replace('app.yaml', 'sku: Standard_LRS', 'deleteData: true');
  await p.run();
  const fresh = await synthesized(p.read('app.yaml'));
  expect(differing(p.snapshot(), fresh.snapshot())).toEqual([]);
});

describe('edits by hand', () => {
  test('survive with their comments and layout, even in a list that the App changes', async () => {
    const p = await synthesized();
    p.replace(HOST, 'maxReplicas: 10', '# Sales\n          maxReplicas:   30 # at most');
    p.replace(HOST, /^( +)- name: PORT\n/m, '$1- {name: MINE, value: x}\n$1- name: PORT # keep\n');
    p.replace(HOST, '          allowInsecure: false\n', '');
    const edited = p.read(HOST);
    p.replace('app.yaml', 'port: 80', 'port: 81\n      env: { ZONE: b }');
    expect(await p.run()).toMatchObject({ changed: [STATE, HOST], text: expect.stringMatching(/merged.*your edits/) });
    expect(p.read(HOST).replace(/ +- name: ZONE\n +value: b\n/, '')).toBe(
      edited.replace('Port: 80', 'Port: 81').replace('"80"', '"81"'),
    );
    expect(p.read(HOST)).toContain('ZONE');
  });

  test.each([
    ['name: shop.api.host-containerapp.app', 'name: api'],
    ['kind: ContainerApp', 'kind: containerapp'],
  ])('to %s do not lose the file', async (from, to) => {
    const p = await synthesized();
    p.replace(HOST, from, to);
    p.replace('app.yaml', 'port: 80', 'port: 81');
    await p.run();
    expect(p.read(HOST)).toMatch(new RegExp(`${to}\n.*targetPort: 81`, 's'));
  });

  test('that the App catches up with are no conflict', async () => {
    const p = await synthesized();
    p.replace(ACCOUNT, 'Standard_LRS', 'Standard_ZRS');
    p.toZrs();
    expect(await p.run()).toMatchObject({ conflicts: [], changed: [STATE] });
  });
});

describe('a conflict', () => {
  async function conflicting() {
    const p = await synthesized();
    p.replace(ACCOUNT, 'Standard_LRS', 'Standard_GRS # mine');
    p.replace(ACCOUNT, 'TLS1_2', 'TLS1_3');
    p.toZrs();
    p.replace('app.yaml', 'port: 80', 'port: 81');
    return p;
  }

  test('names the line and the field, fails, and writes no file at all', async () => {
    const p = await conflicting();
    const before = p.snapshot();
    const line = p.read(ACCOUNT).split('# mine')[0]!.split('\n').length;
    const { status, stdout } = await p.armature('synth');
    expect([status, stdout.split('\n')[0]]).toEqual([
      1,
      `${ACCOUNT}:${line}:7: you changed spec.forProvider.sku.name, and the App changes it from "Standard_LRS" to "Standard_ZRS"`,
    ]);
    expect(p.snapshot()).toEqual(before);
  });

  test.each([
    ['keep', 'Standard_GRS'],
    ['overwrite', 'Standard_ZRS'],
  ])('is settled for good by %s, which touches no other edit', async (onConflict, sku) => {
    const p = await conflicting();
    await p.run({ onConflict });
    expect(p.read(ACCOUNT)).toMatch(new RegExp(`${sku} # mine.*TLS1_3`, 's'));
    expect(await p.run()).toMatchObject({ upToDate: true });
  });
});

describe('a resource that leaves the App', () => {
  test('loses its file, and the report says what that means in Azure', async () => {
    const p = await synthesized();
    p.dropUploads();
    const { changed, text } = await p.run();
    expect(changed).toEqual([STATE, UPLOADS]);
    expect(text).toMatch(/stays in Azure.*kubectl delete .*container.storage.arm.m.crossplane.io\/shop.files/s);
  });

  test.each([
    ['an edit', 'None', 'Blob'],
    ['a comment', 'None', 'None # audited'],
  ])('keeps a file with %s, which can become the user’s', async (_, from, to) => {
    const p = await synthesized();
    p.replace(UPLOADS, from, to);
    p.dropUploads();
    expect(await p.run()).toMatchObject({ stopped: true, changed: [] });
    expect(await p.run({ onConflict: 'keep' })).toMatchObject({ changed: [STATE] });
    expect(await p.run({ onConflict: 'overwrite' })).toMatchObject({ changed: [], strays: [p.at(UPLOADS)] });
  });
});

describe('a file', () => {
  test('that was deleted stays so, until the App changes it or it is restored', async () => {
    const p = await synthesized();
    rmSync(p.at(ACCOUNT));
    expect(await p.run()).toMatchObject({ changed: [], text: expect.stringMatching(/missing.*--restore/) });
    p.toZrs();
    expect(await p.run()).toMatchObject({ stopped: true, changed: [] });
    expect(await p.run({ restore: true })).toMatchObject({ changed: [STATE, ACCOUNT] });
  });

  test('comes back when all were deleted', async () => {
    const p = await synthesized();
    const before = p.snapshot();
    for (const name of Object.keys(before)) if (/^manifests\/\w/.test(name)) rmSync(p.at(name));
    await p.run();
    expect(p.snapshot()).toEqual(before);
  });

  test('that was moved is followed', async () => {
    const p = await synthesized();
    mkdirSync(p.at('manifests/data'));
    renameSync(p.at(ACCOUNT), p.at('manifests/data/blobs.yml'));
    p.toZrs();
    expect(await p.run()).toMatchObject({ changed: [STATE, 'manifests/data/blobs.yml'] });
  });

  test('that joins several is changed only in their documents', async () => {
    const p = await synthesized();
    const [theirs, account] = ['kind:  ConfigMap # mine\n', p.read(ACCOUNT)];
    p.write('manifests/all.yaml', [theirs, p.read(UPLOADS), account].join('---\n'));
    for (const name of [ACCOUNT, UPLOADS]) rmSync(p.at(name));
    p.toZrs();
    p.dropUploads();
    await p.run();
    expect(p.read('manifests/all.yaml')).toBe(`${theirs}---\n${account.replace('_LRS', '_ZRS')}`);
  });

  test('that is foreign is left alone, even if it cannot be read', async () => {
    const p = await synthesized();
    p.write('manifests/kustomization.yaml', 'resources: [group.yaml]\n');
    p.write('manifests/chart.yaml', '{{ if .Values.x }}\n');
    p.write('manifests/copy.yaml', p.read(ACCOUNT));
    p.toZrs();
    expect(await p.run()).toMatchObject({ changed: [STATE, ACCOUNT], strays: [p.at('manifests/copy.yaml')] });
  });

  test('that is in the way is never overwritten', async () => {
    const p = await synthesized();
    p.write('manifests/files.storage.container-logs.yaml', '# Notes\n');
    p.replace('app.yaml', '[uploads]', '[uploads, logs]');
    expect(await p.refusal({ onConflict: 'overwrite' })).toMatch(/container-logs.yaml holds something else/);
  });

  test('that is broken does not pass for deleted, wherever it is', async () => {
    const p = await synthesized();
    p.replace(ACCOUNT, 'kind: StorageV2', 'kind: [');
    expect(await p.refusal()).toMatch(/nothing was written.*account.yaml:\d+/s);
    renameSync(p.at(ACCOUNT), p.at('manifests/moved.yaml'));
    expect(await p.refusal()).toMatch(/moved.yaml:\d+/);
  });

  test('that cannot be written stops all the others', async () => {
    const p = await synthesized();
    mkdirSync(p.at('manifests/files.storage.container-logs.yaml'));
    p.replace('app.yaml', '[uploads]', '[logs]');
    p.toZrs();
    expect(await p.refusal()).toMatch(/container-logs.yaml.*not a regular file/);
  });
});

describe('the state', () => {
  test('survives a checkout with other line endings', async () => {
    const p = await synthesized();
    for (const [name, text] of Object.entries(p.snapshot())) p.write(name, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    expect(await p.run()).toMatchObject({ upToDate: true });
    p.replace('app.yaml', 'port: 80', 'port: 80\r\n      env: { A: b }');
    p.dropUploads();
    expect(await p.run()).toMatchObject({ changed: [STATE, HOST, UPLOADS] });
    expect(p.read(HOST) + p.read(STATE)).not.toMatch(/[^\r]\n/);
  });

  test('is put right by the next run when one was cut short', async () => {
    const p = await synthesized();
    p.replace(HOST, 'maxReplicas: 10', 'maxReplicas: 30');
    p.replace('app.yaml', '[uploads]', '[logs]');
    p.replace('app.yaml', 'port: 80', 'port: 81');
    const before = p.snapshot();
    await p.run();
    const after = p.snapshot();
    for (const name of [STATE, UPLOADS]) p.write(name, before[name]!);
    await p.run();
    expect(p.snapshot()).toEqual(after);
  });

  test('of either branch serves after a Git merge', async () => {
    const p = await synthesized();
    const ours = p.read(STATE);
    p.replace(HOST, 'maxReplicas: 10', 'maxReplicas: 30');
    p.replace('app.yaml', '[uploads]', '[logs]');
    p.replace('app.yaml', 'port: 80', 'port: 81');
    await p.run();
    p.write(STATE, ours);
    expect(await p.run()).toMatchObject({ conflicts: [], changed: [STATE] });
  });

  test('when lost, makes a conflict of each file that differs', async () => {
    const p = await synthesized();
    p.replace(ACCOUNT, 'TLS1_2', 'TLS1_3');
    rmSync(p.at(STATE));
    expect(await p.run()).toMatchObject({ conflicts: [{ file: p.at(ACCOUNT) }], changed: [] });
    expect(await p.run({ onConflict: 'keep' })).toMatchObject({ changed: [STATE] });
  });

  test.each([
    ['of a later format', '"version": 1', '"version": 2', /upgrade Armature/],
    ['with a Git conflict', '  "resources"', '<<<<<<< HEAD\n  "resources"', /unresolved Git conflict/],
    ['whose key is a path', '"group":', '"../group":', /is damaged/],
    ['of another App', '"app": "shop"', '"app": "blog"', /holds the App blog.*--out/],
  ])('%s stops the run', async (_, from, to, message) => {
    const p = await synthesized();
    p.replace(STATE, from, to);
    expect(await p.refusal()).toMatch(message);
  });
});

test('an invalid App removes nothing', async () => {
  const p = await synthesized();
  p.replace('app.yaml', 'type: storage', 'type: storrage');
  expect(await p.refusal()).toMatch(/app.yaml:11:\d+: .*did you mean storage/s);
});

test('--check fails while the folder is out of date, and validate sees only the manifests', async () => {
  const p = await synthesized();
  const [current, valid] = await Promise.all([p.armature('synth', '--check'), p.armature('validate', 'manifests')]);
  const manifests = readdirSync(p.at('manifests')).length - 1;
  expect([current.status, valid.stdout]).toEqual([0, `${manifests} objects checked: no problems\n`]);
  p.toZrs();
  const before = p.snapshot();
  const { status, stdout } = await p.armature('synth', '--check', '-o', 'json');
  expect([status, JSON.parse(stdout).upToDate, p.snapshot()]).toEqual([1, false, before]);
});

describe('merging', () => {
  test.each([
    ['tags outlive the last of the App’s', 'tags: {a: 1}', 'tags: {a: 1, b: 2}', '{}', 'tags: {b: 2}'],
    ['so do named elements', 'l: [{name: a}]', 'l: [{name: a}, {name: b}]', '{}', 'l: [{name: b}]'],
    ['both may start a list', '{}', 'l: [{path: a}]', 'l: [{path: b}]', 'l: [{path: b}, {path: a}]'],
    ['no fragment of a dropped part is left', 'm: {a: 1}', 'm: {a: 1, b: 2}', '{}', undefined],
    ['nor of a dropped element', 'l: [{name: a}]', 'l: [{name: a, v: 1}]', 'l: []', undefined],
    ['a list without names is one value', 'l: [a]', 'l: [b]', 'l: [c]', undefined],
  ])('%s', (_, base, file, app, expected) => {
    const { merged, clashes } = merge({ base: parse(base), file: parse(file), app: parse(app) }, 'file');
    expect(clashes.length > 0 ? undefined : merged).toEqual(expected && parse(expected));
  });

  test('a clean merge can be repeated, and does not depend on who would win', async () => {
    const bag = fc.dictionary(fc.constantFrom('a', 'b'), fc.nat(1));
    const element = fc.record({ name: fc.constantFrom('p', 'q', 'r'), v: fc.nat(1) });
    const list = fc.uniqueArray(element, { selector: ({ name }) => name });
    const version = fc.record({ tags: bag, part: bag, list }, { requiredKeys: [] });
    await fc.assert(
      fc.property(version, version, version, (base, file, app) => {
        const { merged, clashes } = merge({ base, file, app }, 'file');
        fc.pre(clashes.length === 0);
        expect(merge({ base, file, app }, 'app').merged).toEqual(merged);
        expect(merge({ base, file: merged, app }, 'file')).toEqual({ merged, clashes: [] });
      }),
      { seed: 1, numRuns: runs(500) },
    );
  });
});
