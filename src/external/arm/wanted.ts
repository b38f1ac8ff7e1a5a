import { specDigest, type Desired, type Unmanaged } from '../../drift/drift.js';
import { parseArmId } from '../../identifiers/parse.js';
import { digest } from '../../json/value.js';
import { fromCrossplane, toBodyPath } from '../../serializers/crossplane.js';
import type { ArmRequest, ArmTarget } from '../../serializers/request.js';
import type { ArmCall } from './spec.js';
import type { Inputs } from './state.js';

/** Everything that a call asks of Azure, worked out with no request. */
export interface Wanted extends ArmTarget, Omit<Desired, 'apiVersion'>, Unmanaged {
  /** The last segment of the ID. */
  readonly name: string;
  readonly inputs: Inputs;
  /** Differs whenever a write would have a new chance. */
  readonly attempt: string;
}

export function wantedBy(call: ArmCall, subscriptionId: string): Wanted {
  const { spec, secrets = [] } = call;
  const { id, type, apiVersion, body, initialBody, secretPaths } = requestOf(call, subscriptionId);
  const ignoredPaths = [...(spec.arm?.ignoreChanges ?? []), ...(spec.arm?.omit ?? [])];
  const desired = { type, desired: body, secretPaths, ignoredPaths, initial: initialBody };
  const fingerprints = secrets.map(({ path, fingerprint }) => [toBodyPath(path), fingerprint] as const);
  const inputs = { spec: specDigest(desired), secrets: Object.fromEntries(fingerprints) };
  const attempt = digest([id, apiVersion, inputs, initialBody, spec.arm, call.requestToken]);
  return { ...desired, id, apiVersion, name: parseArmId(id).name, inputs, attempt };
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
