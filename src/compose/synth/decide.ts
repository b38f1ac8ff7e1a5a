/** What becomes of one resource's manifest. Pure. */
import { formatPath, type Path } from '../../json/path.js';
import { truncate } from '../../json/text.js';
import { sameJson, type Json, type JsonObject } from '../../json/value.js';
import { merge, type Clash, type Versions } from './merge.js';

export type OnConflict = 'stop' | 'keep' | 'overwrite';

export type Action =
  | 'created'
  | 'updated'
  /** Updated, around edits by hand. */
  | 'merged'
  | 'unchanged'
  | 'removed'
  /** Deleted by hand, and left so. */
  | 'missing'
  /** No longer the App's, and left to the user. */
  | 'released';

export interface Situation extends Versions<JsonObject | undefined> {
  /** The file has comments of the user's. It is asked only of one that is to go. */
  readonly hasComments: () => boolean;
}

interface Conflict {
  readonly path: Path;
  readonly cause: string;
}

export interface Decision {
  readonly action: Action;
  /** What the manifest should say, if there is to be one. */
  readonly object: JsonObject | undefined;
  /** The rest is decided as `onConflict` says, and for `stop` as for `keep`. */
  readonly conflicts: readonly Conflict[];
}

export interface Policy {
  readonly onConflict: OnConflict;
  /** Write again what was deleted by hand. */
  readonly restore: boolean;
}

export function decide({ base, file, app, hasComments }: Situation, { onConflict, restore }: Policy): Decision {
  const overwrite = onConflict === 'overwrite';
  const plain = (action: Action, object?: JsonObject): Decision => ({ action, object, conflicts: [] });
  const disputed = (cause: string, kept: Decision, overwritten: Decision): Decision => ({
    ...(overwrite ? overwritten : kept),
    conflicts: [{ path: [], cause }],
  });

  if (!app) {
    if (!file || (sameJson(file, base) && !hasComments())) return plain('removed');
    return disputed('you edited it, and the App no longer has it', plain('released', file), plain('removed'));
  }
  if (!file) {
    if (!base || restore) return plain('created', app);
    if (sameJson(base, app)) return plain('missing');
    return disputed('you deleted it, and the App changes it', plain('missing'), plain('created', app));
  }
  if (sameJson(file, app)) return plain('unchanged', file);
  if (!base) {
    const cause = "it differs from the App's, and there is no record of synth's having written it";
    return disputed(cause, plain('unchanged', file), plain('updated', app));
  }
  const { merged, clashes } = merge({ base, file, app }, overwrite ? 'app' : 'file');
  const action = sameJson(merged, file) ? 'unchanged' : sameJson(merged, app) ? 'updated' : 'merged';
  return { action, object: merged, conflicts: clashes.map(conflictOf) };
}

function conflictOf({ path, base, file, app }: Clash): Conflict {
  // A value in the user's file is not quoted, since it may be a secret.
  const show = (value: Json): string => truncate(JSON.stringify(value), 80);
  const yours = file === undefined ? 'removed' : base === undefined ? 'set' : 'changed';
  const theirs =
    app === undefined
      ? 'removes it'
      : base === undefined || typeof base === 'object'
        ? `sets it to ${show(app)}`
        : `changes it from ${show(base)} to ${show(app)}`;
  return { path, cause: `you ${yours} ${formatPath(path)}, and the App ${theirs}` };
}
