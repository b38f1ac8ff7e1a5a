import { describe, expect, test } from '@jest/globals';
import forge from 'node-forge';
import { readAccounts } from '../../src/provider/account.js';
import { toPem } from '../../src/provider/certificate.js';
import { createLoopbackCertificate } from '../../src/testing/certificate.js';

const PRINCIPAL = { clientId: 'c', clientSecret: 'hunter2', tenantId: 't', subscriptionId: 's' };
const IDS = { clientID: 'C', tenantID: 'T', subscriptionID: 'S' };
const json = JSON.stringify(PRINCIPAL, null, 2);

/** Only decides who would sign in. No credential is made, so nothing can be dialled. */
function accounts(spec: object, { credentials = json as string | Buffer, trusted = true, env = {} } = {}) {
  const config = {
    apiVersion: '',
    kind: '',
    metadata: { name: '' },
    spec: { credentials: { source: 'Secret' }, ...spec },
  };
  return readAccounts({ config, trusted, readCredentials: async () => Buffer.from(credentials) }, env);
}
const source = (name: string) => ({ credentials: { source: name }, ...IDS });

describe('a service principal, as people really save it', () => {
  const utf16 = Buffer.from(`\uFEFF${json}`, 'utf16le');
  test.each([
    ['with a byte order mark and CRLF', `\uFEFF${json.replaceAll('\n', '\r\n')}\r\n`],
    ['in UTF-16, from Windows PowerShell', utf16],
    ['in big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['with space around the values', JSON.stringify({ ...PRINCIPAL, clientId: ' c\n' })],
    [
      'with endpoints, which are ignored',
      JSON.stringify({ ...PRINCIPAL, resourceManagerEndpointUrl: 'https://127.0.0.1' }),
    ],
    [
      'in the words of the plain CLI output',
      JSON.stringify({ appId: 'c', password: 'hunter2', tenant: 't', subscriptionId: 's' }),
    ],
    ['as a list of one', `[${json}]`],
  ])('%s', async (_case, credentials) => {
    expect(await accounts({}, { credentials })).toEqual(await accounts({}));
  });

  test('gives way to the IDs in the spec', async () => {
    expect(await accounts(IDS)).toMatchObject([
      { subscriptionId: 'S', identity: { method: 'secret', clientId: 'C', tenantId: 'T', clientSecret: 'hunter2' } },
    ]);
  });

  test.each([
    ['{"clientSecret": "hunter2",', 'the credentials are not a JSON object: expected {"clientId"'],
    ['[]', 'the credentials are not a JSON object'],
    [JSON.stringify({ ...PRINCIPAL, tenantId: 7 }), 'tenantId in the credentials must be a string'],
    [
      JSON.stringify({ ...PRINCIPAL, subscriptionId: '' }),
      'no subscriptionID is given; set spec.subscriptionID in the provider config, or subscriptionId',
    ],
    [JSON.stringify({ ...PRINCIPAL, clientSecret: null }), 'neither clientSecret nor clientCertificate'],
  ])('%s is refused without being quoted', async (credentials, expected) => {
    const { message } = await accounts({}, { credentials }).catch((error) => error);
    expect(message).toContain(expected);
    expect(message).not.toContain('hunter2');
  });
});

describe('clouds', () => {
  test.each([
    [undefined, 'azure.com', 'microsoftonline.com', 'windows.net', undefined],
    ['usgovernment', 'usgovcloudapi.net', 'microsoftonline.us', 'usgovcloudapi.net', 'usgovvirginia'],
    ['China', 'chinacloudapi.cn', 'chinacloudapi.cn', 'chinacloudapi.cn', 'chinanorth3'],
  ])('%s has its own endpoint, authority and audience', async (environment, arm, login, core, homeRegion) => {
    const [account] = await accounts({ environment });
    expect(account?.cloud).toEqual({
      resourceManager: `https://management.${arm}`,
      authority: `https://login.${login}`,
      audience: `https://management.core.${core}/`,
      homeRegion,
    });
  });

  test('an unknown one lists the choices', async () => {
    await expect(accounts({ environment: 'german' })).rejects.toThrow('expected one of public, usgovernment, china');
  });
});

describe("the pod's identity", () => {
  test.each([
    ['UserAssignedManagedIdentity', {}, { method: 'managed', clientId: 'C' }],
    ['SystemAssignedManagedIdentity', {}, { method: 'managed' }],
    ['OIDCTokenFile', {}, { method: 'workload', tokenFilePath: '/var/run/secrets/azure/tokens/azure-identity-token' }],
    [
      'OIDCTokenFile',
      { AZURE_FEDERATED_TOKEN_FILE: '/token' },
      { tenantId: 'T', clientId: 'C', tokenFilePath: '/token' },
    ],
    ['Upbound', {}, { method: 'workload', tokenFilePath: '/var/run/secrets/upbound.io/provider/token' }],
  ])('%s with %j serves a cluster config, and no namespaced one', async (name, env, identity) => {
    expect(await accounts(source(name), { env })).toMatchObject([{ identity, subscriptionId: 'S' }]);
    await expect(accounts(source(name), { env, trusted: false })).rejects.toThrow('for a ClusterProviderConfig only');
  });

  test('a namespaced config cannot choose where requests go', async () => {
    const endpoints = { resourceManager: 'https://127.0.0.1:1', authority: 'https://127.0.0.1:1' };
    await expect(accounts({ endpoints }, { trusted: false })).rejects.toThrow('spec.endpoints is for a Cluster');
  });

  test('msiEndpoint is refused, since ignoring it would ask another identity service', async () => {
    const spec = { ...source('UserAssignedManagedIdentity'), msiEndpoint: 'http://127.0.0.1:1' };
    await expect(accounts(spec)).rejects.toThrow('AZURE_POD_IDENTITY_AUTHORITY_HOST');
  });
});

describe('a client certificate', () => {
  const { cert, key } = createLoopbackCertificate('app');
  const chain = [createLoopbackCertificate('authority').cert, cert].map((pem) => forge.pki.certificateFromPem(pem));
  const archive = btoa(
    forge.asn1.toDer(forge.pkcs12.toPkcs12Asn1(forge.pki.privateKeyFromPem(key), chain, 'pw')).getBytes(),
  );

  test('may be PEM, or PEM in base64', async () => {
    expect([await toPem(cert + key, undefined), await toPem(btoa(cert + key), undefined)]).toEqual([
      cert + key,
      cert + key,
    ]);
  });

  test("may be PKCS#12, from which the key's own certificate is taken", async () => {
    expect(await toPem(archive, 'pw')).toBe(cert + forge.pki.privateKeyToPem(forge.pki.privateKeyFromPem(key)));
    await expect(toPem(archive, 'wrong')).rejects.toThrow('check it and clientCertificatePassword');
  });
});
