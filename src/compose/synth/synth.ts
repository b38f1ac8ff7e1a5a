/** Brings a folder of manifests up to date with an App. */
import { dirname, join } from 'node:path';
import { getAt, textIn } from '../../json/access.js';
import { formatPath } from '../../json/path.js';
import { isList } from '../../json/value.js';
import { groupOf } from '../../kube/objects.js';
import type { Manifest, Position } from '../../manifests/manifest.js';
import { APP_LABEL } from '../api.js';
import { composeAt, openApp } from '../edit/app-file.js';
import { save } from '../edit/save.js';
import { readSource } from '../edit/source.js';
import { loadModules } from '../load.js';
import { decide, type Action, type OnConflict } from './decide.js';
import { findManifests, homeOf, nameOf, readFolder, type Folder } from './folder.js';
import { hasOwnComments, revise, type Step } from './revise.js';
import { parseState, reviseState, STATE_FILE, type State } from './state.js';

export interface Options {
  readonly file: string;
  /** The default is `manifests`, beside the App. */
  readonly out?: string | undefined;
  readonly onConflict?: OnConflict | undefined;
  readonly restore?: boolean | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface Outcome {
  readonly key: string;
  readonly file: string;
  readonly action: Action;
  /** As kubectl names it. */
  readonly object: string;
  readonly namespace: string | undefined;
  /** For what is removed: deleting the object deletes the resource in Azure. */
  readonly deletesResource?: boolean;
}

export interface Report {
  readonly folder: string;
  /** The folder needed no change. */
  readonly upToDate: boolean;
  readonly written: boolean;
  /** There are conflicts, and nothing says how to settle them. */
  readonly stopped: boolean;
  readonly resources: readonly Outcome[];
  readonly conflicts: readonly (Partial<Position> & { file: string; path: string; cause: string })[];
  /** Files with objects that carry the App's label, and are not its resources. */
  readonly strays: readonly string[];
}

export async function synth({ file, out, onConflict = 'stop', restore = false, dryRun }: Options): Promise<Report> {
  const app = openApp(file);
  const { resources } = composeAt(app, await loadModules(dirname(file)));
  const wanted = new Map(resources.map(({ key, object }) => [key, object]));
  const name = nameOf(app.manifest.object);
  const owner = [textIn(app.manifest.object, 'metadata', 'namespace'), name].filter(Boolean).join('/');

  const folder = readFolder(out ?? join(dirname(file), 'manifests'));
  const stored = readSource(join(folder.path, STATE_FILE));
  const fresh: State = { app: owner, resources: new Map() };
  const { app: lastOwner, resources: bases } = parseState(stored) ?? fresh;
  if (lastOwner !== owner && onConflict === 'stop') {
    throw new Error(
      `${folder.path} holds the App ${lastOwner}, and this is ${owner}; choose another --out, or to replace ` +
        'every object with a renamed one, pass --on-conflict',
    );
  }

  const known = new Map([...new Map([...wanted, ...bases])].sort(([a], [b]) => (a < b ? -1 : 1)));
  const found = findManifests(folder, known, new Set(bases.keys()));
  // `rm manifests/*` leaves the state behind, and means "start afresh".
  const policy = { onConflict, restore: restore || found.size === 0 };
  const steps = [...known].map(([key, object]): Step => {
    const manifest = found.get(key);
    const hasComments = (): boolean => manifest !== undefined && hasOwnComments(folder, manifest);
    const situation = { base: bases.get(key), file: manifest?.object, app: wanted.get(key), hasComments };
    return { ...decide(situation, policy), key, manifest, known: object, file: manifest?.file ?? homeOf(folder, key) };
  });

  const conflicts = steps.flatMap(({ file: at, manifest, conflicts: each }) =>
    each.map(({ path, cause }) => ({ file: at, ...manifest?.locate(path), path: formatPath(path), cause })),
  );
  const stopped = conflicts.length > 0 && onConflict === 'stop';
  // The state goes last. If the run is cut short, the next one finds some files merged already, and does the rest.
  const revisions = stopped
    ? []
    : [...revise(folder, steps), ...reviseState(stored, { app: owner, resources: wanted })];
  if (!dryRun) save(revisions, stored.file);
  return {
    folder: folder.path,
    upToDate: !stopped && revisions.length === 0,
    written: !dryRun && revisions.length > 0,
    stopped,
    resources: steps.map(outcomeOf),
    conflicts,
    strays: straysIn(folder, name, new Set(found.values())),
  };
}

function outcomeOf({ key, file, action, manifest, known }: Step): Outcome {
  const object = manifest?.object ?? known;
  const policies = getAt(object, ['spec', 'managementPolicies']);
  const deletesResource = !isList(policies) || policies.includes('*') || policies.includes('Delete');
  return {
    key,
    file,
    action,
    object: `${(known.kind as string).toLowerCase()}.${groupOf(textIn(known, 'apiVersion'))}/${nameOf(object)}`,
    namespace: textIn(object, 'metadata', 'namespace') || undefined,
    ...(action === 'removed' && { deletesResource }),
  };
}

function straysIn({ files }: Folder, app: string, ours: ReadonlySet<Manifest>): string[] {
  const isStray = (manifest: Manifest): boolean =>
    !ours.has(manifest) && getAt(manifest.object, ['metadata', 'labels', APP_LABEL]) === app;
  return [...files].filter(([, { manifests }]) => manifests.some(isStray)).map(([file]) => file);
}
