import type { Cloud } from '../cloud.js';
import { objectAt, sameText, textAt, valueAt, type Json } from '../json.js';
import { staticFunctions, withReads, type Order } from './context.js';
import { declarationsIn, requestBody, type Declaration } from './declarations.js';
import { evaluate, UNKNOWN, type Functions } from './evaluate.js';
import { text } from './functions.js';
import { forHistory, refuseUndeclared } from './parameters.js';
import { invalidTemplate } from './syntax.js';

/** A template that has passed validation. */
export interface Plan {
  readonly template: Json;
  readonly functions: Functions;
  /** As history shows them. */
  readonly parameters: Json;
  readonly steps: readonly Step[];
}

export interface Step extends Declaration {
  readonly needs: readonly Declaration[];
}

const LIMITS = { resources: 800, parameters: 256, variables: 256, outputs: 64 };

/** Throws `InvalidTemplate` for all that can be told without deploying anything. */
export function planOf(cloud: Cloud, order: Order): Plan {
  const { template, scope } = order;
  checkOutline(template);
  refuseUndeclared(template, order.parameters);
  const functions = staticFunctions(cloud, order);
  const parameters = forHistory(template, 'parameters', (name) => functions('parameters')?.(name));
  for (const name of Object.keys(objectAt(template, 'variables'))) functions('variables')?.(name);

  const declarations = declarationsIn(template, scope, functions);
  const dryRun = (needs: Declaration[]): Functions =>
    withReads(functions, (_name, [target, apiVersion]) => {
      // A full ID with an API version may be anything that exists, so the deployment does not wait for it.
      if (apiVersion === undefined || !text(target).startsWith('/')) needs.push(...named(declarations, text(target)));
      return UNKNOWN;
    });
  const steps = declarations.map((declaration) => {
    const needs = declaration.dependsOn.flatMap((name) => named(declarations, name));
    if (declaration.wanted) requestBody(declaration, dryRun(needs));
    return { ...declaration, needs };
  });
  evaluate(template['outputs'], dryRun([]));
  checkOrder(steps);
  return { template, functions, parameters, steps };
}

/** The resources of the template that answer to an ID, to the end of one, or to a name. */
export function named<T extends Declaration>(declarations: readonly T[], wanted: string): T[] {
  const lower = wanted.toLowerCase();
  const found = declarations.filter(
    ({ address, name }) =>
      address.key === lower ||
      address.key.endsWith(`/providers/${lower}`) ||
      sameText(name, lower) ||
      sameText(address.name, lower),
  );
  if (found.length === 0) throw invalidTemplate(`The resource ${wanted} is not defined in the template.`);
  return found;
}

function checkOutline(template: Json): void {
  const missing = ['$schema', 'contentVersion'].find((key) => !textAt(template, key));
  if (missing) throw invalidTemplate(`The required property ${missing} was not found.`);
  if (!Array.isArray(template['resources'])) throw invalidTemplate('The emulator needs resources to be an array.');
  for (const [section, most] of Object.entries(LIMITS)) {
    const count = Object.keys(valueAt(template, section) ?? {}).length;
    if (count > most) throw invalidTemplate(`The template has ${count} ${section}, and the limit is ${most}.`);
  }
}

function checkOrder(steps: readonly Step[]): void {
  const keys = new Set<string>();
  for (const { address } of steps.filter(({ wanted }) => wanted)) {
    if (keys.has(address.key)) throw invalidTemplate(`The resource ${address.id} is defined multiple times.`);
    keys.add(address.key);
  }

  const placed = new Set<unknown>();
  for (let rest = steps; rest[0]; rest = rest.filter(({ address }) => !placed.has(address))) {
    const free = rest.filter(({ needs }) => needs.every(({ address }) => placed.has(address)));
    if (free.length === 0) throw invalidTemplate(`Circular dependency detected on resource ${rest[0].address.id}.`);
    for (const { address } of free) placed.add(address);
  }
}
