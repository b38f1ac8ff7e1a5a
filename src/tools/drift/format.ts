import { printable } from '../../json/printable.js';
import { describeDrift, toMarkdown } from '../plan/format.js';
import { STATES, type Finding, type Report } from './report.js';

const WORDING: Record<Finding['state'], { readonly sign: string; readonly words: string }> = {
  differs: { sign: '!', words: 'drifted' },
  missing: { sign: '-', words: 'missing' },
  uncompared: { sign: '?', words: 'not compared' },
  error: { sign: '?', words: 'not read' },
  same: { sign: ' ', words: 'as specified' },
};

const HELD_BY = {
  pause: 'the object is paused',
  policies: 'its policies do not allow that',
  freeze: 'its provider config is frozen',
};

export function formatText(report: Report): string {
  return [...report.objects.map(linesOf), [summaryOf(report), ...report.warnings]].map(printable).join('\n');
}

export function formatMarkdown(report: Report): string {
  return toMarkdown(summaryOf(report), report.objects.map(linesOf), report.warnings);
}

function summaryOf({ summary, objects, complete }: Report): string {
  const counts = STATES.filter((state) => summary[state] > 0).map(
    (state) => `${summary[state]} ${WORDING[state].words}`,
  );
  const heading = !complete ? 'Of those that you may list' : objects.length === 0 ? 'No drift' : 'Resources';
  return `${heading}: ${counts.join(', ') || 'no objects'}.`;
}

function linesOf({ state, kind, namespace, name, id, fields, heldBy, reason, ...last }: Finding): string[] {
  const { sign, words } = WORDING[state];
  const details = [
    id,
    ...fields.map(({ path, spec, azure }) => describeDrift({ path, from: azure, to: spec })),
    last.lastModifiedBy &&
      `last changed by ${last.lastModifiedBy}${last.lastModifiedAt ? ` at ${last.lastModifiedAt}` : ''}`,
    heldBy && `not repaired, since ${HELD_BY[heldBy]}`,
    reason,
  ];
  return [`${sign} ${words}: ${kind} ${namespace}/${name}`, ...details.flatMap((line) => (line ? `    ${line}` : []))];
}
