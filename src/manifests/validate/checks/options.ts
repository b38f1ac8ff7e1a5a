import { chooseDetails } from '../../../external/arm/connection/details.js';
import type { Path } from '../../../json/path.js';
import { isList, member, type Json } from '../../../json/value.js';
import { attempt, type Finding } from '../finding.js';
import { checkPath } from './values-from.js';

/** Checks `spec.arm` for a resource of the bare ARM type `type`. */
export function checkOptions(options: Json | undefined, type: string): Finding[] {
  function each(option: string, check: (at: Path, element: Json) => Finding[]): Finding[] {
    const list = member(options, option);
    return (isList(list) ? list : []).flatMap((element, index) => check(['spec', 'arm', option, index], element));
  }
  return [
    ...each('ignoreChanges', checkPath),
    ...each('afterCreate', checkPath),
    ...each('omit', checkPath),
    ...each('connectionDetails', (at, detail) => [
      ...checkPath([...at, 'path'], member(detail, 'path')),
      ...checkAction([...at, 'action'], member(detail, 'action'), type),
    ]),
  ];
}

function checkAction(at: Path, action: Json | undefined, type: string): Finding[] {
  if (typeof action !== 'string') return [];
  return attempt(at, () => chooseDetails(type, {}, { connectionDetails: [{ name: '', path: '', action }] }));
}
