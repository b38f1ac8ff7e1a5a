import { membersIn, textIn } from '../../json/access.js';
import { isObject, type JsonObject } from '../../json/value.js';
import type { TargetKind } from '../../runtime/inputs.js';
import { recordedId } from '../../serializers/aso/identity.js';
import type { AsoTarget } from '../../serializers/aso/inputs.js';

/** The objects of one namespace, as they were given. Of two by one name the later counts, as after `kubectl apply`. */
export class Documents {
  readonly #objects: ReadonlyMap<string, JsonObject>;
  readonly namespace: JsonObject | undefined;

  constructor(objects: readonly JsonObject[]) {
    this.#objects = new Map(
      objects.map((object) => [
        `${apiGroup(textIn(object, 'apiVersion'))}/${textIn(object, 'kind')}/${textIn(object, 'metadata', 'name')}`,
        object,
      ]),
    );
    this.namespace = objects.findLast(({ apiVersion, kind }) => apiVersion === 'v1' && kind === 'Namespace');
  }

  get(group: string, kind: string, name: string): JsonObject | undefined {
    return this.#objects.get(`${group}/${kind}/${name}`);
  }

  /** An object that is already one of ours. */
  ours({ apiVersion, kind }: TargetKind, name: string): JsonObject | undefined {
    return this.get(apiGroup(apiVersion), kind, name);
  }

  configMap(name: string): Readonly<Record<string, string>> | undefined {
    const data = this.get('', 'ConfigMap', name)?.data;
    return isObject(data) ? (data as Record<string, string>) : undefined;
  }

  secretKeys(name: string): string[] | undefined {
    const secret = this.get('', 'Secret', name);
    return (
      secret && [...new Set([...membersIn(secret, 'data'), ...membersIn(secret, 'stringData')].map(([key]) => key))]
    );
  }

  /** The ID that ASO recorded on an object, whether or not that object can be converted. */
  recordedId({ group = '', kind = '', name }: AsoTarget): string | undefined {
    const object = this.get(group, kind, name);
    return object && recordedId(object)?.id;
  }
}

/** Empty for the core API. */
function apiGroup(apiVersion: string): string {
  return apiVersion.replace(/\/?[^/]*$/, '');
}
