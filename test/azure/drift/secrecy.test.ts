import { expect, test } from '@jest/globals';
import { schemaOf } from '../../../src/azure/catalog/facts.js';
import { secretTextsIn, shownInStatus } from '../../../src/azure/drift/secrecy.js';
import { redact } from '../../../src/json/redact.js';
import type { JsonObject } from '../../../src/json/value.js';

const KEY = 'q7Zr4LmX9vTb2KcW8nYd5HsE';
const WORDS = 'plum-tree-4417';
const ID = '/subscriptions/s/resourceGroups/g/providers/Microsoft.Web/serverFarms/plan';
const GUID = 'aaaaaaaa-0000-4000-8000-00000000000b';
const [APP, WIDGET] = ['Microsoft.App/containerApps', 'Microsoft.Example/widgets'];

const container = (fields: JsonObject) => ({ template: { containers: [{ name: 'web', ...fields }] } });
const shown = (type: string, properties: JsonObject, desired?: JsonObject) =>
  shownInStatus({ properties }, { schema: schemaOf({ type }), desired }).properties;

test.each<[string, string, string, (secret: string) => JsonObject]>([
  ['a variable', APP, 'swordfish', (value) => container({ env: [{ name: 'A', value }] })],
  ['an argument', APP, WORDS, (secret) => container({ args: ['--pin', secret] })],
  ['a command', APP, WORDS, (secret) => container({ command: [`login ${secret}`] })],
  ['an app setting', 'Microsoft.Web/sites', GUID, (value) => ({ siteConfig: { appSettings: [{ name: 'A', value }] } })],
  ['a map', APP, WORDS, (a) => ({ template: { scale: { rules: [{ name: 'r', custom: { metadata: { a } } }] } } })],
  ['a parameter', 'Microsoft.Authorization/policyAssignments', WORDS, (value) => ({ parameters: { a: { value } } })],
  ['a described text', 'Microsoft.Compute/galleries', KEY, (secret) => ({ description: `use ${secret}` })],
  [
    'a hexadecimal key',
    'Microsoft.Compute/galleries',
    '0123456789abcdef'.repeat(2),
    (description) => ({ description }),
  ],
  ['a query', WIDGET, WORDS, (secret) => ({ url: `https://example.com/in?t=${secret}` })],
  ['the user of a URL', WIDGET, WORDS, (secret) => ({ repoUrl: `https://${secret}@example.com/shop.git` })],
  ['the path of a webhook', WIDGET, GUID, (secret) => ({ uri: `https://hooks.example.com/${secret}` })],
  ['an unknown field', WIDGET, WORDS, (licence) => ({ licence })],
  ['an unknown pair', WIDGET, 'swordfish', (value) => ({ things: [{ key: 'a', value }] })],
  ['a variable at the top', WIDGET, WORDS, (secret) => ({ PAYMENTS_ID: secret })],
])('%s is shown only if the spec has it', (_what, type, secret, holding) => {
  const properties = holding(secret);
  expect(JSON.stringify(shown(type, properties))).not.toContain(secret);
  expect(shown(type, properties, { properties })).toEqual(properties);
});

test('what others build on is shown, even of an unknown type', () => {
  const properties = {
    principalId: GUID,
    farm: ID,
    front: 'shop.azurefd.net',
    endpoints: { blob: 'https://shop.blob.core.windows.net/' },
    keyUriWithVersion: 'https://shop.vault.azure.net/keys/main/0123456789abcdef0123456789abcdef',
    outboundIpAddresses: '20.1.2.3,20.1.2.4',
    provisioningState: 'Succeeded',
    since: '2026-01-01T00:00:00Z',
    port: 5432,
    nodeLabels: { team: 'shop-2' },
    env: [{ name: 'DB', secretRef: 'db-url' }],
  };
  expect(shown(WIDGET, properties)).toEqual(properties);
});

test('the endpoints that Azure lists in a map are shown', () => {
  const properties = { endpoints: { 'AI Foundry API': 'https://Shop.services.ai.azure.com/' } };
  expect(shown('Microsoft.CognitiveServices/accounts', properties)).toEqual(properties);
});

const PASSWORD = 'pä/ss "w+rd" & <more>\\1';
const base64 = (text: string) => Buffer.from(text).toString('base64');
const unicode = (text: string) =>
  text.replace(/[^\w ]/g, (each) => `\\u${each.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`);

test.each<[string, (text: string) => string]>([
  ['as it is', (text) => text],
  ['in JSON', (text) => JSON.stringify(text).slice(1, -1)],
  ['in JSON within JSON', (text) => JSON.stringify(JSON.stringify(text).slice(1, -1)).slice(1, -1)],
  ['in the JSON of .NET', unicode],
  ['in a URL', (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase())],
  ['in a form', (text) => new URLSearchParams({ a: text }).toString().slice(2)],
  ['in XML', (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&#34;')],
  ['in base64', (text) => base64(text).replace(/=+$/, '')],
])('a literal password is taken out of a message that quotes it %s', (_how, encode) => {
  const body = { properties: { administratorPassword: PASSWORD } };
  const texts = secretTextsIn(body, { schema: undefined, desired: body });
  expect(redact(`Not valid: ${encode(PASSWORD)}.`, texts)).toBe('Not valid: <secret>.');
});

test.each(['', 'a', 'ab'])('a secret is taken out of the base64 of a longer text, after "%s"', (before) => {
  expect(redact(base64(`${before}${KEY} and more`), [KEY])).toMatch(/^.{0,4}<secret>.{0,16}$/);
});

test('what an update carries over is taken out of a message, and ordinary words stay', () => {
  const env = Object.entries({ DB: `postgres://shop:${KEY}@db/orders`, LEVEL: 'info', SLOT: 'production', N: '1' });
  const body = { properties: container({ image: 'shop:2', env: env.map(([name, value]) => ({ name, value })) }) };
  const texts = secretTextsIn(body, { schema: schemaOf({ type: APP }), desired: {} });
  expect(redact(`1 error in production, see info: shop:2 refused ${KEY} and "production"`, texts)).toBe(
    '1 error in production, see info: shop:2 refused <secret> and <secret>',
  );
});
