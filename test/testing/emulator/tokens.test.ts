import { expect, test } from '@jest/globals';
import { ClientAssertionCredential, ClientCertificateCredential } from '@azure/identity';
import { createLoopbackCertificate } from '../../../src/testing/certificate.js';
import type { Emulator } from '../../../src/testing/emulator/index.js';
import { eventually } from '../../support/eventually.js';
import { authorityOf, credentialFor, SCOPE, startRig, verdict } from './rig.js';

const mine = createLoopbackCertificate('mine');
const other = createLoopbackCertificate('other');

function withCertificate(emulator: Emulator, certificate: string) {
  return new ClientCertificateCredential(emulator.credentials.tenantId, 'app', { certificate }, authorityOf(emulator));
}

function withAssertion(emulator: Emulator, token: string) {
  return new ClientAssertionCredential(emulator.credentials.tenantId, 'app', async () => token, authorityOf(emulator));
}

async function startWithApp() {
  const rig = await startRig();
  rig.emulator.addPrincipal({
    clientId: 'app',
    clientSecret: 'right',
    certificate: mine.cert,
    federatedToken: 'a.b.c',
  });
  return rig;
}

test.each([
  ['secret', (emulator: Emulator) => credentialFor(emulator, { clientId: 'app', clientSecret: 'right' })],
  ['certificate', (emulator: Emulator) => withCertificate(emulator, mine.cert + mine.key)],
  ['federated', (emulator: Emulator) => withAssertion(emulator, 'a.b.c')],
])('a %s credential gets a token that ARM accepts', async (kind, credential) => {
  const { emulator, send, group } = await startWithApp();

  const { token } = await credential(emulator).getToken(SCOPE);
  await send('GET', group, undefined, { authorization: `Bearer ${token}` });

  expect(emulator.tokenRequests.at(-1)).toEqual({ clientId: 'app', scope: SCOPE, kind, status: 200 });
  expect(emulator.requests).toMatchObject([{ clientId: 'app', status: 200 }]);
});

test.each([
  ['a wrong secret', 'AADSTS7000215', (emulator: Emulator) => credentialFor(emulator, { clientSecret: 'wrong' })],
  ['an unknown client', 'AADSTS700016', (emulator: Emulator) => credentialFor(emulator, { clientId: 'stranger' })],
  ['an unknown tenant', 'AADSTS90002', (emulator: Emulator) => credentialFor(emulator, { tenantId: 'elsewhere' })],
  ['another certificate', 'AADSTS700027', (emulator: Emulator) => withCertificate(emulator, other.cert + other.key)],
  ['the wrong private key', 'AADSTS700027', (emulator: Emulator) => withCertificate(emulator, mine.cert + other.key)],
  ['another federated token', 'AADSTS700213', (emulator: Emulator) => withAssertion(emulator, 'x.y.z')],
])('%s is refused with %s', async (_name, code, credential) => {
  const { emulator } = await startWithApp();

  await expect(credential(emulator).getToken(SCOPE)).rejects.toThrow(code);
});

test('a scope must name a whole resource', async () => {
  const { emulator } = await startRig();

  await expect(credentialFor(emulator).getToken('https://management.azure.com')).rejects.toThrow('AADSTS1002012');
});

test('replacing a principal retires its old secret', async () => {
  const { emulator } = await startRig();

  emulator.addPrincipal({ clientId: emulator.credentials.clientId, clientSecret: 'rotated' });

  await expect(credentialFor(emulator).getToken(SCOPE)).rejects.toThrow('AADSTS7000215');
  await expect(credentialFor(emulator, { clientSecret: 'rotated' }).getToken(SCOPE)).resolves.toBeDefined();
});

test('ARM tells a missing, an unknown and an expired token apart, and takes a new one', async () => {
  const { emulator, send, group } = await startRig();
  const getWith = async (authorization?: string) => verdict(await send('GET', group, undefined, { authorization }));

  emulator.expireTokens();

  expect(await getWith(undefined)).toBe('401 AuthenticationFailed');
  expect(await getWith('Bearer made-up')).toBe('401 InvalidAuthenticationToken');
  expect(verdict(await send('GET', group))).toBe('401 ExpiredAuthenticationToken');
  expect(await getWith(`Bearer ${(await credentialFor(emulator).getToken(SCOPE)).token}`)).toBe('200');
});

test('a token expires by the clock', async () => {
  const { send, group } = await startRig({ tokenLifetimeSeconds: 1 });

  await eventually(async () => expect(verdict(await send('GET', group))).toBe('401 ExpiredAuthenticationToken'));
});
