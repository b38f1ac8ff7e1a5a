/** Tells ARM's answers from those of whatever stands on the way to it, which know nothing of any resource. */
import { isObject } from '../../../json/value.js';
import { isWebPage, readCauses } from './error-body.js';
import type { ArmResponse } from '../response.js';

/** ARM's gateway puts these on what it sends, and on what it passes on from a service. */
const GATEWAY_HEADERS = ['x-ms-correlation-request-id', 'x-ms-routing-request-id', 'x-ms-failure-cause'];
const OPERATION_HEADERS = ['azure-asyncoperation', 'operation-location', 'location'];
const ENVELOPE = ['id', 'name', 'type', 'location', 'tags', 'properties'];

export function hasGatewayHeaders({ headers }: ArmResponse): boolean {
  return GATEWAY_HEADERS.some((name) => headers[name] !== undefined);
}

/** Whether a 404 was written by ARM or by one of its services. */
export function isArmNotFound(response: ArmResponse): boolean {
  const { method, headers, body } = response;
  // Behind the gateway, a page or plain text comes from a service's web server, which has lost its route.
  if (typeof body === 'string' || headers['content-type']?.includes('html')) return false;
  if (hasGatewayHeaders(response)) return true;
  if (method === 'HEAD') return headers['content-type']?.includes('json') ?? false;
  // API gateways answer in JSON too, but their code, if they have one, only repeats the status.
  return readCauses(body).some(({ code }) => !/^(404|not[ _-]found|)$/i.test(code));
}

/** Whether a 2xx can be ARM's. A DELETE, an action and an operation often end with no body, and a write seldom does. */
export function isArmSuccess(response: ArmResponse): boolean {
  const { method, status, headers, body } = response;
  if (typeof body === 'string' ? isWebPage(body) : !body && headers['content-type']?.includes('html')) return false;
  if (hasGatewayHeaders(response) || OPERATION_HEADERS.some((name) => headers[name] !== undefined)) return true;
  if (typeof body === 'string') return headers['content-type']?.includes('json') ?? false;
  const mayLackResource = status !== 200 || ['GET', 'HEAD', 'DELETE', 'POST'].includes(method);
  return mayLackResource || holdsResource(response);
}

/** Some services answer with `{}`, so only an object that is full of something else is ruled out. */
export function holdsResource(response: ArmResponse): boolean {
  const { body } = response;
  if (!isObject(body)) return false;
  return hasGatewayHeaders(response) || Object.keys(body).length === 0 || ENVELOPE.some((key) => key in body);
}
