/** Works out a resource's ID as the provider will, with stand-ins for what only the cluster knows. */
import type { Descriptor } from '../../../azure/catalog/descriptor.js';
import { parseArmId } from '../../../identifiers/parse.js';
import { isFullId, resolveArmId } from '../../../identifiers/resolve.js';
import { idForm } from '../../../identifiers/types.js';
import type { Path } from '../../../json/path.js';
import type { JsonObject } from '../../../json/value.js';
import { EXTERNAL_NAME } from '../../../runtime/wire.js';
import { fromCrossplane } from '../../../serializers/crossplane.js';
import { placementProblem, toArmParameters } from '../../../serializers/typed.js';
import { FOR_PROVIDER } from './fields.js';
import { attempt, fromMessage, type Finding } from '../finding.js';
import { FROM_ELSEWHERE } from './values-from.js';

export interface Subject {
  /** The bare ARM type. */
  readonly type: string;
  readonly descriptor: Descriptor | undefined;
  readonly forProvider: JsonObject;
  readonly externalName: string | undefined;
}

export const EXTERNAL_NAME_PATH: Path = ['metadata', 'annotations', EXTERNAL_NAME];

const SUBSCRIPTION = '{subscription}';
const GROUP = `/subscriptions/${SUBSCRIPTION}/resourceGroups/{group}`;
const ANY_NAME = 'name';

/** The members that are given for `field`: itself, and its reference fields. */
export function waysOf(holder: JsonObject, field: string): string[] {
  return [field, `${field}Ref`, `${field}Selector`].filter((name) => holder[name] !== undefined);
}

/** `name` is the Azure name, given or default, and `at` is where it comes from. */
export function checkName({ type, descriptor }: Subject, name: string, at: Path): Finding[] {
  const problem = descriptor && placementProblem(descriptor, true, name);
  if (problem) return [fromMessage(at, problem)];
  return attempt(at, () => {
    const parentId = isFullId(name) ? undefined : parseArmId(idForm(type).replace('{scope}', GROUP)).parentId;
    resolveArmId({ type, parentId, externalName: name });
  });
}

/** `externalName` must be sound, or else left out, so that its faults are not blamed on the placement. */
export function checkPlacement({ type, descriptor, forProvider, externalName }: Subject): Finding[] {
  const [[byParent], [byGroup]] = [waysOf(forProvider, 'parentId'), waysOf(forProvider, 'resourceGroupName')];
  const way = byParent ?? byGroup;
  const at = way ? [...FOR_PROVIDER, way] : FOR_PROVIDER;
  if (byParent && byGroup) {
    return [{ path: at, cause: `the resource is placed by both ${byParent} and ${byGroup}`, next: 'keep one of them' }];
  }
  const problem = descriptor && placementProblem(descriptor, way !== undefined, externalName);
  if (problem) return [fromMessage(at, problem)];

  const value = way && forProvider[way];
  const known =
    way === undefined ||
    (/^(parentId|resourceGroupName)$/.test(way) && typeof value === 'string' && value !== FROM_ELSEWHERE);
  // Any parent may be behind a reference, but a group is a group.
  if (!known && byParent) return [];
  const placement = way === undefined ? {} : known ? { [way]: value } : { resourceGroupName: GROUP };
  return attempt(at, () =>
    fromCrossplane({
      name: ANY_NAME,
      externalName: (known ? externalName : undefined) ?? ANY_NAME,
      forProvider: descriptor ? toArmParameters(descriptor, placement) : { type: `${type}@0`, ...placement },
      subscriptionId: SUBSCRIPTION,
    }),
  );
}
