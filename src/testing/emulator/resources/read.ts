import type { Address } from '../address.js';
import { behaviourOf } from '../behaviours/index.js';
import { refusal, type Reply } from '../http.js';
import type { Store } from '../state/store.js';
import { requireEntry } from './lookup.js';
import { show } from './view.js';

export function getResource(store: Store, address: Address): Reply {
  const { type, headOnly, onceDeleted, whenAbsent } = behaviourOf(address.type);
  if (headOnly) throw refusal(405, 'MethodNotAllowed', `${type} does not support GET.`);
  const parent = address.parent && !store.find(address) ? store.visible(address.parent) : undefined;
  const body = parent && (parent.deleted?.has(address.key) ? onceDeleted : whenAbsent);
  if (body) return { status: 200, body: 'name' in body ? { id: address.id, ...body } : body };
  return show(store, requireEntry(store, address));
}
