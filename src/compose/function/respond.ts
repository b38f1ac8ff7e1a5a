/** One call of Crossplane's function protocol. Pure. */
import {
  Ready,
  Severity,
  type Resource,
  type RunFunctionRequest,
  type RunFunctionResponse,
  type State,
} from '@crossplane-org/function-sdk-typescript';
import { truncate } from '../../json/text.js';
import { isObject, member, type JsonObject } from '../../json/value.js';
import { groupOf } from '../../kube/objects.js';
import { messageOf } from '../../kube/errors.js';
import { compose } from '../engine/compose.js';
import { InvalidApp } from '../errors.js';
import type { Modules } from '../modules/module.js';
import { isReady, statusOf } from './status.js';

/** Crossplane may also call again after this long, so it is what other functions ask for. */
const TTL = { seconds: 60, nanos: 0 };

/** The message goes into a condition and an event. */
const MESSAGE_LIMIT = 4000;

/** Answers for a composite that is no App. It gives nothing for a step whose input is not its own. */
export type Step = (
  request: RunFunctionRequest,
) => Pick<RunFunctionResponse, 'desired' | 'requirements' | 'conditions'> | undefined;

/**
 * Crossplane deletes whatever a successful answer leaves out. So the answer has all of the App's resources, whatever has
 * been observed, or else it is fatal, which ends the pipeline before anything is applied.
 */
export function respond(request: RunFunctionRequest, modules: Modules, step: Step): RunFunctionResponse {
  const handedOn: RunFunctionResponse = {
    meta: { tag: request.meta?.tag ?? '', ttl: TTL },
    desired: request.desired,
    context: request.context,
    requirements: undefined,
    results: [],
    conditions: [],
  };
  try {
    return { ...handedOn, ...(step(request) ?? { desired: desiredBy(request, modules) }) };
  } catch (error) {
    const reason = error instanceof InvalidApp ? 'InvalidApp' : 'CannotCompose';
    const message = truncate(messageOf(error), MESSAGE_LIMIT);
    return { ...handedOn, results: [{ severity: Severity.SEVERITY_FATAL, reason, message }] };
  }
}

function desiredBy({ observed, desired }: RunFunctionRequest, modules: Modules): State {
  const app = observed?.composite?.resource;
  if (!app) throw new Error('the request has no observed composite resource; send the App there');

  const parts = compose(app, modules).resources.map(({ object }) => {
    const key = keyOf(object);
    return { key, object, observed: observed.resources[key]?.resource };
  });
  const ours = parts.map((part): [string, Resource] => {
    const ready = isReady(part.observed) ? Ready.READY_TRUE : Ready.READY_FALSE;
    return [part.key, { resource: part.object, connectionDetails: {}, ready }];
  });

  const earlier = desired?.composite ?? { resource: {}, connectionDetails: {}, ready: Ready.READY_UNSPECIFIED };
  const status = member(earlier.resource, 'status');
  const resource = { ...earlier.resource, status: { ...(isObject(status) && status), ...statusOf(parts) } };
  return { composite: { ...earlier, resource }, resources: { ...desired?.resources, ...Object.fromEntries(ours) } };
}

/**
 * As kubectl names the object. The kind is in it because Crossplane would lose track of an object whose key passed to
 * another kind. Clusters store keys, so a change here would have every resource deleted.
 */
function keyOf({ apiVersion, kind, metadata }: JsonObject): string {
  return `${(kind as string).toLowerCase()}.${groupOf(apiVersion as string)}/${member(metadata, 'name') as string}`;
}
