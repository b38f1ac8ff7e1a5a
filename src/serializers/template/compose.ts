import { createHash } from 'node:crypto';
import type { JsonObject } from '../../json/value.js';
import type { ArmTemplate, TemplateOptions, TemplateRequest } from './types.js';
import type { Holes } from './holes.js';
import { layOut, type Item, type Placed } from './layout.js';
import { checkLimit, checkSize } from './limits.js';
import { DEPLOYMENT, DEPLOYMENT_API_VERSION, writeResource } from './resource.js';
import { addressOf, commonScope, levelOf, redirection, schemaUrlOf } from './scopes.js';
import { conceal } from './secrets.js';
import { Writer } from './writer.js';

/** `toTemplate`, for requests that may hold tokens of `holes`. */
export function composeTemplate(
  requests: readonly TemplateRequest[],
  holes: Holes,
  { location }: TemplateOptions = {},
): ArmTemplate {
  if (requests.length === 0) throw new Error('a template needs at least one resource');
  const concealed = requests.map((request) => ({ request, ...conceal(request, holes) }));
  const items = concealed.map(({ request, body }) => toItem(request, body, holes));
  // A subscription that is left open comes first, so that it is the one deployed to.
  const scopes = items.map(({ scope }) => scope).sort((a, b) => holes.within(b).length - holes.within(a).length);
  const scope = commonScope(scopes);
  const units = Map.groupBy(layOut(items, scope), (placed) => placed.nest ?? placed);
  const outer = new Writer(holes, scope);

  const names = new Map([...units].map(([unit, members], index) => [unit, nestedName(members, index, holes)]));
  /** How the outer template refers to what holds `placed`. */
  const handleOf = ({ nest, item }: Placed): string =>
    nest === undefined ? dependencyOn(item, holes) : (names.get(nest) ?? nest);

  function nested(members: readonly Placed[], first: Placed): JsonObject {
    const inner = new Writer(holes, first.item.scope);
    const isInside = ({ nest }: Placed): boolean => nest === first.nest;
    const resources = members.map(({ item, needs }) => {
      const dependsOn = needs.filter(isInside).map((needed) => dependencyOn(needed.item, holes));
      return write(item, dependsOn, inner);
    });
    const outside = members.flatMap(({ needs }) => needs.filter((needed) => !isInside(needed)));
    const where = location === undefined ? '[deployment().location]' : outer.text(location);
    return {
      type: DEPLOYMENT,
      apiVersion: DEPLOYMENT_API_VERSION,
      name: handleOf(first),
      ...outer.members(redirection(scope, first.item.scope)),
      ...(levelOf(first.item.scope) !== 'group' && { location: where }),
      dependsOn: outer.value([...new Set(outside.map(handleOf))]),
      properties: {
        mode: 'Incremental',
        // With the default, the outer template would evaluate this one, and put its secrets into the history.
        expressionEvaluationOptions: { scope: 'inner' },
        parameters: Object.fromEntries(inner.parameters.map((each) => [each.name, { value: outer.argument(each) }])),
        template: document(first.item.scope, resources, inner),
      },
    };
  }

  const resources = [...units.values()].map((members) => {
    const [first] = members as [Placed];
    if (first.nest !== undefined) return nested(members, first);
    return write(first.item, [...new Set(first.needs.map(handleOf))], outer);
  });
  const template = document(scope, resources, outer);
  checkSize('template', template);
  return { template, scope, parameters: Object.fromEntries(concealed.flatMap(({ parameters }) => parameters)) };
}

function toItem({ id, type, apiVersion, dependsOn = [] }: TemplateRequest, body: JsonObject, holes: Holes): Item {
  const reads = holes.within(body).flatMap((hole) => (hole.kind === 'reference' ? [hole.target.id] : []));
  return { id, type, apiVersion, body, dependsOn, reads, ...addressOf(id) };
}

/** ARM takes an ID in any form, but `bicep decompile` knows only `resourceId`, which cannot say every ID. */
function dependencyOn({ id, type, name, scope, extended }: Item, holes: Holes): string {
  if (extended !== undefined || levelOf(scope) === 'managementGroup') return id;
  return holes.token({ kind: 'call', name: 'resourceId', texts: [type, ...name.split('/')] });
}

function write(item: Item, dependsOn: readonly string[], writer: Writer): JsonObject {
  try {
    return writeResource(item, dependsOn, writer);
  } catch (cause) {
    throw new Error(`${item.id}: ${(cause as Error).message}`, { cause });
  }
}

/** The same for the same resources, so that deploying again adds nothing to the history. */
function nestedName(members: readonly Placed[], index: number, holes: Holes): string {
  const contents = [index, ...members.map(({ item }) => holes.describe(item.id))];
  return `armature-${createHash('sha256').update(JSON.stringify(contents)).digest('hex').slice(0, 16)}`;
}

function document(scope: string, resources: readonly JsonObject[], { parameters, variables }: Writer): JsonObject {
  checkLimit('resources', resources.length);
  checkLimit('parameters', parameters.length);
  const declared = parameters.map(
    ({ name, type, description }) => [name, { type, metadata: { description } }] as const,
  );
  return {
    $schema: schemaUrlOf(scope),
    contentVersion: '1.0.0.0',
    parameters: Object.fromEntries(declared),
    ...(variables && { variables }),
    resources,
  };
}
