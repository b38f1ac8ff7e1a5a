import { listAt, objectAt, sameText, textAt, withValue, type Json } from '../json.js';
import type { Part } from './behaviour.js';

const POLICIES = 'properties.accessPolicies';

/** One principal's policy is written by a PUT that names an operation, and is read from the vault. */
export const ACCESS_POLICIES: Readonly<Record<string, Part>> = {
  'accesspolicies/add': operation((had, sent) => [...new Set([...had, ...sent])]),
  'accesspolicies/replace': operation((_had, sent) => sent),
  'accesspolicies/remove': operation((had, sent) => had.filter((each) => !sent.some((other) => sameText(each, other)))),
};

function operation(change: (had: string[], sent: string[]) => string[]): Part {
  function apply(policies: Json[], sent: Json): Json[] {
    const had = policies.find((each) =>
      ['objectId', 'applicationId'].every((key) => sameText(textAt(each, key), textAt(sent, key))),
    );
    const kinds = Object.keys({ ...objectAt(had, 'permissions'), ...objectAt(sent, 'permissions') });
    const permissions = kinds.map((kind) => [kind, change(granted(had, kind), granted(sent, kind))] as const);
    const others = policies.filter((each) => each !== had);
    const isEmpty = permissions.every(([, names]) => names.length === 0);
    return isEmpty ? others : [...others, { ...sent, permissions: Object.fromEntries(permissions) }];
  }
  return {
    verbs: ['PUT'],
    read: (vault) => ({ accessPolicies: listAt(vault, POLICIES) }),
    write: (vault, sent) =>
      withValue(vault, POLICIES, listAt(sent, 'accessPolicies').reduce(apply, listAt(vault, POLICIES))),
  };
}

function granted(policy: Json | undefined, kind: string): string[] {
  return [objectAt(policy, 'permissions')[kind] ?? []].flat().map(String);
}
