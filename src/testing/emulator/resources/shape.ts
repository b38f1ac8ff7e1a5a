import { randomUUID } from 'node:crypto';
import type { Behaviour, Context } from '../behaviours/behaviour.js';
import { inTurn } from '../behaviours/rewrites.js';
import { mergePatch, objectAt, sameText, textAt, valueAt, without, withValue, type Json } from '../json.js';
import { compactLocation, displayLocation } from '../locations.js';

export const PROVISIONING_STATE = 'properties.provisioningState';
const USER_IDENTITIES = 'identity.userAssignedIdentities';

/** What a resource provider makes of a PUT body, once it has settled. Only secrets and assigned values carry over. */
export function shape(behaviour: Behaviour, sent: Json, context: Context): Json {
  const { previous } = context;
  const { defaults = {}, withheld = [], kept = [], rewrites = [], state } = behaviour;
  // Merging over nothing drops the nulls, which count as omitted.
  let body = mergePatch(
    defaults,
    mergePatch({}, without(ownFields(behaviour, sent), [PROVISIONING_STATE, 'systemData'])),
  );
  body = withUserIdentities(withSystemIdentity(withLocation(behaviour, body, context), context), context);

  for (const path of [...withheld, ...kept])
    body = withValue(body, path, valueAt(body, path) ?? valueAt(previous, path));
  for (const [path, value] of Object.entries(behaviour.assigned?.(context, body) ?? {})) {
    body = withValue(body, path, valueAt(previous, path) ?? value);
  }
  for (const [path, value] of Object.entries(behaviour.overruled?.(body, context) ?? {})) {
    body = withValue(body, path, value);
  }
  return withState(behaviour, inTurn(...rewrites)(body, context), state?.settled);
}

/** A resource without the parts that are worked out each time it is shown. */
export function ownFields({ embeds = {} }: Behaviour, resource: Json): Json {
  return without(resource, ['id', 'name', 'type', 'etag', ...Object.keys(embeds)]);
}

export function withState({ state }: Behaviour, body: Json, value: string | undefined): Json {
  return state && value !== undefined ? withValue(body, state.path, value) : body;
}

function withLocation({ location: style }: Behaviour, body: Json, { address, find, previous }: Context): Json {
  if (style === 'none') return without(body, ['location', 'tags']);
  if (style === 'inherited')
    return withValue(without(body, ['tags']), 'location', find(address.parent?.id)?.['location']);
  const location = textAt(body, 'location') ?? textAt(previous, 'location');
  if (location === undefined) return body;
  return { ...body, location: style === 'display' ? displayLocation(location) : compactLocation(location) };
}

function withSystemIdentity(body: Json, { previous, tenantId }: Context): Json {
  if (!/SystemAssigned/i.test(textAt(body, 'identity.type') ?? '')) {
    return without(body, ['identity.principalId', 'identity.tenantId']);
  }
  const principalId = textAt(previous, 'identity.principalId') ?? randomUUID();
  return mergePatch(body, { identity: { principalId, tenantId: textAt(previous, 'identity.tenantId') ?? tenantId } });
}

/** Each comes back with its IDs. One that does not exist is accepted, and gets IDs of its own. */
function withUserIdentities(body: Json, { previous, find }: Context): Json {
  if (/^(None|SystemAssigned)$/i.test(textAt(body, 'identity.type') ?? '')) return without(body, [USER_IDENTITIES]);
  const had = Object.entries(objectAt(previous, USER_IDENTITIES));
  const described = Object.keys(objectAt(body, USER_IDENTITIES)).map((id) => {
    const known = had.find(([other]) => sameText(other, id))?.[1];
    const idOf = (name: string): string =>
      textAt(known, name) ?? textAt(find(id), `properties.${name}`) ?? randomUUID();
    return [id, { principalId: idOf('principalId'), clientId: idOf('clientId') }];
  });
  return described.length > 0 ? withValue(body, USER_IDENTITIES, Object.fromEntries(described)) : body;
}
