import { createHash } from 'node:crypto';
import type { ArmClient, ResourceRef } from '../../arm/client.js';
import { ArmError, toArmError } from '../../arm/errors.js';
import { provisioningPhase, provisioningState, type Progress } from '../../arm/operations.js';
import { parseArmId, withoutFinalSlash } from '../../identifiers/parse.js';
import { getAt } from '../../json/access.js';
import type { Json, JsonObject } from '../../json/value.js';
import type { ArmRequest } from '../../serializers/request.js';
import { toTemplate } from '../../serializers/template.js';
import { DEPLOYMENT_API_VERSION } from '../../serializers/template/resource.js';
import { addressOf } from '../../serializers/template/scopes.js';

/** Stands in for the provisioning state of a Deployment that is not in Azure's history. */
export const NO_DEPLOYMENT = 'NotFound';

/**
 * The one Deployment through which a resource is written. Since the resource's ID gives its name, it is never lost, and
 * each write replaces the last one in the history.
 */
export function deploymentOf(resourceId: string): ResourceRef {
  const id = withoutFinalSlash(resourceId);
  const hash = createHash('sha256').update(id.toLowerCase()).digest('hex').slice(0, 20);
  const label = parseArmId(id)
    .name.toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 32);
  const provider = `${withoutFinalSlash(addressOf(id).scope)}/providers/Microsoft.Resources`;
  return { id: `${provider}/deployments/armature-${label}-${hash}`, apiVersion: DEPLOYMENT_API_VERSION };
}

export interface Deployment extends ResourceRef {
  readonly properties: JsonObject;
  /** Of the resource. */
  readonly location: Json | undefined;
}

/** Throws for a body that no template can hold, which is why it comes before the intent is stored. */
export function toDeployment(request: ArmRequest): Deployment {
  const { template, parameters } = toTemplate(request);
  const properties = { mode: 'Incremental', template, parameters };
  return { ...deploymentOf(request.id), properties, location: request.body.location };
}

export async function deploy(arm: ArmClient, deployment: Deployment, signal: AbortSignal): Promise<Progress> {
  const isInGroup = parseArmId(deployment.id).resourceGroup !== undefined;
  const location = isInGroup ? undefined : await regionFor(arm, deployment, signal);
  const progress = await arm.put(deployment, { body: { location, properties: deployment.properties }, signal });
  // It is followed by its ID, so no operation URL is kept.
  return { phase: 'running', retryAfter: progress.phase === 'running' ? progress.retryAfter : undefined };
}

/** Above a group, Azure asks where to keep the Deployment's record, and refuses another answer for the same name later. */
async function regionFor(arm: ArmClient, deployment: Deployment, signal: AbortSignal): Promise<string> {
  const regions = [(await arm.get(deployment, signal))?.body.location, deployment.location];
  return regions.find((each): each is string => typeof each === 'string' && !/^global$/i.test(each)) ?? arm.homeRegion;
}

export async function readDeployment(
  arm: ArmClient,
  resourceId: string,
  signal: AbortSignal,
): Promise<{ state: string; progress: Progress }> {
  const deployment = deploymentOf(resourceId);
  const { body } = (await arm.get(deployment, signal)) ?? {};
  const state = provisioningState(body);
  if (state === undefined) return { state: NO_DEPLOYMENT, progress: { phase: 'lost' } };
  const phase = provisioningPhase(body);
  if (phase === 'running') return { state, progress: { phase, retryAfter: undefined } };
  if (phase === 'succeeded') return { state, progress: { phase: 'done', result: undefined } };

  const correlationId = getAt(body, ['properties', 'correlationId']);
  const headers = { 'x-ms-correlation-request-id': typeof correlationId === 'string' ? correlationId : undefined };
  const cause = getAt(body, ['properties', 'error']);
  const failure = { method: 'GET', url: deployment.id, status: 200, headers, body: cause } as const;
  return { state, progress: { phase, error: toArmError(failure, `${deployment.id} ended as ${state}`) } };
}

/**
 * Resolves to whether Azure is still at it. An entry that it will not let go, say under a lock, is no reason to keep an
 * object: Azure prunes its history.
 */
export async function removeDeployment(arm: ArmClient, resourceId: string, signal: AbortSignal): Promise<boolean> {
  try {
    return (await arm.delete(deploymentOf(resourceId), signal)).phase === 'running';
  } catch (error) {
    if (!(error instanceof ArmError) || error.class === 'retry' || error.class === 'throttled') throw error;
    return false;
  }
}
