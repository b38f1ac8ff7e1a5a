import { styleText } from 'node:util';
import { SECRET } from '../../azure/drift/secret.js';
import { listSome } from '../../json/text.js';
import type { Json } from '../../json/value.js';
import { printable } from '../../json/printable.js';
import { ACTIONS, type Action, type Change, type Entry, type Plan, type Write } from './entry.js';
import { UNKNOWN } from './unknown.js';

type Sign = '+' | '~' | '-' | '!' | '=' | '?' | ' ';

interface Line {
  readonly sign: Sign;
  readonly text: string;
  /** It begins an object. */
  readonly head?: true;
}

const WORDING: Record<Action, { readonly sign: Sign; readonly counted: string }> = {
  create: { sign: '+', counted: 'to create' },
  update: { sign: '~', counted: 'to update' },
  adopt: { sign: '=', counted: 'to adopt' },
  delete: { sign: '-', counted: 'to delete' },
  run: { sign: '~', counted: 'to run' },
  orphan: { sign: '=', counted: 'to orphan' },
  refuse: { sign: '!', counted: 'refused' },
  wait: { sign: '?', counted: 'waiting' },
  error: { sign: '!', counted: 'not read' },
  none: { sign: ' ', counted: 'unchanged' },
};

const COLOURS = {
  '+': 'green',
  '~': 'yellow',
  '-': 'red',
  '!': 'red',
  '=': 'cyan',
  '?': 'magenta',
  ' ': 'dim',
} as const;

export function formatText(plan: Plan, coloured: boolean): string {
  const paint = ({ sign, text, head }: Line): string => {
    const plain = printable([head ? `${sign} ${text}` : `    ${sign === ' ' ? '' : `${sign} `}${text}`]);
    if (!coloured) return plain;
    return `${styleText(head ? ['bold', COLOURS[sign]] : COLOURS[sign], plain.slice(0, -1), { validateStream: false })}\n`;
  };
  const blocks = blocksOf(plan).map((lines) => lines.map(paint).join(''));
  return [...blocks, printable([summaryOf(plan), ...warningsOf(plan)])].join('\n');
}

export function formatMarkdown(plan: Plan): string {
  // A `diff` block has no colour for a tilde.
  const toLine = ({ sign, text, head }: Line): string => `${sign === '~' ? '!' : sign}${head ? ' ' : '   '}${text}`;
  const blocks = blocksOf(plan).map((lines) => lines.map(toLine));
  return toMarkdown(summaryOf(plan), blocks, warningsOf(plan));
}

/** All that a user or Azure wrote is in one code block, whose fence is longer than any run of backticks in it. */
export function toMarkdown(summary: string, blocks: readonly string[][], warnings: readonly string[]): string {
  const all = [...blocks, warnings.map((warning) => `# ${warning}`)].filter((lines) => lines.length > 0);
  const body = all.map(printable).join('\n');
  const fence = '`'.repeat((body.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `**${summary}**\n${body && `\n${fence}diff\n${body}${fence}\n`}`;
}

/** Every kind is named, since one composite resource among fifty Services is what matters. */
function warningsOf({ skipped, warnings }: Plan): string[] {
  const kinds = [...Map.groupBy(skipped, ({ kind }) => kind)].map(
    ([kind, all]) =>
      `${kind} ${listSome(
        all.map(({ name }) => name),
        3,
      )}`,
  );
  return [
    ...(kinds.length > 0 ? [`Not planned, as they belong to other APIs: ${kinds.join('; ')}.`] : []),
    ...warnings,
  ];
}

function summaryOf({ summary, objects, skipped }: Plan): string {
  const written = objects.filter(adoptsAndUpdates).length;
  const counts = ACTIONS.filter((action) => summary[action] > 0).map((action) => {
    const aside = action === 'adopt' && written > 0 ? ` (${written} with an update)` : '';
    return `${summary[action]} ${WORDING[action].counted}${aside}`;
  });
  const drifted = objects.filter(({ drift }) => drift.length > 0).length;
  if (drifted > 0) counts.push(`${drifted} left with drift`);
  if (skipped.length > 0) counts.push(`${skipped.length} not planned`);
  const isQuiet = objects.every(
    ({ action, writes }) => writes.length === 0 && ['none', 'adopt', 'orphan'].includes(action),
  );
  return `${isQuiet && skipped.length === 0 ? 'No changes in Azure' : 'Plan'}: ${counts.join(', ') || 'no objects'}.`;
}

function adoptsAndUpdates({ action, writes }: Pick<Entry, 'action' | 'writes'>): boolean {
  return action === 'adopt' && writes.length > 0;
}

function blocksOf({ objects }: Plan): Line[][] {
  return objects.filter(({ action, notes }) => action !== 'none' || notes.length > 0).map(linesOf);
}

function linesOf({
  action,
  kind,
  namespace,
  name,
  id,
  changes,
  drift,
  writes,
  uncertain,
  reason,
  notes,
}: Entry): Line[] {
  const updates = adoptsAndUpdates({ action, writes });
  const may = uncertain ? 'may ' : '';
  const verb = updates ? `adopt and ${may}update` : action === 'none' ? 'leave' : may + action;
  const plain = (text: string | undefined): Line[] => (text === undefined ? [] : [{ sign: ' ', text }]);
  return [
    { sign: updates ? '~' : WORDING[action].sign, text: `${verb} ${kind} ${namespace}/${name}`, head: true },
    ...plain(id),
    ...changes.map(lineOf),
    ...drift.map(describeDrift).flatMap(plain),
    ...(action === 'update' || updates
      ? plain(`by ${writes.map((write) => requestLine(write, id)).join(', then ')}`)
      : []),
    ...(reason === undefined ? [] : [{ sign: WORDING[action].sign, text: reason }]),
    ...notes.flatMap((note) => plain(`note: ${note}`)),
  ];
}

function requestLine({ method, id }: Write, resourceId = ''): string {
  return id === resourceId
    ? method
    : `${method} ${id.startsWith(`${resourceId}/`) ? `…${id.slice(resourceId.length)}` : id}`;
}

function lineOf({ path, from, to }: Change): Line {
  if (to === undefined) return { sign: '-', text: `${path}: ${show(from)}` };
  if (from === undefined) return { sign: '+', text: `${path}: ${show(to)}` };
  return { sign: '~', text: `${path}: ${show(from)} → ${show(to)}` };
}

export function describeDrift({ path, from, to }: Change): string {
  const [spec, azure] = [to, from].map((value) => (value === undefined ? 'nothing' : show(value)));
  return `${path}: the spec has ${spec}, Azure has ${azure}`;
}

function show(value: Json = null): string {
  return value === SECRET || value === UNKNOWN ? value : JSON.stringify(value);
}
