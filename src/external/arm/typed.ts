import { asInStatus } from '../../azure/catalog/conform.js';
import type { Descriptor } from '../../azure/catalog/descriptor.js';
import { missingFields } from '../../azure/catalog/required.js';
import { atVersion, ofOtherVersions } from '../../azure/catalog/versions.js';
import { formatPath, parsePath } from '../../json/path.js';
import { listSome } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';
import { toPutBody } from '../../serializers/put-body.js';
import { placementProblem, toArmParameters } from '../../serializers/typed.js';
import type { ExternalCall, ExternalClient } from '../client.js';
import type { ArmCall, ArmOptions, ArmSpec } from './spec.js';

/** The spec of a generated kind, with its reference fields resolved. */
export interface TypedSpec {
  readonly forProvider: JsonObject;
  readonly initProvider?: JsonObject;
  readonly arm?: ArmOptions;
}

/** Plugs a generated kind into the ARM client. This is all the code that any kind has. */
export function forKind(descriptor: Descriptor, client: ExternalClient<ArmSpec>): ExternalClient<TypedSpec> {
  return {
    recordsWrites: client.recordsWrites,
    async observe(call) {
      const observed = await client.observe(toArmCall(descriptor, call));
      if (!observed?.atProvider) return observed;
      return { ...observed, atProvider: asInStatus(descriptor, observed.atProvider) };
    },
    async create(call) {
      const armCall = toArmCall(descriptor, call);
      checkRequired(armCall.descriptor, armCall.spec);
      return client.create(armCall);
    },
    update: async (call) => client.update(toArmCall(descriptor, call)),
    delete: async (call) => client.delete(toArmCall(descriptor, call)),
    probe: client.probe && (async (call) => (await client.probe?.(toArmCall(descriptor, call, true))) === true),
    glance: client.glance && (async (call) => client.glance?.(toArmCall(descriptor, call))),
    resume: (call, status) => client.resume?.(toArmCall(descriptor, call), status),
    builtIn: (name, call) => client.builtIn?.(name, toArmCall(descriptor, call, !name.startsWith('self.'))),
  };
}

function toArmCall(
  kind: Descriptor,
  call: ExternalCall<TypedSpec>,
  byPin = call.deleting,
): ArmCall & { readonly descriptor: Descriptor } {
  const { spec, secrets = [] } = call;
  const descriptor = atVersion(kind, spec.arm?.apiVersion);
  const [misfit] = byPin ? [] : ofOtherVersions(kind, descriptor, spec);
  if (misfit) throw new Error(`${formatPath(misfit.path)}: ${misfit.cause}: ${misfit.next}`);
  const externalName = call.externalName ?? descriptor.fixedName;
  const forProvider = toArmParameters(descriptor, spec.forProvider);
  const isPlaced = (forProvider.parentId ?? forProvider.resourceGroupName) !== undefined;
  // Deletion and a probe go by the pin, and their references are not resolved.
  const problem = byPin ? undefined : placementProblem(descriptor, isPlaced, externalName);
  if (problem) throw new Error(problem);
  return {
    ...call,
    descriptor,
    externalName,
    spec: { forProvider, initProvider: { body: spec.initProvider }, arm: spec.arm },
    secrets: secrets.map((secret) => ({ ...secret, path: formatPath(['body', ...parsePath(secret.path)]) })),
  };
}

/** Only a create needs them: an update takes what the spec leaves out from the live resource. */
function checkRequired({ fields }: Descriptor, { forProvider, initProvider }: ArmSpec): void {
  const body = toPutBody({ body: forProvider.body ?? {}, initialBody: initProvider?.body ?? {} });
  const missing = missingFields(fields, body).map((path) => `spec.forProvider.${path}`);
  if (missing.length > 0) {
    throw new Error(
      `${listSome(missing)} ${missing.length > 1 ? 'are required parameters; set them' : 'is a required parameter; set it'}`,
    );
  }
}
