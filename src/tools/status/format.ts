import { keyOf } from '../../kube/objects.js';
import { count, printable } from '../../json/printable.js';
import type { Node, Report } from './report.js';

/** The reasons for not being Synced that are someone's choice. */
const HELD_BACK = new Map<string | undefined, string>([
  ['ReconcilePaused', 'paused'],
  ['ReconcileFrozen', 'frozen'],
  ['HandedOver', 'handed over'],
]);

export function formatText(report: Report): string {
  const lines: string[] = [];
  const draw = (node: Node, branch: string, trunk: string): void => {
    const { kind, name, children } = node;
    lines.push(`${branch}${kind} ${report.namespace === undefined ? keyOf(node) : name}: ${stateOf(node)}`);
    for (const detail of detailsOf(node)) lines.push(`${trunk}${children.length > 0 ? '│' : ' '}   ${detail}`);
    for (const child of children) {
      if (child === children.at(-1)) draw(child, `${trunk}└─ `, `${trunk}   `);
      else draw(child, `${trunk}├─ `, `${trunk}│  `);
    }
  };
  for (const root of report.resources) draw(root, '', '');
  return printable([...lines, ...(lines.length > 0 ? [''] : []), summaryOf(report)]);
}

function stateOf({ healthy, ready, synced, deleting, conditions }: Node): string {
  if (healthy) return 'Ready';
  const reasonFor = (type: string): string | undefined => conditions.find((each) => each.type === type)?.reason;
  const readiness = deleting ? 'Deleting' : ready ? 'Ready' : (reasonFor('Ready') ?? 'Not ready');
  const isPending = reasonFor('Synced') === 'ReconcilePending';
  return (synced || isPending) && (deleting || !ready)
    ? readiness
    : `${readiness}, ${HELD_BACK.get(reasonFor('Synced')) ?? 'not synced'}`;
}

function detailsOf({ conditions, waitsFor }: Node): string[] {
  return [
    // Azure's messages come with line breaks.
    ...conditions.flatMap(({ message }) => message?.replace(/\s+/g, ' ').trim() || []),
    ...waitsFor.map(({ message }) => `waits for ${message}`),
  ];
}

function summaryOf({ namespace, total, unhealthy }: Report): string {
  const found = `${count(total, 'managed resource')} in ${namespace === undefined ? 'all namespaces' : `namespace ${namespace}`}`;
  if (total === 0) return namespace === undefined ? found : `${found}; --all-namespaces looks in the others`;
  return `${found}: ${unhealthy === 0 ? 'all ready and synced' : `${unhealthy} not ready or not synced`}`;
}
