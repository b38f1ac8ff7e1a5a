import type { Address } from '../address.js';
import type { Behaviour, Pattern, Request } from '../behaviours/behaviour.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { refusal, withHeaders, type Call, type Reply } from '../http.js';
import { isObject, mergePatch, objectAt, valueAt, without, withValue, type Json } from '../json.js';
import { accepted, acceptInVain, chooseCourse, type Course } from './course.js';
import { requireConditions, requireLivingGroup, requireTurn } from './guards.js';
import { requireAncestors, requireEntry } from './lookup.js';
import { applyPolicies } from './policies.js';
import { save } from './save.js';
import { PROVISIONING_STATE, withState } from './shape.js';
import { recover, recordToRecover } from './soft-delete.js';
import type { Entry } from '../state/store.js';
import { bodyOf, validate } from './validate.js';
import { asStored, show } from './view.js';
import { countWrite, requireRoom } from './write-limits.js';

export function putResource(cloud: Cloud, call: Call, address: Address): Reply {
  requireAncestors(cloud.store, address);
  const previous = cloud.store.find(address)?.body;
  const sent = (behaviourOf(address.type).merged ?? []).reduce((body, path) => {
    const had = valueAt(previous, path);
    return isObject(had) ? withValue(body, path, mergePatch(had, mergePatch({}, objectAt(body, path)))) : body;
  }, bodyOf(call));
  return write(cloud, call, address, sent);
}

/** A JSON merge patch, except that `tags` is replaced whole. */
export function patchResource(cloud: Cloud, call: Call, address: Address): Reply {
  const entry = requireEntry(cloud.store, address);
  const current = asStored(cloud.store, entry);
  const patch = patchTaken(entry.behaviour, call);
  const base = without(current, 'tags' in patch ? ['tags', PROVISIONING_STATE] : [PROVISIONING_STATE]);
  const reply = write(cloud, call, address, mergePatch(base, patch));
  return reply.status === 201 ? { ...reply, status: 200 } : reply;
}

function patchTaken({ type, patch: takes }: Behaviour, call: Call): Json {
  if (takes === 'none') throw refusal(405, 'MethodNotAllowed', `${type} does not support PATCH.`);
  const patch = bodyOf(call);
  if (takes === undefined) return patch;
  if (takes === 'tags' && Object.keys(objectAt(patch, 'properties')).length > 0) {
    throw refusal(400, 'OnlyTagsSupportedForPatch', `A PATCH of ${type} may only have tags.`);
  }
  return [takes].flat().reduce((taken, path) => withValue(taken, path, valueAt(patch, path)), {});
}

function write(cloud: Cloud, call: Call, address: Address, requested: Json): Reply {
  const { store } = cloud;
  const sent = applyPolicies(cloud.policies, address, requested);
  const existing = store.find(address);
  const { create, update } = behaviourOf(address.type);
  const usual = existing ? update : create;

  cloud.subscriptions.requireRegistration(address);
  requireLivingGroup(store, address);
  const collision = requireTurn(cloud, address);
  requireConditions(call, address, existing);
  const request = requestOf(cloud, call);
  validate(store, address, sent, request);
  requireRoom(existing);
  const deleted = existing ? undefined : recordToRecover(cloud, address, sent);
  if (collision) return acceptInVain(cloud, call, address, usual, collision);

  const fallback: Pattern = { status: usual.status, poll: ['azure-asyncoperation'], state: 'Updating' };
  const course = chooseCourse(cloud, call, usual, fallback);
  const previous = existing?.body;
  const recovered = deleted && recover(cloud, deleted);
  const entry =
    recovered && deleted.rule.recoveredBy !== 'any create'
      ? recovered
      : save(cloud, address, withoutIgnored(cloud, call, sent, existing && asStored(store, existing)), request);
  store.noteVersion(entry, request.apiVersion);
  const remaining = countWrite(entry);
  if (!existing) hideIfAsked(cloud, call, entry, course);
  if (usual.lags) hide(cloud, entry, course.ms);
  if (course.pattern.poll) return withHeaders(provision(cloud, call, entry, course, previous), remaining);

  const reply = withHeaders({ ...show(store, entry), status: usual.status }, remaining);
  return usual.relativeLocation ? withHeaders(reply, { location: encodeURI(address.id) }) : reply;
}

function requestOf({ tenant }: Cloud, call: Call): Request {
  const { method, headers, query } = call;
  const apiVersion = query.get('api-version') ?? undefined;
  return { method, headers, apiVersion, body: bodyOf(call), clientId: tenant.grantOf(call)?.clientId };
}

function hideIfAsked(cloud: Cloud, call: Call, entry: Entry, { pattern, ms }: Course): void {
  const fault = cloud.faults.take(call, 'hiddenMs');
  if (fault) hide(cloud, entry, (pattern.poll ? ms : 0) + fault.hiddenMs);
}

function hide({ operations }: Cloud, entry: Entry, ms: number): void {
  entry.hidden = true;
  operations.after(ms, () => (entry.hidden = false));
}

export function withoutIgnored({ faults }: Cloud, call: Call, sent: Json, previous: Json | undefined): Json {
  const paths = faults.take(call, 'ignore')?.ignore ?? [];
  return paths.reduce((body, path) => withValue(body, path, valueAt(previous, path)), sent);
}

/** The new values show from the start, so to a client "no difference" does not mean "done". */
function provision(cloud: Cloud, call: Call, entry: Entry, course: Course, previous: Json | undefined): Reply {
  const { store, operations } = cloud;
  const { address, behaviour } = entry;
  const { pattern, ms, error } = course;

  function conclude(): void {
    entry.pending = undefined;
    entry.createFailed = error !== undefined && !previous;
    const canShowFailure = behaviour.state?.path === PROVISIONING_STATE && !pattern.invisible;
    if (!error) store.update(entry, withState(behaviour, entry.body, behaviour.state?.settled));
    else if (canShowFailure) store.update(entry, withState(behaviour, entry.body, pattern.failed ?? 'Failed'));
    else if (previous) store.update(entry, previous);
    else store.remove(entry);
  }

  const operation = operations.begin({
    address,
    ms,
    error,
    finish() {
      // A test may have replaced or removed the resource in the meantime.
      if (entry.pending?.operation === operation) conclude();
      return show(store, entry);
    },
  });
  entry.pending = { operation, invisible: pattern.invisible };
  store.update(entry, withState(behaviour, entry.body, pattern.state));
  return accepted(cloud, call, pattern, operation, show(store, entry));
}
