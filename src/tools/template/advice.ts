import { quoted } from '../../identifiers/names.js';
import { listSome } from '../../json/text.js';
import { canonical, type JsonObject } from '../../json/value.js';
import { printable } from '../../json/printable.js';
import { isAction, nameOf } from '../stack/member.js';
import { mayCreate } from '../stack/request.js';
import type { Stack } from '../stack/stack.js';
import type { StackTemplate } from './template.js';

/** For people: where the template differs from what the provider would do, and last, how to deploy it. */
export function adviceOn(stack: Stack, { template, scope, renamed, exposed, premature, named }: StackTemplate): string {
  const observed = stack.members.filter((member) => !mayCreate(member));
  const actions = stack.members.filter(isAction);
  const foreign = new Set(stack.foreign.map(({ kind }) => kind as string));
  const configs = new Set(stack.members.map(({ resource }) => canonical(resource.spec.providerConfigRef)));
  const parameters = Object.keys(template.parameters as JsonObject);
  const needs = parameters.length > 0 ? `the parameters ${parameters.join(', ')}` : 'no parameters';
  const open = scope.startsWith('/subscriptions/{subscription}') ? ' (any subscription)' : '';

  const lines = [
    foreign.size > 0 && `Left out, as they belong to other APIs: the kinds ${listSome([...foreign].map(quoted))}.`,
    actions.length > 0 && `Left out, as a template cannot run an action: ${listSome(actions.map(nameOf))}.`,
    observed.length > 0 && `Left out, as their policies do not allow Create: ${listSome(observed.map(nameOf))}.`,
    renamed.length > 0 &&
      `Named by ARM's guid(), and not as the provider would name them: ${listSome(renamed.map(nameOf))}.`,
    exposed.length > 0 &&
      `These look secret, and Azure keeps a template readable in its history: ${listSome(exposed)}. Take them from Secrets.`,
    premature.length > 0 &&
      `Only an update can set these, and a template has none: ${listSome(premature)}. Deploy first without them.`,
    named.length > 0 &&
      `Some resources name a subscription (${listSome(named)}) and others none. If it is the same one, give ` +
        '--subscription, or they will not wait for their groups and parents.',
    configs.size > 1 &&
      'The objects use several provider configs, but all that name no subscription go into one; parentId can name another.',
    `Deploy at the scope ${scope}${open}, with ${needs}.`,
  ];
  return printable(lines.filter((line) => line !== false));
}
