import { describe, expect, test } from '@jest/globals';
import { CATALOG, type Catalog } from '../../../src/azure/catalog/catalog.js';
import { createProvider, defineKind } from '../../../src/index.js';
import { baseCrds, kindCrd } from '../../../src/provider/crds.js';
import { createAzureProvider } from '../../../src/provider/index.js';
import { azureProvider } from '../../../src/provider/provider.js';

const text = { type: 'string' };
const idle = { observe: () => undefined, create() {}, update() {}, delete() {} };
const provider = (options = {}) => createProvider({ group: 'mail.example.org', connect: () => undefined, ...options });
const kind = (properties: object, options: object = {}, required: string[] = []) =>
  defineKind({
    kind: 'Mailbox',
    version: 'v1',
    forProvider: { type: 'object', properties, required } as { type: 'object' },
    ...options,
  });
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

test('a schema becomes a CRD, with reference fields in place of ref and secret', () => {
  const rule = { type: 'object', properties: { toIds: { type: 'array', items: text, ref: 'Mailbox' } } };
  const properties = {
    size: text,
    pin: { ...text, secret: true },
    copyId: { ...text, ref: 'Mailbox' },
    rules: { type: 'array', items: rule },
  };
  const crds = plain(
    provider()
      .manage(
        kind(properties, { atProvider: { type: 'object', properties: { id: text } } }, ['size', 'pin', 'copyId']),
        idle,
      )
      .crds(),
  );
  expect(crds.map(({ metadata }) => metadata.name)).toEqual(
    ['providerconfigs', 'clusterproviderconfigs', 'providerconfigusages', 'mailboxes'].map(
      (each) => `${each}.mail.example.org`,
    ),
  );
  expect(crds[3].spec.names.categories).toEqual(['crossplane', 'managed', 'provider-mail']);
  const { forProvider } = crds[3].spec.versions[0].schema.openAPIV3Schema.properties.spec.properties;
  expect(Object.keys(forProvider.properties)).toEqual([
    'size',
    'pinSecretRef',
    'copyId',
    'copyIdRef',
    'copyIdSelector',
    'rules',
  ]);
  expect(Object.keys(forProvider.properties.rules.items.properties)).toEqual(['toIds', 'toIdsRefs', 'toIdsSelector']);
  expect([forProvider.required, forProvider.properties.copyId]).toEqual([['size'], text]);
});

test('printer columns come before the age', () => {
  const column = { name: 'SIZE', type: 'integer', jsonPath: '.spec.forProvider.size' };
  const crds = plain(
    provider()
      .manage(kind({}, { printerColumns: [column] }), idle)
      .crds(),
  );
  expect(crds[3].spec.versions[0].additionalPrinterColumns.at(-2)).toEqual(column);
});

test('a config has the fields and the sources that the provider gives it', () => {
  const config = { type: 'object', required: ['zone'], properties: { zone: text } };
  const [{ spec }] = plain(provider({ config, sources: ['Secret'], configVersion: 'v2' }).crds());
  expect(spec.versions[0].name).toBe('v2');
  expect(spec.versions[0].schema.openAPIV3Schema.properties.spec).toMatchObject({
    required: ['credentials', 'zone'],
    properties: { zone: text, credentials: { properties: { source: { enum: ['Secret'] } } } },
  });
});

