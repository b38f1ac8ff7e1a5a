import { lineage, type Address } from '../address.js';
import { sameText } from '../json.js';
import type { TemplateFunction } from './evaluate.js';
import { text } from './functions.js';
import { invalidTemplate } from './syntax.js';

export const MANAGEMENT_GROUPS = 'Microsoft.Management/managementGroups';

/** The ID of a resource in `scope`, from its type and a name for each of the type's levels. */
export function idIn(scope: string, type: string, names: readonly string[]): string {
  const [namespace, ...levels] = type.replace(/\/$/, '').split('/');
  if (levels.length !== names.length || names.includes('')) {
    throw invalidTemplate(`The resource ${names.join('/')} of type ${type} has incorrect segment lengths.`);
  }
  const path = levels.map((level, at) => `/${level}/${names[at]}`).join('');
  return sameText(type, 'Microsoft.Resources/resourceGroups') ? scope + path : `${scope}/providers/${namespace}${path}`;
}

/** The functions that build IDs, for a deployment in `scope`. */
export function idFunctions(scope: Address): Record<string, TemplateFunction> {
  const group = lineage(scope).find(({ level }) => level === 'group')?.name;
  const subscription = (id = scope.subscriptionId): string => (id === undefined ? '' : `/subscriptions/${id}`);
  return {
    resourceid: builder(2, (leading) => {
      const name = leading.at(-1) ?? group;
      return subscription(leading.at(-2)) + (name === undefined ? '' : `/resourceGroups/${name}`);
    }),
    subscriptionresourceid: builder(1, ([id]) => subscription(id)),
    managementgroupresourceid: builder(1, ([name = scope.name]) => idIn('', MANAGEMENT_GROUPS, [name])),
    tenantresourceid: builder(0, () => ''),
    extensionresourceid: (base, type, ...names) => idIn(text(base).replace(/\/$/, ''), text(type), names.map(text)),
  };
}

/** The type is the first argument with a slash. Up to `most` optional ones come before it, and choose the scope. */
function builder(most: number, scopeOf: (leading: string[]) => string): TemplateFunction {
  return (...values) => {
    const args = values.map(text);
    const at = args.findIndex((argument) => argument.includes('/'));
    const type = args[at];
    if (type === undefined || at > most) throw invalidTemplate('An ID function needs a fully qualified resource type.');
    return idIn(scopeOf(args.slice(0, at)), type, args.slice(at + 1));
  };
}
