import type { Catalog } from '../catalog/catalog.js';
import type { Descriptor } from '../catalog/descriptor.js';
import type { ArmOptions } from '../external/arm/spec.js';
import type { JsonObject } from '../json/value.js';
import { messageOf } from '../kube/errors.js';
import { keyOf } from '../kube/objects.js';
import type { Manifest } from '../manifests/manifest.js';
import { ARM_RESOURCE, typeOf } from '../provider/api.js';
import { armResourceInputs, inputsOf } from '../provider/kinds/inputs.js';
import type { InputRules } from '../runtime/references/shapes.js';
import type { ManagedResource } from '../runtime/resource.js';

/** One managed resource of a stack. */
export interface Member {
  /** As the API server would store it, with its defaults filled in. */
  readonly resource: ManagedResource & { readonly spec: { readonly arm?: ArmOptions } };
  /** An `ArmResource` has none. */
  readonly descriptor: Descriptor | undefined;
  readonly rules: InputRules;
  /** The file and the line where it is written. */
  readonly place: string;
}

const DEFAULTS = { managementPolicies: ['*'], providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' } };

/** `manifest` must be valid. Gives nothing for an object that is no managed resource of ours. */
export function toMember(manifest: Manifest, catalog: Catalog): Member | undefined {
  const { apiVersion, kind } = manifest.object;
  const summary = catalog.kinds.find((each) => each.kind === kind && typeOf(each).apiVersion === apiVersion);
  if (!summary && !(kind === ARM_RESOURCE.kind && apiVersion === ARM_RESOURCE.apiVersion)) return undefined;

  const descriptor = summary && catalog.descriptor(summary);
  const { metadata, spec } = manifest.object as Record<string, JsonObject>;
  // An object that was exported from a cluster stands for what applying it would make.
  const resource = {
    apiVersion,
    kind,
    metadata: { namespace: 'default', ...metadata, uid: '', deletionTimestamp: undefined },
    spec: { ...DEFAULTS, ...spec },
  };
  return {
    resource: resource as unknown as Member['resource'],
    descriptor,
    rules: descriptor ? inputsOf(descriptor, catalog) : armResourceInputs(catalog),
    place: `${manifest.file}:${manifest.locate([]).line}`,
  };
}

export function nameOf({ resource }: Member): string {
  return `${resource.kind} ${keyOf(resource.metadata)}`;
}

/** Runs a step for one member, and says in its error which one that was. */
export async function about<T>(member: Member, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    throw new Error(`${member.place}: ${nameOf(member)}: ${messageOf(cause)}`, { cause });
  }
}
