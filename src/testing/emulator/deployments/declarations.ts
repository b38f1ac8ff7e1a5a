import { parseId, type Address } from '../address.js';
import { DEPLOYMENTS } from '../behaviours/deployments.js';
import { isObject, listAt, mergePatch, sameText, textAt, valueAt, without, withValue, type Json } from '../json.js';
import { evaluate, type Functions } from './evaluate.js';
import { text } from './functions.js';
import { idIn, MANAGEMENT_GROUPS } from './ids.js';
import { escape, invalidTemplate } from './syntax.js';

/** One resource of a template. */
export interface Declaration {
  readonly address: Address;
  /** With the names of its parents, as in `network/subnet`. */
  readonly name: string;
  readonly apiVersion: string;
  /** False if its `condition` is. */
  readonly wanted: boolean;
  readonly dependsOn: readonly string[];
  /** Not yet evaluated. */
  readonly body: Json;
}

const DIRECTIVES =
  'type name apiVersion scope resourceGroup subscriptionId condition dependsOn resources comments metadata';
const MEMBERS =
  'extendedLocation identity kind location managedBy managedByExtended placement plan properties scale sku tags zones';
const TEMPLATE = 'properties.template';

/** The resources that a template, or a parent within it, declares. */
export function declarationsIn(
  holder: Json,
  scope: Address,
  functions: Functions,
  parent?: Declaration,
): Declaration[] {
  return listAt(holder, 'resources').flatMap((resource) => {
    const declaration = declare(resource, scope, functions, parent);
    return [declaration, ...declarationsIn(resource, scope, functions, declaration)];
  });
}

/** What to PUT. A `null` counts as omitted. */
export function requestBody({ address, body }: Declaration, functions: Functions): Json {
  const template = sameText(address.type, DEPLOYMENTS) ? valueAt(body, TEMPLATE) : undefined;
  if (template === undefined) return mergePatch({}, evaluate(body, functions) as Json);
  const rest = evaluate(without(body, [TEMPLATE]), functions) as Json;
  const inner = sameText(textAt(rest, 'properties.expressionEvaluationOptions.scope'), 'inner');
  // In the outer scope the parent fills the template in, so its secure values end up in the nested one's history.
  return withValue(rest, TEMPLATE, inner ? template : escapeAll(evaluate(template, functions)));
}

function declare(resource: Json, scope: Address, functions: Functions, parent: Declaration | undefined): Declaration {
  const optional = (key: string): string | undefined => {
    const value = evaluate(resource[key], functions) ?? undefined;
    return value === undefined ? undefined : text(value);
  };
  const required = (key: string): string => {
    const value = optional(key);
    if (!value) throw invalidTemplate(`A template resource lacks the required property ${key}.`);
    return value;
  };
  if ('copy' in resource) throw invalidTemplate('The emulator does not run copy loops.');
  const body = without(resource, DIRECTIVES.split(' '));
  const stranger = Object.keys(body).find((key) => !MEMBERS.split(' ').some((member) => sameText(member, key)));
  if (stranger !== undefined) throw invalidTemplate(`A template resource cannot have the member ${stranger}.`);
  // All but the properties must be known before anything is deployed, so `reference` is refused here.
  evaluate(without(body, ['properties']), functions);

  const relative = parent && !required('type').includes('/');
  const type = relative ? `${parent.address.type}/${required('type')}` : required('type');
  const name = relative ? `${parent.name}/${required('name')}` : required('name');
  const address = parseId(idIn(homeOf(type, scope, optional), type, name.split('/')));
  if (!address) throw invalidTemplate(`The resource ${name} of type ${type} cannot be deployed at this scope.`);

  const dependsOn = evaluate(resource['dependsOn'] ?? [], functions);
  if (!Array.isArray(dependsOn)) throw invalidTemplate(`The dependsOn of ${name} must be an array.`);
  return {
    address,
    name,
    apiVersion: required('apiVersion'),
    wanted: evaluate(resource['condition'], functions) !== false,
    dependsOn: dependsOn.map(text),
    body,
  };
}

/** The ID of the scope that a resource goes to. */
function homeOf(type: string, scope: Address, directive: (key: string) => string | undefined): string {
  const [subscriptionId, group, named] = ['subscriptionId', 'resourceGroup', 'scope'].map(directive);
  if (subscriptionId !== undefined || group !== undefined) {
    if (!sameText(type, DEPLOYMENTS)) {
      throw invalidTemplate('Only a nested deployment can name a resourceGroup or a subscriptionId.');
    }
    const subscription = `/subscriptions/${subscriptionId ?? scope.subscriptionId}`;
    return group === undefined ? subscription : `${subscription}/resourceGroups/${group}`;
  }
  if (named === undefined) return scope.id;
  if (named.startsWith('/')) return named.replace(/\/$/, '');
  const isManagementGroup = named.toLowerCase().startsWith(MANAGEMENT_GROUPS.toLowerCase());
  return `${isManagementGroup ? '' : scope.id}/providers/${named}`;
}

function escapeAll(value: unknown): unknown {
  if (typeof value === 'string') return escape(value);
  if (Array.isArray(value)) return value.map(escapeAll);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [escape(key), escapeAll(member)]));
}
