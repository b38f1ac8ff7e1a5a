import { carry } from '../../drift/carry.js';
import { ignoredPatterns, specDigest, type Desired, type Unmanaged } from '../../drift/drift.js';
import { parseArmId } from '../../identifiers/parse.js';
import { covers, removeAll } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { digest, member, type JsonObject } from '../../json/value.js';
import { fromCrossplane, toBodyPath } from '../../serializers/crossplane.js';
import type { ArmRequest, ArmTarget } from '../../serializers/request.js';
import { markFor, withMark } from './mark.js';
import type { ArmCall } from './spec.js';
import type { ArmState, Inputs } from './state.js';

/** Everything that a call asks of Azure, worked out with no request. */
export interface Wanted extends ArmTarget, Omit<Desired, 'apiVersion'>, Unmanaged {
  /** The last segment of the ID. */
  readonly name: string;
  readonly inputs: Inputs;
  /** Differs whenever a write would have a new chance. */
  readonly attempt: string;
}

/** What the provider config adds to a call. */
export interface Home {
  /** Where a resource goes when its placement names no subscription. */
  readonly subscriptionId: string;
  /** Names this control plane in a tag on its resources, by which a rebuilt one finds them, and others keep off. */
  readonly ownerId?: string | undefined;
}

export function wantedBy(call: ArmCall, { subscriptionId, ownerId }: Home): Wanted {
  const { spec, descriptor, secrets = [] } = call;
  const { id, type, apiVersion, body, initialBody, secretPaths } = requestOf(call, subscriptionId);
  const ignoredPaths = [...(spec.arm?.ignoreChanges ?? []), ...(spec.arm?.omit ?? [])];
  const { name } = parseArmId(id);
  const marked = withMark({ type, name, descriptor }, body, ownerId && markFor(ownerId, call.object));
  const desired = { type, name, descriptor, desired: marked, secretPaths, ignoredPaths, initial: initialBody };
  const fingerprints = secrets.map(({ path, fingerprint }) => [toBodyPath(path), fingerprint] as const);
  const inputs = { spec: specDigest(desired), secrets: Object.fromEntries(fingerprints) };
  const attempt = digest([id, apiVersion, inputs, initialBody, spec.arm, call.requestToken]);
  return { ...desired, id, apiVersion, inputs, attempt };
}

/** The part of an up-to-date spec that Azure is known to have been given. An ignored path may have been edited since. */
export function givenToAzure(wanted: Wanted, { applied }: ArmState): JsonObject {
  const given = Object.entries(wanted.inputs.secrets).filter(([path, sent]) => member(applied?.secrets, path) === sent);
  const isGiven = (path: Path): boolean => given.some(([secret]) => covers(parsePath(secret), path));
  return carry(removeAll(wanted.desired, ignoredPatterns(wanted)), wanted.desired, isGiven);
}

export function requestOf(
  { object, externalName, pin, spec, secrets = [] }: ArmCall,
  subscriptionId: string,
): ArmRequest {
  return fromCrossplane({
    name: object.name,
    // A derived name must not move between the first write and the moment it is stored as the external name.
    externalName: externalName ?? (pin?.owned ? parseArmId(pin.resourceId).name : undefined),
    forProvider: spec.forProvider,
    initProvider: spec.initProvider,
    secretPaths: secrets.map(({ path }) => path),
    subscriptionId,
  });
}
