import { parseArmId } from '../../identifiers/parse.js';
import { getAt } from '../../json/access.js';
import { EVERY, formatPath, parsePath, type Path } from '../../json/path.js';
import { isList, isObject, mapMembers, type Json, type JsonObject } from '../../json/value.js';
import { toPutBody } from '../put-body.js';
import type { ArmRequest } from '../request.js';
import type { Holes } from './holes.js';

export interface Concealed {
  /** With a parameter in the place of each secret. */
  readonly body: JsonObject;
  readonly parameters: readonly (readonly [name: string, { value: Json }])[];
}

/** The body of the create, parted from its secrets. */
export function conceal(request: ArmRequest, holes: Holes): Concealed {
  const parameters: [string, { value: Json }][] = [];

  function toParameter(value: Json, path: Path): string {
    const name = holes.claimName(parseArmId(request.id).name, path.findLast((step) => typeof step === 'string') ?? '');
    // Only strings and objects can be secure, so anything else travels inside an object.
    const member = typeof value === 'string' || isObject(value) ? undefined : 'value';
    parameters.push([name, { value: member ? { [member]: value } : value }]);
    const type = typeof value === 'string' ? 'secureString' : 'secureObject';
    return holes.token({ kind: 'parameter', name, type, member, description: `The value of ${formatPath(path)}.` });
  }

  // One walk for all paths: a path may find its element by a member that another path hides.
  function visit(value: Json, path: Path, patterns: readonly Path[]): Json {
    if (patterns.length === 0) return value;
    if (patterns.some(({ length }) => length === path.length)) return toParameter(value, path);
    const descend = (child: Json, step: string | number): Json => {
      const leading = patterns.filter(({ [path.length]: segment }) =>
        typeof segment === 'object' ? getAt([child], [segment]) !== undefined : segment === EVERY || segment === step,
      );
      return visit(child, [...path, step], leading);
    };
    return isList(value) ? value.map(descend) : isObject(value) ? mapMembers(value, descend) : value;
  }

  return { body: visit(toPutBody(request), [], request.secretPaths.map(parsePath)) as JsonObject, parameters };
}
