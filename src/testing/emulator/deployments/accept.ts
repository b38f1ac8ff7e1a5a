import { createHash, randomUUID } from 'node:crypto';
import type { Address } from '../address.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { gatewayRefusal, Refusal, type Call } from '../http.js';
import { isObject, objectAt, sameText, textAt, valueAt, type Json } from '../json.js';
import { requireLivingGroup } from '../resources/guards.js';
import { compactLocation } from '../locations.js';
import { requireAncestors } from '../resources/lookup.js';
import { bodyOf, nameRefusal } from '../resources/validate.js';
import { errorOf } from './errors.js';
import { toStrictJson } from './lenient.js';
import { planOf, type Plan } from './plan.js';

const MAX_NAME = 64;
const MAX_BYTES = 4 * 1024 * 1024;

/** Validates a request for a deployment, and returns its plan and its first entry in the history. */
export function accept(cloud: Cloud, call: Call, address: Address, scope: Address): { plan: Plan; record: Json } {
  requireAncestors(cloud.store, address);
  requireLivingGroup(cloud.store, address);
  checkName(address.name);
  if (Buffer.byteLength(call.text) > MAX_BYTES) {
    throw gatewayRefusal(413, 'RequestContentTooLarge', 'The request content exceeds the maximum size of 4 MB.');
  }
  const body = bodyOf({ ...call, text: toStrictJson(call.text) });
  const location = locationOf(body, scope, cloud.store.find(address)?.body);
  const template = valueAt(body, 'properties.template');
  if (!isObject(template) || !sameText(textAt(body, 'properties.mode'), 'Incremental')) {
    throw gatewayRefusal(400, 'InvalidRequestContent', 'The emulator needs an inline template and mode Incremental.');
  }
  const plan = planOf(cloud, {
    address,
    scope,
    location,
    template,
    parameters: objectAt(body, 'properties.parameters'),
  });
  preflight(cloud, address, plan);

  const properties = {
    templateHash: createHash('sha256').update(JSON.stringify(template)).digest().readBigUInt64BE().toString(),
    parameters: template['parameters'] && plan.parameters,
    mode: 'Incremental',
    provisioningState: 'Accepted',
    timestamp: new Date(cloud.operations.now).toISOString(),
    correlationId: call.headers['x-ms-correlation-request-id'] ?? randomUUID(),
  };
  return { plan, record: { location, tags: body['tags'], template, properties } };
}

function checkName(name: string): void {
  if (name.length > MAX_NAME) {
    const message = `The deployment name '${name}' is longer than ${MAX_NAME} characters.`;
    throw gatewayRefusal(400, 'DeploymentNameLengthLimitExceeded', message);
  }
  if (!/^[\w.()-]+$/.test(name)) {
    throw gatewayRefusal(400, 'DeploymentNameInvalidCharacters', `The deployment name '${name}' is not valid.`);
  }
}

function locationOf(body: Json, scope: Address, previous: Json | undefined): string | undefined {
  const sent = textAt(body, 'location');
  if (scope.level === 'group') {
    if (sent === undefined) return undefined;
    throw gatewayRefusal(400, 'InvalidDeployment', "The 'location' property is not allowed at resource group scope.");
  }
  if (!sent) throw gatewayRefusal(400, 'InvalidDeployment', "The 'location' property must be specified at this scope.");
  const fixed = textAt(previous, 'location') ?? compactLocation(sent);
  if (fixed === compactLocation(sent)) return fixed;
  throw gatewayRefusal(409, 'InvalidDeploymentLocation', `The deployment already exists in location '${fixed}'.`);
}

/** Resource providers with global names are asked about them before anything is deployed. */
function preflight({ store }: Cloud, deployment: Address, { steps }: Plan): void {
  const causes = steps.flatMap(({ address, wanted }) => {
    const behaviour = behaviourOf(address.type);
    const asked = wanted && behaviour.nameTaken && !store.find(address);
    const refusal = asked ? nameRefusal(store, behaviour, address.name) : undefined;
    return refusal ? [errorOf(refusal.reply)] : [];
  });
  if (causes.length === 0) return;
  const details = [
    { code: 'PreflightValidationCheckFailed', message: 'Preflight validation failed.', details: causes },
  ];
  const message = `The template deployment '${deployment.name}' is not valid. See inner errors for details.`;
  throw new Refusal(400, { code: 'InvalidTemplateDeployment', message, details });
}
