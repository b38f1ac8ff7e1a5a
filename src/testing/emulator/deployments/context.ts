import type { Address } from '../address.js';
import type { Cloud } from '../cloud.js';
import { objectAt, sameText, type Json } from '../json.js';
import { asShown } from '../resources/view.js';
import { evaluate, memberOf, refuseLoops, type Functions, type TemplateFunction } from './evaluate.js';
import { PURE_FUNCTIONS, text } from './functions.js';
import { idFunctions, MANAGEMENT_GROUPS } from './ids.js';
import { parameterValue } from './parameters.js';
import { invalidTemplate } from './syntax.js';

/** What a deployment was asked to do. */
export interface Order {
  readonly address: Address;
  readonly scope: Address;
  readonly location: string | undefined;
  readonly template: Json;
  readonly parameters: Json;
}

/** The functions whose results are known before anything is deployed. */
export function staticFunctions(cloud: Cloud, order: Order): Functions {
  const { address, scope, location, template, parameters } = order;
  const { store, subscriptions, tenant } = cloud;
  refuseLoops(objectAt(template, 'variables'));

  const ofScope = (name: string, fits: boolean): Json => {
    const entry = fits ? store.find(scope) : undefined;
    if (!entry) throw notHere(name);
    return asShown(store, entry);
  };
  const own = new Map(
    Object.entries<TemplateFunction>({
      ...idFunctions(scope),
      parameters: once((name) => parameterValue(template, parameters, name, functions)),
      variables: once((name) => {
        const variable = memberOf(template['variables'], name);
        if (variable === undefined) throw invalidTemplate(`The template variable ${name} is not found.`);
        return evaluate(variable, functions);
      }),
      deployment: () => ({ name: address.name, location }),
      tenant: () => ({ id: `/tenants/${tenant.id}`, tenantId: tenant.id }),
      managementgroup: () => ofScope('managementGroup', sameText(scope.type, MANAGEMENT_GROUPS)),
      resourcegroup: () => ofScope('resourceGroup', scope.level === 'group'),
      subscription() {
        if (scope.subscriptionId === undefined) throw notHere('subscription');
        return subscriptions.describe(scope.subscriptionId);
      },
    }),
  );
  const functions: Functions = (name) => {
    if (readsResources(name)) throw notHere(name);
    return own.get(name) ?? PURE_FUNCTIONS.get(name);
  };
  return functions;
}

/** Adds `reference` and the `list` family, which only a resource's properties and the outputs may use. */
export function withReads(functions: Functions, read: (name: string, args: unknown[]) => unknown): Functions {
  return (name) => (readsResources(name) ? (...args) => read(name, args) : functions(name));
}

function readsResources(name: string): boolean {
  return name === 'reference' || name.startsWith('list');
}

function notHere(name: string): Error {
  return invalidTemplate(`The template function ${name} is not expected at this location.`);
}

/** Works out each named value once, and refuses one that is defined by itself. */
function once(compute: (name: string) => unknown): TemplateFunction {
  const values = new Map<string, unknown>();
  const begun = new Set<string>();
  return (name) => {
    const key = text(name).toLowerCase();
    if (values.has(key)) return values.get(key);
    if (begun.has(key)) throw invalidTemplate(`The value of ${text(name)} refers to itself.`);
    begun.add(key);
    values.set(key, compute(text(name)));
    return values.get(key);
  };
}
