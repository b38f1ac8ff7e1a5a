/** What the record of a write says of it, before it is sent. */
import { stagesOf } from '../../azure/drift/update/ways.js';
import { textIn } from '../../json/access.js';
import { formatPath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import type { FieldChange, WriteRecord } from '../client.js';
import { changesOfCreate, changesOfUpdate, withRemovals } from './changes.js';
import type { Acting, Facts } from './machine/decision.js';
import { secretsSent } from './machine/state.js';

export type Purpose = Omit<WriteRecord, 'request' | 'correlationId' | 'outcome' | 'error'>;

export function purposeOf(acting: Acting, facts: Facts): Purpose {
  const { next } = acting;
  const reason = facts.handOverTo === undefined ? (next.reason ?? 'edit') : 'hand-over';
  return {
    verb: 'write' in next ? next.write.verb : 'clean-up',
    reason,
    resource: facts.target.id,
    changes: changesOf(acting, facts),
    ...(reason === 'drift' && lastModified(facts.resource?.body)),
  };
}

/** Who last wrote the resource, and when, for the types of which Azure says so. */
export function lastModified(live: JsonObject = {}): Pick<WriteRecord, 'lastModifiedBy' | 'lastModifiedAt'> {
  const read = (field: string): string | undefined => textIn(live, 'systemData', field) || undefined;
  return { lastModifiedBy: read('lastModifiedBy'), lastModifiedAt: read('lastModifiedAt') };
}

/** Of this write alone, where an update takes several. */
function changesOf({ next, action, before }: Acting, { call, wanted }: Facts): FieldChange[] | undefined {
  if (!wanted || !('write' in next) || !('request' in action)) return undefined;
  const task = { call, wanted, secretsSent: secretsSent(before) };
  if (next.write.verb === 'create') return action.request.body && changesOfCreate(task);
  const { change: update } = action;
  if (!update) return undefined;
  const [stage] = stagesOf(update);
  const isSent = (path: string): boolean => !next.write.deferred?.includes(path);
  const differences = withRemovals(update, stage ? [stage] : []).filter(({ path }) => isSent(formatPath(path)));
  return changesOfUpdate(task, differences, update.rotated?.map(formatPath).filter(isSent) ?? []);
}
