import { liesIn, lineage, type Address } from '../address.js';
import { LOCKS } from '../behaviours/authorization.js';
import { gatewayRefusal } from '../http.js';
import { sameText, textAt } from '../json.js';
import type { Store } from '../state/store.js';

/** A lock binds all that is under its scope, and stops the deletion of all that is above it. */
export function requireUnlocked(store: Store, method: string, address: Address): void {
  if (method === 'GET' || method === 'HEAD' || sameText(address.type, LOCKS)) return;
  const above = lineage(address).flatMap((scope) => store.under(scope, LOCKS));
  const locks =
    method === 'DELETE'
      ? [...above, ...store.ofType(LOCKS).filter((lock) => liesIn(lock.address, address.id))]
      : above.filter(({ body }) => sameText(textAt(body, 'properties.level'), 'ReadOnly'));
  if (locks.length === 0) return;

  const scopes = [...new Set(locks.map((lock) => lock.address.parent?.id))].join(',');
  const operation = method === 'DELETE' ? 'delete' : 'write';
  const message = `The scope '${address.id}' cannot perform ${operation} operation because following scope(s) are locked: '${scopes}'. Please remove the lock and try again.`;
  throw gatewayRefusal(409, 'ScopeLocked', message);
}
