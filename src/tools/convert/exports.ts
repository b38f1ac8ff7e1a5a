/** What an ASO object writes to Secrets and ConfigMaps, and where each value comes from. */
import { ENVELOPE } from '../../azure/catalog/conform.js';
import type { Descriptor, Field } from '../../azure/catalog/descriptor.js';
import type { Origin } from '../../azure/catalog/overrides-format.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { isShown } from '../../azure/catalog/reference-fields.js';
import { getAt, membersIn, textIn } from '../../json/access.js';
import { formatPath, type Path } from '../../json/path.js';
import { isList, type Json, type JsonObject } from '../../json/value.js';
import { placeOf } from '../../serializers/aso/fields.js';
import type { AsoResource } from '../../serializers/aso/read.js';

export interface Export {
  readonly into: 'secret' | 'configMap';
  readonly name: string;
  readonly key: string;
  readonly at: Path;
  /** Nothing, where we have no way to the value. */
  readonly origin: Origin | { readonly text: string } | undefined;
}

/** The only CEL that is understood: a chain of members. */
const MEMBERS = /^(?:self\.(?:status|spec)|(secret))\.(\w+(?:\.\w+)*)$/;

export function exportsOf({ object, resource }: { object: JsonObject; resource: AsoResource }): Export[] {
  const { descriptor } = resource;
  const named = (output: string): Origin | undefined =>
    namedOutput(descriptor.type, output) ?? fieldOf(descriptor, [output]) ?? fieldOf(descriptor, ['identity', output]);
  const computed = (expression: string): Export['origin'] => {
    if (expression === 'self.metadata.name') return { text: textIn(object, 'metadata', 'name') };
    const [, isSecret, members] = MEMBERS.exec(expression) ?? [];
    if (members === undefined) return undefined;
    return isSecret ? namedOutput(descriptor.type, members) : fieldOf(descriptor, members.split('.'));
  };

  return (['secret', 'configMap'] as const).flatMap((into) => {
    const described = (destination: Json, at: Path, origin: Export['origin']): Export => {
      return { into, name: textIn(destination, 'name'), key: textIn(destination, 'key'), at, origin };
    };
    const outputs = ['spec', 'operatorSpec', `${into}s`];
    const expressions = ['spec', 'operatorSpec', `${into}Expressions`];
    const listed = getAt(object, expressions);
    return [
      ...membersIn(object, ...outputs).map(([output, to]) => described(to, [...outputs, output], named(output))),
      ...(isList(listed) ? listed : []).map((to, index) =>
        described(to, [...expressions, index], computed(textIn(to, 'value').trim())),
      ),
    ];
  });
}

/** Follows the members of ASO's status, which is flattened as its spec is, to a single value. */
function fieldOf({ fields }: Descriptor, members: readonly string[]): Origin | undefined {
  let field: Field | undefined = { type: 'object', fields: { ...ENVELOPE, ...fields } };
  const path: string[] = [];
  for (const name of members) {
    const place = placeOf(field, name, null);
    path.push(...place.path);
    field = place.isGuess ? undefined : place.field;
  }
  return field && isShown(field) && !field.fields && !field.items ? { path: formatPath(path) } : undefined;
}

/** Where a value is that ASO's hand-written exporters know by name. Any other name is a field of the resource. */
function namedOutput(type: string, name: string): Origin | undefined {
  const outputs = Object.entries(overridesFor(type).asoOutputs ?? {});
  return outputs.find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
}
