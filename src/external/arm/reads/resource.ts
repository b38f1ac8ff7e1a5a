/** Reads a resource as its type asks, and the parts that its GET leaves out. */
import { isAmong, passes } from '../../../azure/catalog/conditions.js';
import { descriptorOf } from '../../../azure/catalog/facts.js';
import { overridesFor } from '../../../azure/catalog/overrides.js';
import { fromAnswer } from '../../../azure/catalog/parts.js';
import type { Part } from '../../../azure/catalog/protocol.js';
import type { ArmClient, LiveResource } from '../../../azure/http/client.js';
import { ArmError, IF_AZURE_FAILS } from '../../../azure/http/errors/errors.js';
import { parseArmId, TENANT, toUrlPath } from '../../../identifiers/parse.js';
import { getAt, setAt } from '../../../json/access.js';
import { parsePath } from '../../../json/path.js';
import type { JsonObject } from '../../../json/value.js';
import { asMeant } from '../error-rules.js';
import type { PartRead } from '../machine/decision.js';
import { requestFor, toRequest, type Resource } from '../requests.js';

const USUAL_READS = { GET: { method: 'GET' }, HEAD: { method: 'HEAD' }, list: { method: 'POST', at: 'list' } } as const;

/** Gives nothing where ARM says that it is not there. `desired` is the spec's body, if that is at hand. */
export async function readResource(
  arm: ArmClient,
  resource: Resource,
  desired: JsonObject,
  signal: AbortSignal,
): Promise<LiveResource | undefined> {
  const { requests, absentWhen = [] } = overridesFor(resource.type);
  const request = requestFor(resource, 'read', USUAL_READS[descriptorOf(resource)?.readBy ?? 'GET']);
  const live = await arm.read(request, signal).catch((error: unknown) => {
    const meant = error instanceof ArmError ? asMeant(resource.type, error) : error;
    if (meant instanceof ArmError && meant.class === 'notFound') return undefined;
    throw meant;
  });
  if (!live || live.isHead) return live;
  if (requests?.read?.select) return elementOf(live, requests.read.select, resource);

  // A state that the spec itself asks for, such as `Disabled`, is that of a resource which is there.
  const tests = [...absentWhen, ...DELETED].filter(({ path }) => {
    const asked = getAt(desired, parsePath(path));
    return asked === undefined || !isAmong(getAt(live.body, parsePath(path)) ?? null, [asked]);
  });
  if (tests.some((test) => passes(test, live.body))) return undefined;
  return Object.keys(live.body).length === 0 && (await isUnlisted(arm, resource, signal)) ? undefined : live;
}

const DELETED = ['provisioningState', 'state', 'status'].map((name) => ({
  path: `properties.${name}`,
  is: ['Deleted'],
}));

/** Some services give an empty answer for what they do not have. So may a proxy or a fault, and then the list gives that away. */
async function isUnlisted(arm: ArmClient, { id, apiVersion }: Resource, signal: AbortSignal): Promise<boolean> {
  const { parentId, name } = parseArmId(id);
  const suffix = toUrlPath(id)
    .slice(parentId === TENANT ? 0 : toUrlPath(parentId).length)
    .replace(/\/[^/]*$/, '');
  try {
    for await (const item of arm.list({ id: parentId, apiVersion }, suffix, signal)) {
      if (!isAmong(item.name ?? null, [name]) && !isAmong(item.id ?? null, [id])) continue;
      throw new ArmError(`Azure lists ${id}, but gave an empty answer for it; ${IF_AZURE_FAILS}`, {
        class: 'retry',
        refused: false,
      });
    }
    return true;
  } catch (error) {
    // With no list to ask, an empty answer may be all that the type has to show.
    if (error instanceof ArmError && error.status !== undefined && error.refused && error.class !== 'throttled')
      return false;
    throw error;
  }
}

/** The parent's ETag is no condition for a write of the element. */
function elementOf({ body }: LiveResource, select: string, { id }: Resource): LiveResource | undefined {
  const { name } = parseArmId(id);
  const path = parsePath(select).map((step) =>
    typeof step === 'object' ? { ...step, value: step.value.replace('{name}', () => name) } : step,
  );
  const element = getAt(body, path);
  return element === undefined ? undefined : { body: setAt({ id, name }, path, element), etag: undefined };
}

export async function readParts(
  arm: ArmClient,
  resource: Resource,
  parts: readonly Part[],
  signal: AbortSignal,
): Promise<Record<string, PartRead>> {
  const read = async (part: Part): Promise<PartRead> => {
    try {
      const answer = await arm.read(toRequest(resource, part.read ?? {}), signal);
      if (answer) return { value: fromAnswer(part, answer.body) };
      return { refusal: `Azure has no ${part.read?.at}`, isAbsent: true };
    } catch (error) {
      // A read by POST takes more rights than a GET, and a read-only lock blocks it.
      if (error instanceof ArmError && error.refused && /^(wait|terminal)$/.test(error.class)) {
        return { refusal: error.message };
      }
      throw error;
    }
  };
  return Object.fromEntries(await Promise.all(parts.map(async (part) => [part.path, await read(part)] as const)));
}
