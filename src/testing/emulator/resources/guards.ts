import { lineage, type Address } from '../address.js';
import type { ErrorDetail } from '../api.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { gatewayRefusal, Refusal, refusal, retryableRefusal, type Call } from '../http.js';
import type { Entry, Store } from '../state/store.js';
import { etagOf } from './view.js';

export function requireLivingGroup(store: Store, address: Address): void {
  const group = lineage(address).find(({ level }) => level === 'group');
  if (group && store.find(group)?.pending?.deleting) {
    throw gatewayRefusal(409, 'ResourceGroupBeingDeleted', `Resource group '${group.name}' is being deleted.`);
  }
}

/** Types without ETags ignore the conditions, so `If-None-Match: *` is no general guard against overwriting. */
export function requireConditions({ headers }: Call, address: Address, entry: Entry | undefined): void {
  if (!behaviourOf(address.type).etag) return;
  const names = (condition: string): boolean =>
    entry !== undefined && (condition === '*' || condition === etagOf(entry));
  const { 'if-match': match, 'if-none-match': noneMatch } = headers;
  // An empty header is no condition.
  if ((match && !names(match)) || (noneMatch && names(noneMatch))) {
    throw refusal(412, 'PreconditionFailed', `The condition on the ETag of '${address.name}' does not hold.`);
  }
}

/**
 * Refuses a write while another is in its way. A type that accepts such a write and fails it later is not refused:
 * the error that it will end with is returned.
 */
export function requireTurn({ store, operations }: Cloud, address: Address): ErrorDetail | undefined {
  const blocker = rivals(store, address).find((entry) => entry.pending);
  if (!blocker) return undefined;

  const { answer, code } = behaviourOf(address.type).whenBusy;
  const error = { code, message: `Another operation is in progress on '${blocker.address.id}'.` };
  switch (answer) {
    case 'conflict':
      throw new Refusal(409, error);
    case 'retryable':
      throw retryableRefusal(error, operations.retryAfter);
    case 'fail later':
      return error;
  }
}

function rivals(store: Store, address: Address): Entry[] {
  const { oneAtATime } = behaviourOf(address.type);
  const head = oneAtATime && address.level === 'child' ? (address.parent ?? address) : address;
  const children = oneAtATime ? store.under(head).filter((entry) => entry.address.level === 'child') : [];
  return [store.find(head), ...children].filter((entry) => entry !== undefined);
}
