import { parseId } from '../address.js';
import type { Behaviour } from '../behaviours/behaviour.js';
import { REFERRING } from '../behaviours/index.js';
import { refusal, retryableRefusal } from '../http.js';
import { listAt, textAt, type Json } from '../json.js';
import type { Entry, Store } from '../state/store.js';

/** What a body refers to must exist and be at rest. */
export function checkReferences(store: Store, behaviour: Behaviour, sent: Json): void {
  for (const id of referencesIn(behaviour, sent)) {
    const address = parseId(id);
    const target = address && store.visible(address);
    if (!target) throw refusal(400, 'InvalidResourceReference', `The referenced resource '${id}' was not found.`);
    if (target.pending) {
      // This one comes without Retry-After.
      throw retryableRefusal({
        code: 'ReferencedResourceNotProvisioned',
        message: `'${id}' is still being provisioned.`,
      });
    }
  }
}

/** Refuses to delete a resource while it, or a child of it, is in use. A group takes all its resources regardless. */
export function requireUnused(store: Store, entry: Entry): void {
  if (entry.address.level === 'group') return;
  const guarded = [entry, ...store.under(entry.address)].filter(({ behaviour }) => behaviour.inUse);
  if (guarded.length === 0) return;
  for (const user of REFERRING.flatMap(({ type }) => store.ofType(type))) {
    const keys = referencesIn(user.behaviour, user.body).map((id) => id.toLowerCase());
    const used = guarded.find(({ address }) => keys.includes(address.key));
    if (!used?.behaviour.inUse) continue;
    throw refusal(400, used.behaviour.inUse, `'${used.address.id}' is in use by '${user.address.id}'.`);
  }
}

function referencesIn({ references = [] }: Behaviour, body: Json): string[] {
  return references.flatMap(
    (path) => textAt(body, path) ?? listAt(body, path).flatMap((link) => textAt(link, 'id') ?? []),
  );
}
