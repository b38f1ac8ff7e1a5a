import { columns, printable } from '../../json/printable.js';
import type { Use } from '../engine/connect.js';
import type { Effects, Summary } from './effects.js';

/** For people. */
export function formatEffects({ added, changed, removed, unprotected, gained, lost, moved, secrets }: Effects): string {
  const fated = (fate: Summary['fate']): Summary[] => removed.filter((each) => each.fate === fate);
  const table = (sign: string, resources: readonly Summary[], remark: (each: Summary) => string = () => ''): string[] =>
    columns(resources.map((each) => [`${sign} ${each.key}`, each.kind, each.azureName ?? '', remark(each)]));
  const data = ({ holdsData }: Summary): string => (holdsData ? '(holds data)' : '');
  const kept = table('=', fated('kept'), data);
  const back =
    '  To take them back, add the entry again under its first name, with --set adopt=true. To be rid of them, delete them in Azure.';

  const sections: [string, string[]][] = [
    ['Adds:', table('+', added, (each) => (each.fate === 'observed' ? '(only observed)' : data(each)))],
    ['Changes:', table('~', changed)],
    ['Deletes from Azure:', table('-', fated('deleted'), (each) => (each.holdsData ? '(WITH ITS DATA)' : ''))],
    ['Stays behind in Azure, and may still be billed:', kept.length > 0 ? [...kept, back] : []],
    ['Stops observing, and leaves as it is:', table('=', fated('observed'))],
    ['From now on goes with the App, once it is empty:', table('!', unprotected)],
    ['Stays behind in the cluster:', secrets.map((name) => `  = the Secret ${name}, with the generated password`)],
    ['Hosts:', [...lost.flatMap((use) => linesOf(use, 'loses')), ...gained.flatMap((use) => linesOf(use, 'gets'))]],
    [
      'Variables that now lead to another entry:',
      moved.map(
        ({ host, variables, from, to }) => `  ${host}: ${variables.join(', ')} lead to ${to}, and no longer to ${from}`,
      ),
    ],
  ];
  return printable(sections.flatMap(([title, lines]) => (lines.length > 0 ? [title, ...lines, ''] : [])));
}

function linesOf({ host, used, variables, roles }: Use, verb: string): string[] {
  return [
    ...(variables.length > 0 ? [`  ${host} ${verb} ${variables.join(', ')}`] : []),
    ...roles.map((role) => `  ${host} ${verb} the role ${role} on ${used}`),
  ];
}
