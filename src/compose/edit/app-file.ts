/** The file that holds an App. */
import { randomBytes } from 'node:crypto';
import { basename, dirname, resolve } from 'node:path';
import { getAt } from '../../json/access.js';
import type { JsonObject } from '../../json/value.js';
import type { Manifest } from '../../manifests/manifest.js';
import { parseManifests } from '../../manifests/parse.js';
import { refusal } from '../../manifests/problems.js';
import { locate } from '../../manifests/validate/finding.js';
import { APP, isApp } from '../api.js';
import { compose, type Composition } from '../engine/compose.js';
import { InvalidApp, orInvalid } from '../errors.js';
import type { Modules } from '../modules/module.js';
import { slugOf } from '../modules/names.js';
import { asBlock, styleOf } from './emit.js';
import { lineEndingOf, readSource, type Source } from './source.js';

export interface AppFile {
  readonly source: Source;
  /** The source's, or that of a new App. */
  readonly text: string;
  readonly manifest: Manifest;
}

/** What only a new App takes. */
export interface Start {
  readonly appName?: string | undefined;
  readonly namespace?: string | undefined;
  readonly location?: string | undefined;
}

export const DEFAULT_LOCATION = 'westeurope';

export function openApp(file: string): AppFile {
  const app = appIn(readSource(file));
  if (!app) throw new Error(`there is no App at ${file}; start one with armature add, or name its file with --file`);
  return app;
}

/** Nothing for a file that is absent, or has only comments. */
export function appIn(source: Source, text = source.text): AppFile | undefined {
  const { manifests, problems } = parseManifests(source.file, text);
  if (problems.length > 0) throw refusal(source.file, problems);
  if (manifests.length === 0) return undefined;
  const [manifest, ...others] = manifests.filter(({ object }) => isApp(object));
  if (!manifest) {
    const next = `check that kind is ${APP.kind} and apiVersion is ${APP.apiVersion}, or name another --file`;
    throw new Error(`${source.file} holds other objects and no App; ${next}`);
  }
  if (others.length > 0) throw new Error(`${source.file} holds several Apps; give each a file of its own`);
  return { source, text, manifest };
}

export function startApp(source: Source, { appName, namespace, location = DEFAULT_LOCATION }: Start): AppFile {
  const metadata = { name: appName ?? defaultAppName(source.file), namespace };
  const head = asBlock({ apiVersion: APP.apiVersion, kind: APP.kind, metadata, spec: { location } }, styleOf(''));
  const lines = [
    ...(/[^\r\n]$/.test(source.text) ? [''] : []),
    ...head.split('\n'),
    '  # Sets its Azure names apart from those of other Apps. Changing it changes them all.',
    `  nameSalt: s${randomBytes(5).toString('hex')}`,
    '  resources: {}',
    '',
  ];
  return appIn(source, source.text + lines.join(lineEndingOf(source.text))) as AppFile;
}

export function defaultAppName(file: string): string {
  return slugOf(basename(dirname(resolve(file)))) || 'app';
}

/** A flag for a new App must not be passed over in silence where there is one already. */
export function checkStart({ manifest: { file, object } }: AppFile, { appName, namespace, location }: Start): void {
  const given = { 'metadata.name': appName, 'metadata.namespace': namespace, 'spec.location': location };
  for (const [field, value] of Object.entries(given)) {
    if (value === undefined || getAt(object, field.split('.')) === value) continue;
    throw new Error(`the App in ${file} has another ${field}; leave the flag out, or change it in the file`);
  }
}

/** Composes the App, or what it is to become, and reports problems at their places in its file. */
export function composeAt({ manifest }: AppFile, modules: Modules, app: JsonObject = manifest.object): Composition {
  const result = orInvalid(() => compose(app, modules));
  if (!(result instanceof InvalidApp)) return result;
  const problems = result.findings.map((finding) => locate(finding, manifest));
  if (app === manifest.object) throw refusal(manifest.file, problems);
  throw refusal(`${manifest.file} is unchanged, since the result`, problems, 'would have');
}
