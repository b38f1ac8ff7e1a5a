import { ArmError } from '../../azure/http/errors/errors.js';
import { parseArmId } from '../../identifiers/parse.js';
import { RESOURCE_GROUP } from '../../identifiers/types.js';
import { formatProblems, type ReportedProblem } from '../../manifests/problems.js';
import { count } from '../../json/printable.js';
import type { Manifests } from './write/manifests.js';
import type { Findings, OnProgress, Unread } from './read/survey.js';

/** For people: what to know of the objects, what is missing from them, and then the totals. */
export function formatReport({ unread, passedOver }: Findings, { objects, notes }: Manifests): string {
  const groups = passedOver
    .filter((id) => parseArmId(id).type === RESOURCE_GROUP)
    .map((object) => ({
      object,
      cause: 'left out, because Azure runs it for another resource',
      next: 'to observe it, name its ID',
    }));
  const totals = [
    `${count(objects.length, 'resource')} imported`,
    ...(passedOver.length > 0 ? [`${passedOver.length} of Azure's own left out`] : []),
    ...(unread.length > 0 ? [`${count(unread.length, 'read')} failed`] : []),
  ];
  return `${formatProblems([...notes, ...groups, ...unread.map(explain)])}${totals.join(', ')}\n`;
}

function explain({ id, error }: Unread): ReportedProblem {
  const status = error instanceof ArmError ? error.status : 404;
  const next =
    status === 403
      ? 'grant the Reader role there, and import again'
      : status === 404
        ? 'check the ID, and that you are signed in to its tenant'
        : 'the output lacks this; import again when Azure answers';
  return { object: id, cause: `not read: ${error.message}`, next };
}

/** On a terminal one line is rewritten. A log gets a line now and then. */
export function showProgress(stream: NodeJS.WriteStream): { update: OnProgress; clear: () => void } {
  const everyMs = stream.isTTY ? 100 : 5000;
  function clear(): void {
    if (stream.isTTY) stream.write('\r\x1b[K');
  }
  let shownAt = performance.now();
  function update(found: number, readsLeft: number): void {
    if (performance.now() - shownAt < everyMs) return;
    shownAt = performance.now();
    clear();
    stream.write(`${count(found, 'resource')} read, at least ${readsLeft} reads to go${stream.isTTY ? '' : '\n'}`);
  }
  return { update, clear };
}
