import { formatPath, type Path } from '../../../json/path.js';
import { isObject, type JsonObject } from '../../../json/value.js';
import { DEPENDS_ON } from '../../../provider/kinds/inputs.js';
import { walk, type Schema } from '../../../runtime/crds/strict.js';
import { groupKind } from '../../../runtime/resource.js';
import type { Finding } from '../finding.js';
import { unknownKind } from '../identify.js';
import type { Kind, Rules } from '../kinds.js';

/** Checks what each reference and selector says of its target's kind. Whether the target exists is for the cluster. */
export function checkReferences(object: JsonObject, { schema, descriptor }: Rules, kinds: readonly Kind[]): Finding[] {
  return [...walk(schema, object)].flatMap(({ path, value, schema: own }) => {
    // Where the schema requires the kind, it has said so already.
    const demanded = own.required?.includes('kind') ?? false;
    if (!(isPointer(own) || isDependency(path)) || !isObject(value)) return [];
    const { apiVersion, kind } = value;
    if (typeof apiVersion === 'string' && typeof kind === 'string' && apiVersion && kind) {
      const targets = kinds.filter(({ managed }) => managed);
      // The provider looks a target up by its group, whatever the version.
      if (targets.some((each) => each.kind === kind && groupKind(each) === groupKind({ apiVersion, kind }))) return [];
      return unknownKind(targets, { apiVersion, kind }).map((finding) => ({
        ...finding,
        path: [...path, ...finding.path],
      }));
    }
    if (demanded) return [];
    if (!apiVersion !== !kind) return [halfNamed(path, kind ? 'apiVersion' : 'kind')];
    if (kind || !descriptor || path[1] !== 'valuesFrom') return [];
    return [{ path, cause: 'the target can be of any kind', next: 'add its apiVersion and kind' }];
  });
}

function halfNamed(path: Path, missing: string): Finding {
  return { path: [...path, missing], cause: 'apiVersion and kind come together', next: `add ${missing}` };
}

function isDependency(path: Path): boolean {
  return formatPath(path.slice(0, -1)) === `spec.${DEPENDS_ON}`;
}

function isPointer({ properties }: Schema): boolean {
  return properties?.apiVersion !== undefined && properties.policy?.properties?.resolution !== undefined;
}
