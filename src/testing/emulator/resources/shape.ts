import { randomUUID } from 'node:crypto';
import type { Behaviour, Context } from '../behaviours/behaviour.js';
import { mergePatch, textAt, valueAt, without, withValue, type Json } from '../json.js';
import { compactLocation, displayLocation } from '../locations.js';

export const PROVISIONING_STATE = 'properties.provisioningState';

/** What a resource provider makes of a PUT body, once it has settled. Only secrets and assigned values carry over. */
export function shape(behaviour: Behaviour, sent: Json, previous: Json | undefined, context: Context): Json {
  const { defaults = {}, withheld = [], kept = [], state } = behaviour;
  // Merging over nothing drops the nulls, which count as omitted.
  let body = mergePatch(defaults, mergePatch({}, without(ownFields(behaviour, sent), [PROVISIONING_STATE])));
  body = withSystemIdentity(withLocation(behaviour, body), previous, context);

  for (const path of [...withheld, ...kept])
    body = withValue(body, path, valueAt(body, path) ?? valueAt(previous, path));
  for (const [path, value] of Object.entries(behaviour.assigned?.(context, body) ?? {})) {
    body = withValue(body, path, valueAt(previous, path) ?? value);
  }
  for (const [path, value] of Object.entries(behaviour.overruled?.(body, context) ?? {})) {
    body = withValue(body, path, value);
  }
  return withState(behaviour, body, state?.settled);
}

/** A resource without the parts that are worked out each time it is shown. */
export function ownFields({ embeds = {} }: Behaviour, resource: Json): Json {
  return without(resource, ['id', 'name', 'type', 'etag', 'systemData', ...Object.keys(embeds)]);
}

export function withState({ state }: Behaviour, body: Json, value: string | undefined): Json {
  return state && value !== undefined ? withValue(body, state.path, value) : body;
}

function withLocation({ location: style }: Behaviour, body: Json): Json {
  if (style === 'none') return without(body, ['location', 'tags']);
  const location = textAt(body, 'location');
  if (location === undefined) return body;
  return { ...body, location: style === 'display' ? displayLocation(location) : compactLocation(location) };
}

function withSystemIdentity(body: Json, previous: Json | undefined, { tenantId }: Context): Json {
  if (!/SystemAssigned/i.test(textAt(body, 'identity.type') ?? '')) {
    return without(body, ['identity.principalId', 'identity.tenantId']);
  }
  const principalId = textAt(previous, 'identity.principalId') ?? randomUUID();
  return mergePatch(body, { identity: { principalId, tenantId } });
}