test.each<[string, () => unknown]>([
  ['"mailbox" cannot be a kind: write it like Queue', () => kind({}, { kind: 'mailbox' })],
  ['defineKind has no option scoped', () => kind({}, { scoped: true })],
  ["scope must be 'Namespaced' or 'Cluster'", () => kind({}, { scope: 'cluster' })],
  ['createProvider has no option close', () => provider({ close() {} })],
  ["namedBy must be 'object' or 'server'", () => kind({}, { namedBy: 'Server' })],
  ['each of printerColumns needs', () => kind({}, { printerColumns: [{ name: 'A', type: 'string' }] })],
  ['"1.0" cannot be a version', () => kind({}, { version: '1.0' })],
  ['olderVersions repeats a version', () => kind({}, { olderVersions: ['v1'] })],
  ['olderVersions must be a list', () => kind({}, { olderVersions: 'v1alpha1' })],
  ['has both a field a and one that was formerly', () => kind({ a: text, b: { ...text, formerly: 'a' } })],
  ['forProvider.a[*] cannot have formerly', () => kind({ a: { type: 'array', items: { ...text, formerly: 'b' } } })],
  ['"mail" cannot be a group', () => provider({ group: 'mail' })],
  ['Mailbox: forProvider.a needs a type', () => kind({ a: { enum: ['x'] } })],
  ['forProvider.a[*] has the keyword $ref', () => kind({ a: { type: 'array', items: { $ref: '#' } } })],
  ['forProvider.a is an array, and needs items', () => kind({ a: { type: 'array' } })],
  ['forProvider requires b, which is not among', () => kind({ a: text }, {}, ['b'])],
  ['needs a pattern that both', () => kind({ a: { ...text, pattern: '(?i)a' } })],
  ['needs a pattern that both', () => kind({ a: { ...text, pattern: '^(?!a)' } })],
  [
    'has a property aRef, which is the name of a reference field',
    () => kind({ a: { ...text, ref: 'Mailbox' }, aRef: text }),
  ],
  ['cannot have a default', () => kind({ a: { ...text, secret: true, default: 'x' } })],
  [
    'forProvider.a[*] cannot have ref or secret',
    () => kind({ a: { type: 'array', items: { ...text, ref: 'Mailbox' } } }),
  ],
  [
    'atProvider.a cannot have ref or secret',
    () => kind({}, { atProvider: { type: 'object', properties: { a: { ...text, secret: true } } } }),
  ],
  [
    'Mailbox has a ref to Domain, but the provider does not manage it',
    () =>
      provider()
        .manage(kind({ a: { ...text, ref: 'Domain' } }), idle)
        .crds(),
  ],
  [
    'Mailbox has a ref to Mailbox, but its atProvider has no id',
    () =>
      provider()
        .manage(kind({ a: { ...text, ref: 'Mailbox' } }), idle)
        .crds(),
  ],
  ['has Mailbox.mail.example.org already', () => provider().manage(kind({}), idle).manage(kind({}), idle)],
  ['has ProviderConfig.mail.example.org already', () => provider().manage(kind({}, { kind: 'ProviderConfig' }), idle)],
  ['Mailbox has no update handler', () => provider().manage(kind({}), { ...idle, update: undefined as never })],
])('a slip is named at once: %s', (message, define) => {
  expect(define).toThrow(message);
});

describe('on the ARM client', () => {
  const kinds = CATALOG.kinds.filter(({ service }) => service === 'managedidentity');

  test("the library prints the Azure provider's CRDs to the byte", () => {
    const catalog = {
      kinds,
      ofType: CATALOG.ofType.bind(CATALOG),
      descriptor: CATALOG.descriptor.bind(CATALOG),
      descriptions: CATALOG.descriptions.bind(CATALOG),
    } as Catalog;
    const expected = [...baseCrds(), ...kinds.map((each) => kindCrd(each, CATALOG))];
    expect(JSON.stringify(azureProvider({ catalog }).crds())).toBe(JSON.stringify(expected));
  });

  test('kinds that share a name are hooked by service', () => {
    const namesakes = CATALOG.kinds.filter(({ kind }) => kind === 'Namespace').map((each) => CATALOG.descriptor(each));
    const hooking = (key: string) => () =>
      createAzureProvider({ group: 'own.example.org', kinds: namesakes, hooks: { [key]: (arm) => arm } });
    expect(hooking('Namespace')).toThrow(/eventhub\/Namespace or .*servicebus\/Namespace/);
    expect(hooking('eventhub/Namespace')).not.toThrow();
  });

  test('a hook for no kind, and a kind without its fields, are refused', () => {
    const group = 'own.example.org';
    expect(() => createAzureProvider({ group, kinds: [], hooks: { Vault: (arm) => arm } })).toThrow('a hook for Vault');
    expect(() => createAzureProvider({ group, kinds })).toThrow('has no fields');
  });
});
