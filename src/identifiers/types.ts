import { quoted } from './names.js';

export const SUBSCRIPTION = 'Microsoft.Resources/subscriptions';
export const RESOURCE_GROUP = 'Microsoft.Resources/resourceGroups';
export const ROLE_ASSIGNMENT = 'Microsoft.Authorization/roleAssignments';

/** The few types whose IDs have no `/providers/{namespace}`, each with the type of its parent. */
const BARE_TYPES: readonly { readonly type: string; readonly under?: string }[] = [
  { type: SUBSCRIPTION },
  { type: RESOURCE_GROUP, under: SUBSCRIPTION },
  { type: 'Microsoft.Resources/providers', under: SUBSCRIPTION },
  { type: 'Microsoft.Resources/tagNames', under: SUBSCRIPTION },
];

export function sameType(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}

export function bareType(type: string): { readonly type: string; readonly under?: string } | undefined {
  return BARE_TYPES.find((bare) => sameType(bare.type, type));
}

/** A resource's services, such as an account's `blobServices`, exist once each and are all named alike. */
export function fixedName(type: string): string | undefined {
  return parentType(type) !== undefined && /\wServices$/i.test(type) ? 'default' : undefined;
}

/** The type that a child type sits under, or nothing for a top-level type. */
export function parentType(type: string): string | undefined {
  const parent = type.slice(0, type.lastIndexOf('/'));
  return parent.includes('/') ? parent : undefined;
}

export function lastSegment(type: string): string {
  return type.slice(type.lastIndexOf('/') + 1);
}

export function checkType(type: string): void {
  if (/^\w[\w.-]*(\/\w[\w.-]*)+$/.test(type)) return;
  throw new Error(
    `${quoted(type)} is not an ARM type: expected {namespace}/{type}[/{child type}…], ` +
      'such as Microsoft.Network/virtualNetworks/subnets',
  );
}

/** What an ID of `type` looks like, for messages. */
export function idForm(type: string): string {
  const bare = bareType(type);
  if (bare) return `${bare.under ? '/subscriptions/{subscription}' : ''}/${lastSegment(bare.type)}/{name}`;
  const [namespace, ...types] = type.split('/');
  return `{scope}/providers/${namespace}${types.map((segment) => `/${segment}/{name}`).join('')}`;
}
