import type { Address } from '../address.js';
import { behaviourOf } from '../behaviours/index.js';
import { refusal, type Call, type Reply } from '../http.js';
import type { Store } from '../state/store.js';
import { requireEntry } from './lookup.js';
import { show } from './view.js';

export function getResource(store: Store, call: Call, address: Address): Reply {
  const { type, headOnly, onceDeleted, neverMissingBefore = '' } = behaviourOf(address.type);
  if (headOnly) throw refusal(405, 'MethodNotAllowed', `${type} does not support GET.`);
  const parent = address.parent && !store.find(address) ? store.visible(address.parent) : undefined;
  const isNeverMissing = (call.query.get('api-version') ?? '') < neverMissingBefore;
  const body = parent && (isNeverMissing || parent.deleted?.has(address.key)) ? onceDeleted : undefined;
  if (body) return { status: 200, body: 'name' in body ? { id: address.id, ...body } : body };
  return show(store, requireEntry(store, address));
}
