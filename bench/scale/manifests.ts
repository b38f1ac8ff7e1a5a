import { CATALOG } from '../../dist/azure/catalog/catalog.js';
import type { KindSummary } from '../../dist/azure/catalog/descriptor.js';
import type { KubeObject, ResourceType } from '../../dist/kube/objects.js';
import { ARM_RESOURCE, typeOf } from '../../dist/provider/api.js';
import { GROUP_SIZE, mix, type Member } from './mix.ts';

/** The kinds of the mix's typed half. */
export const TYPED_KINDS: readonly KindSummary[] = [...new Set(mix(GROUP_SIZE).map(kindOf))];

/** Writes members as objects. Without `hasTypedKinds`, as for the baseline, every one is an `ArmResource`. */
export class Manifests {
  readonly types: readonly ResourceType[];
  readonly #hasTypedKinds: boolean;

  constructor(hasTypedKinds: boolean) {
    this.#hasTypedKinds = hasTypedKinds;
    this.types = [ARM_RESOURCE, ...(hasTypedKinds ? TYPED_KINDS.map(typeOf) : [])];
  }

  typeOf(member: Member): ResourceType {
    return this.#isTyped(member) ? typeOf(kindOf(member)) : ARM_RESOURCE;
  }

  objectOf(member: Member): KubeObject {
    const { apiVersion, kind } = this.typeOf(member);
    const { namespace, name, spec } = member;
    const { type: _type, body, ...references } = spec.forProvider;
    const forProvider = this.#isTyped(member) ? { ...references, ...body } : spec.forProvider;
    return { apiVersion, kind, metadata: { namespace, name }, spec: { ...spec, forProvider } } as KubeObject;
  }

  /** The patch that merges `body` into the resource's. */
  editOf(member: Member, body: object): object {
    return { spec: { forProvider: this.#isTyped(member) ? body : { body } } };
  }

  #isTyped({ isTyped }: Member): boolean {
    return this.#hasTypedKinds && isTyped;
  }
}

function kindOf({ type }: Member): KindSummary {
  return CATALOG.ofType(type.replace(/@.*/, ''))[0]!;
}
