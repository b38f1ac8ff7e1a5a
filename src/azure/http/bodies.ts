/** The body of a successful answer, once it is known to be what was asked for. */
import { isList, isObject, type JsonObject } from '../../json/value.js';
import { ArmError, IF_AZURE_FAILS, notFromArm } from './errors/errors.js';
import { hasGatewayHeaders, holdsResource } from './errors/provenance.js';
import type { ArmResponse } from './response.js';

export function resourceIn(response: ArmResponse): JsonObject {
  const body = objectIn(response);
  if (holdsResource(response)) return body;
  throw notFromArm(response);
}

/** A few services leave `value` out of an empty list. From anyone else, that is no list at all. */
export function pageIn(response: ArmResponse): { value: JsonObject[]; nextLink: string | undefined } {
  const { value, nextLink, error } = objectIn(response);
  if (!isList(value) && (!hasGatewayHeaders(response) || value || error)) throw notFromArm(response);
  return {
    value: isList(value) ? value.filter(isObject) : [],
    nextLink: typeof nextLink === 'string' && nextLink !== '' ? nextLink : undefined,
  };
}

function objectIn({ body, status }: ArmResponse): JsonObject {
  if (isObject(body)) return body;
  throw new ArmError(`Azure answered HTTP ${status} without a JSON object; ${IF_AZURE_FAILS}`, {
    class: 'retry',
    refused: false,
  });
}
