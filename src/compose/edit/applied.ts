/** The manifests that `synth` wrote for an App, as they are now. They are what a cluster has, edits by hand included. */
import { globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getAt } from '../../json/access.js';
import { isList, type JsonObject } from '../../json/value.js';
import type { Manifest } from '../../manifests/manifest.js';
import { namespaceOf } from '../app/environments.js';
import { findManifests, nameOf, readFolder } from './folder.js';
import { readSource } from './source.js';
import { parseState, STATE_FILE, type State } from './state.js';

export function defaultFolder(file: string, environment = ''): string {
  return join(dirname(file), 'manifests', environment);
}

/** As the state names its App. */
export function ownerOf(app: JsonObject): string {
  return [namespaceOf(app), nameOf(app)].filter(Boolean).join('/');
}

/** The folder that `synth` has written for the App, at `root` or up to three levels below it. */
function folderOf(app: JsonObject, root: string): { path: string; state: State } | undefined {
  const patterns = ['', '*/', '*/*/', '*/*/*/'].map((folders) => folders + STATE_FILE);
  for (const each of globSync(patterns, { cwd: root, exclude: ['node_modules'] }).sort()) {
    const state = parseState(readSource(join(root, each)));
    if (state?.app === ownerOf(app)) return { path: join(root, dirname(each)), state };
  }
  return undefined;
}

/** By key. They are looked for in `out`, in the default folder, and then anywhere near the App. */
export function appliedManifests(app: JsonObject, file: string, out: string | undefined): Map<string, Manifest> {
  for (const root of [...(out ? [out] : []), defaultFolder(file), dirname(file)]) {
    const { path, state } = folderOf(app, root) ?? {};
    if (path && state) return findManifests(readFolder(path), state.resources, new Set(state.resources.keys()));
  }
  return new Map();
}

/** `apps` is one App in each of its environments, of which `out` may hold only one. */
export function requireManifests(apps: readonly JsonObject[], out: string): void {
  if (apps.some((app) => folderOf(app, out))) return;
  throw new Error(`synth has written no manifests of the App ${apps.map(ownerOf).join(' or ')} in ${out}; check --out`);
}

/** Whether deleting the object deletes its resource. */
export function deletesResource(object: JsonObject): boolean {
  const policies = getAt(object, ['spec', 'managementPolicies']);
  return !isList(policies) || policies.includes('*') || policies.includes('Delete');
}

export function deletesContents(object: JsonObject): boolean {
  return getAt(object, ['spec', 'arm', 'deleteContents']) === true;
}

/** Whether deleting the objects in `leaving` deletes its resource as the contents of another, whatever its own policies. */
export function goesAlong(object: JsonObject, leaving: readonly JsonObject[]): boolean {
  const ancestors = new Set([object]);
  for (const each of ancestors) {
    const parent = leaving.find(
      (other) => nameOf(other) === getAt(each, ['spec', 'forProvider', 'parentIdRef', 'name']),
    );
    if (parent) ancestors.add(parent);
  }
  return [...ancestors].slice(1).some((each) => deletesResource(each) && deletesContents(each));
}
