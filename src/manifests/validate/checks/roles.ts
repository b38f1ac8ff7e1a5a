import { builtInRoleId, ROLE_NAMES } from '../../../azure/catalog/roles.js';
import { quoted } from '../../../identifiers/names.js';
import { ROLE_ASSIGNMENT, sameType } from '../../../identifiers/types.js';
import type { Path } from '../../../json/path.js';
import { isObject, member, type Json } from '../../../json/value.js';
import { derivedName } from '../../../serializers/default-name.js';
import { withRoleId } from '../../../serializers/roles.js';
import { attempt, type Finding } from '../finding.js';
import { waysOf, type Subject } from './identity.js';
import { closest } from '../suggest.js';
import { FROM_ELSEWHERE } from './values-from.js';

/** A role assignment needs one role that is known, and what its GUID is derived from. `root` is where its body is. */
export function checkRoleAssignment({ type, externalName }: Subject, body: Json | undefined, root: Path): Finding[] {
  const given = member(body, 'properties') ?? {};
  if (!sameType(type, ROLE_ASSIGNMENT) || !isObject(given)) return [];
  const at = (field: string): Path => [...root, 'properties', field];
  const standIn = (field: string): string | undefined => (waysOf(given, field).length > 0 ? FROM_ELSEWHERE : undefined);
  const [roleDefinitionId, principalId] = [standIn('roleDefinitionId'), standIn('principalId')];
  const role = given.roleDefinitionName;

  const findings = typeof role === 'string' && role !== FROM_ELSEWHERE ? checkRole(role) : [];
  function checkRole(roleDefinitionName: string): Finding[] {
    const guess = builtInRoleId(roleDefinitionName) ? undefined : closest(roleDefinitionName, ROLE_NAMES);
    const path = at('roleDefinitionName');
    if (!guess) return attempt(path, () => withRoleId(type, { properties: { roleDefinitionName, roleDefinitionId } }));
    const cause = `no role is known by the name ${quoted(roleDefinitionName)}`;
    return [{ path, cause, next: `did you mean ${quoted(guess)}?` }];
  }
  if (externalName !== undefined) return findings;

  const missing = (field: string, value: string | undefined): Finding[] => {
    const properties = { roleDefinitionId: FROM_ELSEWHERE, principalId: FROM_ELSEWHERE, [field]: value };
    return attempt(at(field), () => derivedName(type, '', { properties }));
  };
  return [
    ...findings,
    ...missing('principalId', principalId),
    ...(role ? [] : missing('roleDefinitionId', roleDefinitionId)),
  ];
}
