import { createHash } from 'node:crypto';
import type { ArmClient, Request, ResourceRef } from '../../azure/http/client.js';
import { ArmError, toArmError } from '../../azure/http/errors/errors.js';
import { provisioningPhase, provisioningState, type Progress } from '../../azure/http/operations.js';
import { schemaOf } from '../../azure/catalog/facts.js';
import { hiddenPathsIn } from '../../azure/drift/secrecy.js';
import { parseArmId, withoutFinalSlash } from '../../identifiers/parse.js';
import { getAt } from '../../json/access.js';
import { formatPath } from '../../json/path.js';
import type { Json, JsonObject } from '../../json/value.js';
import { toTemplate } from '../../serializers/template/index.js';
import { DEPLOYMENT_API_VERSION } from '../../serializers/template/resource.js';
import { addressOf } from '../../serializers/template/scopes.js';
import type { Wanted } from './wanted.js';

/** Stands in for the provisioning state of a Deployment that is not in Azure's history. */
export const NO_DEPLOYMENT = 'NotFound';

const MOST_REGIONS = 10;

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
export function toDeployment(wanted: Wanted, body: JsonObject, secrets: readonly string[]): Deployment {
  // A template stays readable in Azure's history, and an update may carry over secrets that are not the spec's.
  const found = hiddenPathsIn(body, { schema: schemaOf(wanted), texts: secrets, desired: wanted.desired });
  const secretPaths = [...(wanted.secretPaths ?? []), ...found.map(formatPath)];
  const { template, parameters } = toTemplate({ ...wanted, body, initialBody: {}, secretPaths });
  const properties = { mode: 'Incremental', template, parameters };
  return { ...deploymentOf(wanted.id), properties, location: body.location };
}

type Send = (request: Request) => Promise<Progress>;

export async function deploy(
  arm: ArmClient,
  deployment: Deployment,
  send: Send,
  signal: AbortSignal,
): Promise<Progress> {
  const { id, apiVersion, properties } = deployment;
  const isInGroup = parseArmId(id).resourceGroup !== undefined;
  const location = isInGroup ? undefined : await regionFor(arm, deployment, signal);
  const progress = await send({ id, apiVersion, method: 'PUT', body: { location, properties } });
  // It is followed by its ID, so no operation URL is kept.
  return { phase: 'running', retryAfter: progress.phase === 'running' ? progress.retryAfter : undefined };
}

/**
 * Above a group, Azure asks where to keep the Deployment's record, and refuses another answer for the same name later. It
 * allows only so many regions in all, so once they are used up, one of them has to do.
 */
async function regionFor(arm: ArmClient, deployment: Deployment, signal: AbortSignal): Promise<string> {
  const kept = regionOf((await arm.get(deployment, signal))?.body.location);
  if (kept) return kept;
  const preferred = regionOf(deployment.location) ?? arm.homeRegion;
  const scope = { ...deployment, id: parseArmId(deployment.id).parentId };
  const used = new Set<string>();
  for await (const { location } of arm.list(scope, '/providers/Microsoft.Resources/deployments', signal)) {
    const region = regionOf(location);
    if (region === preferred) break;
    if (region && used.add(region).size === MOST_REGIONS) return region;
  }
  return preferred;
}

function regionOf(location: Json | undefined): string | undefined {
  const region = typeof location === 'string' ? location.replaceAll(' ', '').toLowerCase() : undefined;
  return region === 'global' ? undefined : region;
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

/** An entry that Azure will not let go, say under a lock, is no reason to keep an object: Azure prunes its history. */
export async function removeDeployment(resourceId: string, send: Send): Promise<Progress> {
  try {
    return await send({ ...deploymentOf(resourceId), method: 'DELETE' });
  } catch (error) {
    if (!(error instanceof ArmError) || error.class === 'retry' || error.class === 'throttled') throw error;
    return { phase: 'failed', error };
  }
}
