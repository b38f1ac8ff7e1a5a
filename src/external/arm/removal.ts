/** What deleting an object does in Azure: a DELETE, another call, a write of the defaults, or nothing. */
import { isDeletable, schemaOf, writeMethod } from '../../azure/catalog/facts.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { withoutReadOnly } from '../../azure/drift/described.js';
import { assess } from '../../azure/drift/drift.js';
import { overlay } from '../../azure/drift/update/overlay.js';
import { writable } from '../../azure/drift/writable.js';
import type { LiveResource, Request } from '../../azure/http/client.js';
import { getAt, setAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { requestFor, vaultUrlAt, type Resource } from './requests.js';

export function isLeftBehind(resource: Resource): boolean {
  const { reset, requests } = overridesFor(resource.type);
  return !reset && !requests?.delete?.method && !isDeletable(resource);
}

/** All that was checked holds for the version that was read. Where deleting is a PUT, that says what is to go. */
export function deleteRequest(resource: Resource, live: LiveResource): Request {
  const request = requestFor(resource, 'delete', { method: 'DELETE' }, live);
  const { inVault } = overridesFor(resource.type).requests?.delete ?? {};
  if (inVault !== undefined) return { ...request, headers: {}, vaultUrl: vaultUrlAt(live.body, inVault) };
  return request.method === 'PUT' ? { ...request, body: writable(live.body) } : request;
}

export function resetRequest(resource: Resource, live: LiveResource): Request {
  const defaults = defaultsOf(resource, live.body);
  const method = writeMethod(resource);
  const request = requestFor(resource, 'update', { method }, live);
  const kept = request.method === 'PUT' ? withoutReadOnly(schemaOf(resource), writable(live.body)) : {};
  return { ...request, body: overlay(kept, defaults) };
}

/** Whether it has its defaults again, which for such a type is to be gone. */
export function isReset(resource: Resource, observed: JsonObject): boolean {
  const { reset } = overridesFor(resource.type);
  if (!reset) return false;
  // Where values are copied, the rest only goes with them, and Azure may answer with its own word for it.
  const desired = defaultsOf(resource, observed, reset.from ? {} : reset.body);
  return assess({ ...resource, desired, observed }).drift.every(({ observed: shown }) => (shown ?? null) === null);
}

function defaultsOf({ type }: Resource, live: JsonObject, base = overridesFor(type).reset?.body): JsonObject {
  return Object.entries(overridesFor(type).reset?.from ?? {}).reduce(
    (body, [to, from]) => setAt(body, parsePath(to), getAt(live, parsePath(from)) ?? ''),
    base ?? {},
  );
}
