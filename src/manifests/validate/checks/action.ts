import { toActionRequest } from '../../../external/arm/actions/request.js';
import type { JsonObject } from '../../../json/value.js';
import { attempt, type Finding } from '../finding.js';
import { FOR_PROVIDER } from './fields.js';
import { waysOf } from './identity.js';
import { FROM_ELSEWHERE } from './values-from.js';

/** `forProvider` is an `ArmAction`'s, as `valuesFrom` would leave it. */
export function checkAction(forProvider: JsonObject): Finding[] {
  const { resourceId, apiVersion } = forProvider;
  const isKnown = typeof resourceId === 'string' && resourceId !== FROM_ELSEWHERE;
  if (!isKnown && waysOf(forProvider, 'resourceId').length > 0) return [];
  const parameters = {
    resourceId: isKnown ? resourceId : undefined,
    action: '',
    apiVersion: apiVersion as string | undefined,
  };
  return attempt([...FOR_PROVIDER, 'resourceId'], () => toActionRequest(parameters));
}
