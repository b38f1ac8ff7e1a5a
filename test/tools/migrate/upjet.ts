// oxlint-disable-next-line typescript/no-explicit-any -- tests reach deep into manifests
export type Manifest = Record<string, any>;

export const EXTERNAL_NAME = 'crossplane.io/external-name';
export const REPLACES = 'armature.crossplane.io/replaces';

/** `type` is `group/Kind`. With a namespace in `metadata`, it is of the namespaced API. */
export function upjet(type: string, forProvider: object, metadata: Manifest = {}, spec: object = {}): Manifest {
  const [group, kind] = type.split('/');
  const apiVersion = `${group === 'azure' ? '' : `${group}.`}azure.${metadata.namespace ? 'm.' : ''}upbound.io/v1beta1`;
  return { apiVersion, kind, metadata, spec: { forProvider, ...spec } };
}

/** The object once its provider has seen it as it is. */
export function settled(object: Manifest, id: string, ...more: object[]): Manifest {
  const { generation: observedGeneration = 1 } = object.metadata;
  const conditions = ['Synced', 'Ready'].map((type) => ({ type, status: 'True', reason: type, observedGeneration }));
  const metadata = { ...object.metadata, generation: observedGeneration };
  return { ...object, metadata, status: { atProvider: { id }, conditions: [...conditions, ...more] } };
}
