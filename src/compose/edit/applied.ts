/** The manifests that `synth` wrote for an App, as they are now. They are what a cluster has, edits by hand included. */
import { globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getAt } from '../../json/access.js';
import { isList, type JsonObject } from '../../json/value.js';
import type { Manifest } from '../../manifests/manifest.js';
import { namespaceOf } from '../app/environments.js';
import { findManifests, nameOf, readFolder } from './folder.js';
import { readSource } from './source.js';
import { parseState, STATE_FILE } from './state.js';

export function defaultFolder(file: string, environment = ''): string {
  return join(dirname(file), 'manifests', environment);
}

/** As the state names its App. */
export function ownerOf(app: JsonObject): string {
  return [namespaceOf(app), nameOf(app)].filter(Boolean).join('/');
}

/** By key. They are looked for in the default folder, and then up to three levels below the App's, or below `out`. */
export function appliedManifests(app: JsonObject, file: string, out: string | undefined): Map<string, Manifest> {
  const root = out ?? dirname(file);
  const patterns = ['', '*/', '*/*/', '*/*/*/'].map((folders) => folders + STATE_FILE);
  const found = globSync(patterns, { cwd: root, exclude: ['node_modules'] }).map((each) => join(root, dirname(each)));
  for (const path of [out ?? defaultFolder(file), ...found.sort()]) {
    const state = parseState(readSource(join(path, STATE_FILE)));
    if (state?.app === ownerOf(app))
      return findManifests(readFolder(path), state.resources, new Set(state.resources.keys()));
  }
  if (out === undefined) return new Map();
  throw new Error(`synth has written no manifests of the App ${ownerOf(app)} in ${out}; check --out`);
}

/** Whether deleting the object deletes its resource. */
export function deletesResource(object: JsonObject): boolean {
  const policies = getAt(object, ['spec', 'managementPolicies']);
  return !isList(policies) || policies.includes('*') || policies.includes('Delete');
}
