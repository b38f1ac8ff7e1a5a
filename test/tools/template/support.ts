import { DeploymentsClient } from '@azure/arm-resourcesdeployments';
import * as fc from 'fast-check';
import { CATALOG } from '../../../src/azure/catalog/catalog.js';
import { parseArmId } from '../../../src/identifiers/index.js';
import type { JsonObject } from '../../../src/json/value.js';
import { parseManifests } from '../../../src/manifests/parse.js';
import type { TemplateRequest } from '../../../src/serializers/index.js';
import { readStack } from '../../../src/tools/stack/read.js';
import { templateOf } from '../../../src/tools/template/template.js';
import { credentialFor, HERE, startRig, type Rig } from '../../testing/emulator/rig.js';

export const API = 'arm.m.crossplane.io/v1beta1';
export const WIDGETS = 'Microsoft.Example/widgets';

export const startAzure = (operationMs = 0) => startRig({ operationMs, retryAfterSeconds: 0, throttle: false });

export interface Deployable {
  template: JsonObject;
  scope: string;
  parameters?: Record<string, { value: unknown }>;
}

/** Deploys through Microsoft's own client, and waits for the end. */
export function deploy({ emulator }: Rig, { template, scope, parameters = {} }: Deployable) {
  const { subscriptionId: own } = emulator.credentials;
  const { subscriptionId, resourceGroup, name } = scope === '/' ? ({} as never) : parseArmId(scope);
  const { deployments } = new DeploymentsClient(
    credentialFor(emulator),
    subscriptionId?.replace('{subscription}', own) ?? own,
    { endpoint: emulator.url, tlsOptions: { ca: emulator.ca } },
  );
  const properties = { mode: 'Incremental' as const, template, parameters };
  const [located, quickly] = [{ ...HERE, properties }, { updateIntervalInMs: 5 }];
  if (resourceGroup) return deployments.createOrUpdate(resourceGroup, 'd', { properties }, quickly);
  if (subscriptionId) return deployments.createOrUpdateAtSubscriptionScope('d', located, quickly);
  if (name) return deployments.createOrUpdateAtManagementGroupScope(name, 'd', located, quickly);
  return deployments.createOrUpdateAtTenantScope('d', located, quickly);
}

/** All that ARM keeps of the deployments. */
export function history({ emulator }: Rig) {
  return JSON.stringify(emulator.deployments().map((id) => emulator.stored(id)));
}

export async function stackOf(objects: readonly object[]) {
  const text = objects.map((object) => JSON.stringify(object)).join('\n---\n');
  return (await readStack([parseManifests('file.yaml', text)], { catalog: CATALOG })).stack;
}

export async function templateFor(objects: readonly object[], subscriptionId?: string) {
  return templateOf(await stackOf(objects), subscriptionId);
}

/** An `ArmResource` in the group `shop`, unless its `forProvider` places it elsewhere. */
export function widget(name: string, { forProvider = {}, ...spec }: Record<string, unknown> = {}, metadata = {}) {
  const placed = Object.keys(forProvider as object).some((key) => /^(parentId|resourceGroupName)/.test(key));
  const defaults = { type: `${WIDGETS}@2024-01-01`, body: HERE, ...(!placed && { resourceGroupName: 'shop' }) };
  return {
    apiVersion: API,
    kind: 'ArmResource',
    metadata: { name, ...metadata },
    spec: { forProvider: { ...defaults, ...(forProvider as object) }, ...spec },
  };
}

export function request(id: string, body: JsonObject = HERE, rest: Partial<TemplateRequest> = {}): TemplateRequest {
  return { id, type: parseArmId(id).type, apiVersion: '2024-01-01', body, initialBody: {}, secretPaths: [], ...rest };
}

const PIECES = ['[', ']', '[[', "'", '"', '{', '}', '${x}', '\\', ' ', '\n', 'copy', 'Copy', '__proto__', '%7B'];
const inner = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.array(fc.constantFrom(...PIECES, "concat('a')", 'subscription().id'), { maxLength: 4 }).map((all) => all.join('')),
);
/** Text that is likely to be taken for code. */
export const anyText = fc.oneof(
  inner,
  inner.map((text) => `[${text}]`),
);
