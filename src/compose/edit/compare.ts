/** An App before and after an edit, wherever it is deployed. */
import type { JsonObject } from '../../json/value.js';
import { environmentsOf, inEnvironment, namespaceOf } from '../app/environments.js';
import { compose, type Composition } from '../engine/compose.js';
import type { Composed } from '../engine/render.js';
import { InvalidApp, orInvalid } from '../errors.js';
import type { Modules } from '../modules/module.js';
import { composeAt, type AppFile } from './app-file.js';
import { appliedManifests, deletesResource } from './applied.js';

export interface Comparison {
  /** None for an App that has no settings for its namespace. */
  readonly environment: string | undefined;
  /** What leaves the App is as its manifest has it, if it has one. */
  readonly before: Composition;
  readonly after: Composition;
  /** The files whose policies decide otherwise than the App would. */
  readonly overruling: readonly string[];
}

/** Throws if the result is invalid, and gives nothing if the App was: an edit may be what mends it. */
export function compare(app: AppFile, edited: JsonObject, modules: Modules, out: string | undefined): Comparison[] {
  const own = composeAt(app, modules, edited);
  if (app.text !== app.source.text) {
    return [{ environment: undefined, before: { resources: [], uses: [] }, after: own, overruling: [] }];
  }
  const listed = environmentsOf(edited);
  const isElsewhere = listed.length === 0 || !['', ...listed].includes(namespaceOf(edited));
  return [...(isElsewhere ? [undefined] : []), ...listed].flatMap((environment) => {
    const original = inEnvironment(app.manifest.object, environment);
    const before = orInvalid(() => compose(original, modules));
    if (before instanceof InvalidApp) return [];
    const after = environment === undefined ? own : compose(inEnvironment(edited, environment), modules);
    const leaves = ({ key }: Composed): boolean => !after.resources.some((each) => each.key === key);
    const applied = before.resources.some(leaves) ? appliedManifests(original, app.source.file, out) : undefined;

    const overruling: string[] = [];
    const resources = before.resources.map((resource): Composed => {
      const manifest = leaves(resource) && applied?.get(resource.key);
      if (!manifest) return resource;
      const { file, object } = manifest;
      if (deletesResource(object) === (resource.fate === 'deleted')) return { ...resource, object };
      overruling.push(file);
      return { ...resource, object, fate: deletesResource(object) ? 'deleted' : 'kept' };
    });
    return [{ environment, before: { ...before, resources }, after, overruling }];
  });
}
