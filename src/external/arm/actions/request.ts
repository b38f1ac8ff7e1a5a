import { catalogInUse } from '../../../azure/catalog/catalog.js';
import type { Request } from '../../../azure/http/client.js';
import { parseArmId } from '../../../identifiers/parse.js';
import type { JsonObject } from '../../../json/value.js';

/** The `spec.forProvider` of an `ArmAction`, with its references resolved. */
export interface ActionParameters {
  readonly resourceId?: string;
  readonly action: string;
  readonly apiVersion?: string;
  readonly body?: JsonObject;
}

export function toActionRequest({ resourceId: id, action, apiVersion, body }: ActionParameters): Request {
  if (id === undefined)
    throw new Error('the action has no resource; set resourceId or resourceIdRef in spec.forProvider');
  const { type } = parseArmId(id);
  const version = apiVersion ?? catalogInUse().ofType(type)[0]?.apiVersion;
  if (version === undefined)
    throw new Error(`${type} has no kind to give the API version; set spec.forProvider.apiVersion`);
  return { method: 'POST', id, below: [action], apiVersion: version, body };
}
