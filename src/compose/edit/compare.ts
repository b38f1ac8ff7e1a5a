/** An App before and after an edit, wherever it is deployed. */
import type { JsonObject } from '../../json/value.js';
import { environmentsOf, inEnvironment, namespaceOf } from '../app/environments.js';
import { compose, type Composition } from '../engine/compose.js';
import type { Composed } from '../engine/render.js';
import { InvalidApp, orInvalid } from '../errors.js';
import type { Modules } from '../modules/module.js';
import { composeAt, type AppFile } from './app-file.js';
import { appliedManifests, deletesContents, deletesResource, goesAlong, requireManifests } from './applied.js';

export interface Comparison {
  /** None for an App that has no settings for its namespace. */
  readonly environment: string | undefined;
  /** What leaves the App is as its manifest has it, if it has one. */
  readonly before: Composition;
  readonly after: Composition;
  /** Where the manifests decide otherwise than the App would. */
  readonly notes: readonly string[];
}

/** Throws if the result is invalid, and gives nothing if the App was: an edit may be what mends it. */
export function compare(app: AppFile, edited: JsonObject, modules: Modules, out: string | undefined): Comparison[] {
  const own = composeAt(app, modules, edited);
  if (app.text !== app.source.text) {
    return [{ environment: undefined, before: { resources: [], uses: [] }, after: own, notes: [] }];
  }
  const listed = environmentsOf(edited);
  const isElsewhere = listed.length === 0 || !['', ...listed].includes(namespaceOf(edited));
  const environments = [...(isElsewhere ? [undefined] : []), ...listed];
  const originals = environments.map((environment) => inEnvironment(app.manifest.object, environment));
  if (out !== undefined) requireManifests(originals, out);
  return environments.flatMap((environment) => {
    const original = inEnvironment(app.manifest.object, environment);
    const before = orInvalid(() => compose(original, modules));
    if (before instanceof InvalidApp) return [];
    const after = environment === undefined ? own : compose(inEnvironment(edited, environment), modules);
    const leaving = before.resources.filter(({ key }) => !after.resources.some((each) => each.key === key));
    const applied = leaving.length > 0 ? appliedManifests(original, app.source.file, out) : undefined;
    const objects = leaving.map(({ key, object }) => applied?.get(key)?.object ?? object);

    const notes: string[] = [];
    const resources = before.resources.map((resource): Composed => {
      const object = objects[leaving.indexOf(resource)];
      if (!object) return resource;
      const note = overruling(resource, object, objects, applied?.get(resource.key)?.file);
      if (note) notes.push(note);
      const stays = resource.fate === 'observed' ? 'observed' : 'kept';
      return { ...resource, object, fate: deletesResource(object) || goesAlong(object, objects) ? 'deleted' : stays };
    });
    return [{ environment, before: { ...before, resources }, after, notes }];
  });
}

/** Why a resource's fate is not what the App, or its own manifest, would have. */
function overruling(
  { key, fate, holdsData }: Composed,
  object: JsonObject,
  leaving: readonly JsonObject[],
  file = key,
): string | undefined {
  const deletes = deletesResource(object);
  if (!deletes && goesAlong(object, leaving))
    return `${file} cannot keep its resource, since what holds it is deleted.`;
  if (deletes === (fate === 'deleted')) return undefined;
  const waits = deletes && holdsData && !deletesContents(object) ? ' Its deletion waits until it is empty.' : '';
  return `The managementPolicies in ${file} differ from the App's, and are what counts.${waits}`;
}

/** The objects of these would wait for ever, since they may not create their resources. */
export function refuseRetired(added: readonly Composed[]): void {
  const { entry, object, successor } = added.find((each) => each.successor) ?? {};
  if (!object) return;
  throw new Error(
    `Azure is retiring the ${object.kind as string} that ${entry} would make; use ${successor}, or set adopt: true for one that exists`,
  );
}
