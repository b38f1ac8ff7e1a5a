import { STATUS_CODES } from 'node:http';
import type { ErrorDetail } from '../api.js';
import type { Reply } from '../http.js';
import { textAt, valueAt } from '../json.js';

/** The name that ARM gives a status, such as `BadRequest`. */
export function statusName(status: number): string {
  return STATUS_CODES[status]?.replaceAll(' ', '') ?? String(status);
}

/** A refusal's error. One that is not in ARM's envelope is passed on as text, under the name of its status. */
export function errorOf({ status, body }: Reply): ErrorDetail {
  if (textAt(body, 'error.code') !== undefined) return valueAt(body, 'error') as ErrorDetail;
  return { code: statusName(status), message: typeof body === 'string' ? body : JSON.stringify(body ?? {}) };
}

export function resourceFailure(target: string, cause: ErrorDetail): ErrorDetail {
  const message = "The resource write operation failed to complete, because it reached terminal state 'Failed'.";
  return { code: 'ResourceDeploymentFailure', target, message, details: [cause] };
}

export function deploymentFailure(target: string, details: readonly ErrorDetail[]): ErrorDetail {
  const message = 'At least one resource deployment operation failed. Please list deployment operations for details.';
  return { code: 'DeploymentFailed', target, message, details };
}
