import { lineage, type Address } from '../address.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { gatewayRefusal, type Call, type Reply } from '../http.js';
import { sameText, textAt, type Json } from '../json.js';
import { requireContainer } from './lookup.js';
import { paginate } from './paging.js';
import { PROVISIONING_STATE } from './shape.js';
import type { Entry } from './store.js';
import { asShown } from './view.js';

/** Full bodies of one type: a parent's children, or everything of that type within a scope. */
export function listOfType(cloud: Cloud, call: Call, container: Address, type: string): Reply {
  const { store } = cloud;
  requireContainer(store, container, type.startsWith(`${container.type}/`));
  const above = behaviourOf(type).inherited ? lineage(container).slice(0, -1) : [];
  const candidates = [...above.flatMap((scope) => store.under(scope)), ...store.descendants(container)];
  const entries = candidates.filter(({ address }) => sameText(address.type, type));
  return page(cloud, call, container, entries, (entry) => asShown(store, entry));
}

/** The gateway's index: only what has a location, and without `properties`. */
export function listAcrossTypes(cloud: Cloud, call: Call, scope: Address): Reply {
  const { store } = cloud;
  requireContainer(store, scope, false);
  const entries = store
    .descendants(scope)
    .filter(({ address, behaviour, body }) => address.level !== 'group' && !behaviour.history && body['location']);
  const expanded = /\bprovisioningState\b/i.test(call.query.get('$expand') ?? '');
  return page(cloud, call, scope, entries, (entry) => {
    const { id, name, type, location, tags, sku, kind, managedBy, identity, plan, zones } = asShown(store, entry);
    const provisioningState = expanded ? (textAt(entry.body, PROVISIONING_STATE) ?? 'Succeeded') : undefined;
    return { id, name, type, location, tags, sku, kind, managedBy, identity, plan, zones, provisioningState };
  });
}

function page(cloud: Cloud, call: Call, scope: Address, entries: Entry[], render: (entry: Entry) => Json): Reply {
  const clauses = call.query.get('$filter')?.split(/\s+and\s+/i) ?? [];
  const tests = clauses.filter(Boolean).map((clause) => parseClause(clause.trim(), scope));
  const listed = entries.filter((entry) => cloud.store.visible(entry.address) && tests.every((test) => test(entry)));
  return paginate(call, cloud.pageSize, listed, ({ address }) => address.key, render);
}

function parseClause(clause: string, scope: Address): (entry: Entry) => boolean {
  if (sameText(clause, 'atScope()')) {
    return ({ address }) => lineage(scope).some(({ key }) => key === address.parent?.key);
  }
  const [, field = '', value] = /^(\w+) eq '([^']*)'$/i.exec(clause) ?? [];
  switch (field.toLowerCase()) {
    case 'resourcetype':
      return ({ address }) => sameText(address.type, value);
    case 'name':
      return ({ address }) => sameText(address.name, value);
    case 'principalid':
      return ({ body }) => sameText(textAt(body, 'properties.principalId'), value);
    default:
      throw gatewayRefusal(400, 'InvalidFilterInQueryString', `The emulator cannot filter by "${clause}".`);
  }
}
