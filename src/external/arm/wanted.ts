import { specDigest, type Desired, type Unmanaged } from '../../drift/drift.js';
import { parseArmId } from '../../identifiers/parse.js';
import { digest } from '../../json/value.js';
import { fromCrossplane, toBodyPath } from '../../serializers/crossplane.js';
import type { ArmTarget } from '../../serializers/request.js';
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
  const { id, type, apiVersion, body, initialBody, secretPaths } = fromCrossplane({
    name: call.object.name,
    // A derived name must not move between the first write and the moment it is stored as the external name.
    externalName: call.externalName ?? (call.pin?.owned ? parseArmId(call.pin.resourceId).name : undefined),
    forProvider: spec.forProvider,
    initProvider: spec.initProvider,
    secretPaths: secrets.map(({ path }) => path),
    subscriptionId,
  });
  const ignoredPaths = [...(spec.arm?.ignoreChanges ?? []), ...(spec.arm?.omit ?? [])];
  const desired = { type, desired: body, secretPaths, ignoredPaths, initial: initialBody };
  const inputs = {
    spec: specDigest(desired),
    secrets: Object.fromEntries(secrets.map(({ path, fingerprint }) => [toBodyPath(path), fingerprint])),
  };
  const attempt = digest([id, apiVersion, inputs, initialBody, spec.arm, call.requestToken]);
  return { ...desired, id, apiVersion, name: parseArmId(id).name, inputs, attempt };
}
