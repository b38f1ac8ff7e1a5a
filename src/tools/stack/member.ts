import type { Catalog } from '../../azure/catalog/catalog.js';
import type { Descriptor } from '../../azure/catalog/descriptor.js';
import { atVersion } from '../../azure/catalog/versions.js';
import type { ArmOptions } from '../../external/arm/spec.js';
import type { JsonObject } from '../../json/value.js';
import { messageOf } from '../../kube/errors.js';
import { groupOf, keyOf, type ResourceType } from '../../kube/objects.js';
import type { Manifest } from '../../manifests/manifest.js';
import { ACTION_INPUTS } from '../../provider/action.js';
import { ARM_ACTION, ARM_RESOURCE, typeOf } from '../../provider/api.js';
import { armResourceInputs, inputsOf } from '../../provider/kinds/inputs.js';
import type { InputRules, TargetKind } from '../../runtime/inputs.js';
import type { ManagedResource } from '../../runtime/resource.js';
import { defaultName } from '../../serializers/default-name.js';
import { bareTypeOf } from '../../manifests/validate/checks/fields.js';

/** What the provider knows of a kind. */
export interface MemberKind {
  readonly type: ResourceType;
  /** An `ArmResource` and an `ArmAction` have none. */
  readonly descriptor: Descriptor | undefined;
  readonly rules: InputRules;
}

/** One managed resource of a stack. */
export interface Member extends MemberKind {
  /** As the API server would store it, with its defaults filled in. */
  readonly resource: ManagedResource & { readonly spec: { readonly arm?: ArmOptions } };
  /** As the file has it. */
  readonly written: JsonObject;
  /** The file and the line where it is written. */
  readonly place: string;
}

export const SPEC_DEFAULTS = {
  managementPolicies: ['*'],
  providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
};

const knownKinds = new WeakMap<Catalog, Map<string, MemberKind | undefined>>();

/** `manifest` must be valid. Gives nothing for an object that is no managed resource of ours. */
export function toMember(manifest: Manifest, catalog: Catalog): Member | undefined {
  const written = manifest.object;
  const { apiVersion, kind } = written as unknown as TargetKind;
  const known = kindOf({ apiVersion, kind }, catalog);
  if (!known) return undefined;

  const { metadata, spec } = written as Record<string, JsonObject>;
  // An object that was exported from a cluster stands for what applying it would make.
  const resource = {
    apiVersion,
    kind,
    metadata: { namespace: 'default', ...metadata, uid: '', deletionTimestamp: undefined },
    spec: { ...SPEC_DEFAULTS, ...spec },
  } as unknown as Member['resource'];
  const descriptor = known.descriptor && atVersion(known.descriptor, resource.spec.arm?.apiVersion);
  return { ...known, descriptor, resource, written, place: `${manifest.file}:${manifest.locate([]).line}` };
}

/** Worked out once for each kind, since that walks its whole schema. */
export function kindOf({ apiVersion, kind }: TargetKind, catalog: Catalog): MemberKind | undefined {
  const known = knownKinds.get(catalog) ?? new Map<string, MemberKind | undefined>();
  const key = `${apiVersion} ${kind}`;
  if (!known.has(key)) knownKinds.set(catalog, known.set(key, lookUp({ apiVersion, kind }, catalog)));
  return known.get(key);
}

function lookUp({ apiVersion, kind }: TargetKind, catalog: Catalog): MemberKind | undefined {
  const isIt = (type: TargetKind): boolean => type.kind === kind && groupOf(type.apiVersion) === groupOf(apiVersion);
  if (isIt(ARM_RESOURCE)) return { type: ARM_RESOURCE, descriptor: undefined, rules: armResourceInputs(catalog) };
  if (isIt(ARM_ACTION)) return { type: ARM_ACTION, descriptor: undefined, rules: ACTION_INPUTS };
  const summary = catalog.kinds.find((each) => isIt(typeOf(each)));
  if (!summary) return undefined;
  const descriptor = catalog.descriptor(summary);
  return { type: typeOf(summary), descriptor, rules: inputsOf(descriptor, catalog) };
}

/** What the provider puts in the external name of an object that has none. */
export function defaultNameOf(
  descriptor: Descriptor | undefined,
  { metadata, spec }: ManagedResource,
): string | undefined {
  return descriptor?.fixedName ?? defaultName(descriptor?.type ?? bareTypeOf(spec.forProvider.type), metadata.name);
}

export function isAction({ type }: MemberKind): boolean {
  return type === ARM_ACTION;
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
