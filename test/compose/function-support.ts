import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import {
  FunctionRunnerServiceService,
  RunFunctionRequest,
  type RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { credentials, makeGenericClientConstructor, type ChannelCredentials } from '@grpc/grpc-js';
import forge from 'node-forge';
import { createLoopbackCertificate, type Certificate } from '../../src/testing/certificate.js';

const Client = makeGenericClientConstructor(FunctionRunnerServiceService, 'FunctionRunnerService');
const CHANNEL = { 'grpc.enable_http_proxy': 0, 'grpc.ssl_target_name_override': 'function' };

const DAY_MS = 86_400_000;

/** As Crossplane issues them: with the subject of the CA itself, and no key IDs. */
function issue(authority: Certificate, { usage = 'clientAuth', days = 1 } = {}): Certificate {
  const { cert, key } = createLoopbackCertificate('Crossplane');
  const certificate = forge.pki.certificateFromPem(cert);
  certificate.validity.notAfter = new Date(Date.now() + days * DAY_MS);
  certificate.setExtensions([
    { name: 'basicConstraints', cA: false },
    { name: 'keyUsage', digitalSignature: true },
    { name: 'extKeyUsage', [usage]: true },
  ]);
  certificate.sign(forge.pki.privateKeyFromPem(authority.key), forge.md.sha256.create());
  return { cert: forge.pki.certificateToPem(certificate), key };
}

/** What Crossplane mounts in a function's pod, and ways to call a server that has it. */
export function createCertificates() {
  const [server, authority] = [createLoopbackCertificate('function'), createLoopbackCertificate('Crossplane')];
  const as = (client?: Certificate) =>
    credentials.createSsl(
      Buffer.from(server.cert),
      client && Buffer.from(client.key),
      client && Buffer.from(client.cert),
    );
  return {
    files: { 'tls.crt': server.cert, 'tls.key': server.key, 'ca.crt': authority.cert },
    crossplane: as(issue(authority)),
    authority: as(authority),
    anonymous: as(),
    // Under Crossplane's name, but with another key.
    stranger: () => as(issue(createLoopbackCertificate('Crossplane'))),
    selfSigned: () => as(createLoopbackCertificate('Crossplane')),
    expired: () => as(issue(authority, { days: -0.5 })),
    forServers: () => as(issue(authority, { usage: 'serverAuth' })),
    otherKey: authority.key,
  };
}

/** One call, through the SDK's own service definition. */
export function call(
  port: number,
  as: ChannelCredentials,
  request: Parameters<typeof RunFunctionRequest.fromPartial>[0],
) {
  const client = new Client(`127.0.0.1:${port}`, as, CHANNEL);
  return new Promise<RunFunctionResponse>((resolve, reject) => {
    client.runFunction!(RunFunctionRequest.fromPartial(request), (error, response) =>
      error ? reject(error) : resolve(response),
    );
  }).finally(() => client.close());
}

export const observing = (app: object, resources: Record<string, object> = {}) => ({
  observed: {
    composite: { resource: app },
    resources: Object.fromEntries(Object.entries(resources).map(([key, resource]) => [key, { resource }])),
  },
});

export const desiredIn = ({ desired }: RunFunctionResponse) =>
  Object.fromEntries(Object.entries(desired?.resources ?? {}).map(([key, { resource }]) => [key, resource]));

export const byName = (objects) => Object.fromEntries(objects.map((each) => [each.metadata.name, each]));

/** Runs a program that serves the function, on a free port of loopback. */
export async function startFunction(args: string[], cwd: string, env: object = {}) {
  const child = spawn(process.execPath, [...args, '--address=127.0.0.1:0'], { cwd, env: { ...env } });
  const ended = once(child, 'close');
  const log: string[] = [];
  const lines = createInterface(child.stderr).on('line', (line) => log.push(line));
  await Promise.race([once(lines, 'line'), ended]);
  if (!log[0]?.includes('"msg":"serving"')) {
    child.kill();
    await ended;
    throw new Error(`the function did not start:\n${log.join('\n')}`);
  }
  return {
    port: JSON.parse(log[0]).port as number,
    log,
    async stop() {
      child.kill('SIGTERM');
      return (await ended)[0];
    },
  };
}
