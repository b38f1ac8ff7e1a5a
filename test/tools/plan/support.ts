import { createCredential } from '../../../src/azure/http/identity/credentials.js';
import { ArmHttp } from '../../../src/azure/http/http.js';
import { readOnly } from '../../../src/azure/http/read-only.js';
import { Tokens } from '../../../src/azure/http/identity/tokens.js';
import { createTransport } from '../../../src/azure/http/transport.js';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import type { Plan } from '../../../src/tools/plan/entry.js';
import { makePlan, type PlanOptions } from '../../../src/tools/plan/plan.js';
import type { Emulator } from '../../../src/testing/emulator/index.js';
import { stackOf } from '../template/support.js';

export const location = 'westeurope';

export function lineTo({ url, ca, credentials }: Emulator) {
  const cloud = { resourceManager: url, authority: url, audience: url, ca };
  const tokens = new Tokens(() => createCredential({ method: 'secret', ...credentials }, cloud), url);
  return new ArmHttp(url, tokens, readOnly(createTransport(ca)));
}

export function plannerFor(azure: Emulator) {
  const shared = { catalog: CATALOG, http: lineTo(azure), subscriptionId: () => azure.credentials.subscriptionId };
  return async (objects: readonly object[], options: Partial<PlanOptions> = {}) =>
    makePlan(await stackOf(objects), { ...shared, ownerId: undefined, ...options });
}

/** `type` is `service/Kind`, or `ArmResource`. */
export function object(type: string, name: string, forProvider: object, spec: object = {}, metadata: object = {}) {
  const [kind, service] = type.split('/').reverse();
  const apiVersion = `${service ? `${service}.` : ''}arm.m.crossplane.io/v1beta1`;
  return { apiVersion, kind: kind as string, metadata: { name, ...metadata }, spec: { forProvider, ...spec } };
}

export const secret = (name: string, stringData: object, metadata: object = {}) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, ...metadata },
  stringData,
});

export const actionsOf = ({ objects }: Plan) => Object.fromEntries(objects.map(({ name, action }) => [name, action]));
export const entryOf = ({ objects }: Plan, name: string) => objects.find((entry) => entry.name === name);
