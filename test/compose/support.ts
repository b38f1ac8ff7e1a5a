import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { CATALOG } from '../../src/azure/catalog/catalog.js';
import { APP } from '../../src/compose/api.js';
import { compose } from '../../src/compose/engine/compose.js';
import { InvalidApp } from '../../src/compose/errors.js';
import { modulesOf } from '../../src/compose/registry.js';
import { validate } from '../../src/manifests/validate/validate.js';

export const GROUP = '/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/theirs';
export const EVERYTHING = parse(readFileSync(new URL('everything.yaml', import.meta.url), 'utf8'));

/** `resources` is an object, or the same in YAML. */
export function appOf(resources, spec = {}, metadata = {}) {
  return {
    apiVersion: APP.apiVersion,
    kind: APP.kind,
    metadata: { name: 'shop', ...metadata },
    spec: { location: 'westeurope', resources: typeof resources === 'string' ? parse(resources) : resources, ...spec },
  };
}

export function composed(app, ...modules) {
  return [...compose(app, modulesOf(modules.length > 0 ? [{ name: 'test', exports: modules }] : [])).resources];
}

export const byKey = (resources) => Object.fromEntries(resources.map(({ key, object }) => [key, object]));
export const azureNameOf = (object) => object.metadata.annotations?.['crossplane.io/external-name'];

/** What `armature validate` says of the composed resources. */
export async function problemsOf(resources) {
  const manifests = resources.map(({ key, object }) => ({ file: key, object, locate: () => ({ line: 1, column: 1 }) }));
  const { problems, checked } = await validate([{ manifests, problems: [] }], CATALOG);
  return checked === resources.length ? problems : [`only ${checked} were checked`];
}

/** Each of the App's problems on one line. */
export function problemsIn(app, ...modules) {
  try {
    composed(app, ...modules);
    return [];
  } catch (error) {
    if (error instanceof InvalidApp) return error.message.split('\n');
    throw error;
  }
}
