import { anchorOf, liesIn, type Target } from '../address.js';
import type { Denial } from '../api.js';
import type { Armed } from '../armed.js';
import { gatewayRefusal } from '../http.js';
import { sameText } from '../json.js';

const VERBS: Readonly<Record<string, string>> = { PUT: 'write', PATCH: 'write', DELETE: 'delete' };

/** Every principal may do all that no denial forbids. */
export function authorize(denials: Armed<Denial>, clientId: string, method: string, target: Target): void {
  const anchor = anchorOf(target);
  const action = actionOf(method, target);
  const denied = denials.first(
    (denial) =>
      sameText(denial.clientId ?? clientId, clientId) && liesIn(anchor, denial.scope) && covers(denial.action, action),
  );
  if (!denied) return;
  const message = `The client '${clientId}' does not have authorization to perform action '${action}' over scope '${anchor.id || '/'}' or the scope is invalid.`;
  throw gatewayRefusal(403, 'AuthorizationFailed', message);
}

/** As a role definition names it, such as `Microsoft.Storage/storageAccounts/listKeys/action`. */
function actionOf(method: string, target: Target): string {
  return `${subjectOf(target)}/${method === 'POST' ? 'action' : (VERBS[method] ?? 'read')}`.replace(
    /^Microsoft\.Resources\/resourceGroups\//i,
    'Microsoft.Resources/subscriptions/resourceGroups/',
  );
}

function subjectOf(target: Target): string {
  if (target.kind === 'resource') return target.address.type;
  if (target.kind === 'provider') return 'Microsoft.Resources/subscriptions/providers';
  return `${target.namespace ?? (target.parent.type || target.parent.namespace)}/${target.segment}`;
}

function covers(pattern: string, action: string): boolean {
  const literals = pattern.split('*').map((part) => part.replace(/\W/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`, 'i').test(action);
}
