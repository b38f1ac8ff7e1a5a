import { liesIn, lineage, type Address } from '../address.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { gatewayRefusal, type Call, type Reply } from '../http.js';
import { sameText, textAt, without, type Json } from '../json.js';
import { isTracked } from '../state/index-lag.js';
import { requireContainer } from './lookup.js';
import { PROVISIONING_STATE } from './shape.js';
import type { Entry } from '../state/store.js';
import { asShown } from './view.js';

/** Full bodies of one type: a parent's children, or everything of that type within a scope. */
export function listOfType(cloud: Cloud, call: Call, container: Address, type: string): Reply {
  const { store } = cloud;
  const ofChildren = type.toLowerCase().startsWith(`${container.type.toLowerCase()}/`);
  requireContainer(store, container, ofChildren);
  const render = (entry: Entry): Json => asShown(store, entry);
  if (ofChildren) return page(cloud, call, container, () => store.under(container, type), render, false);

  const above = behaviourOf(type).inherited ? lineage(container).slice(0, -1) : [];
  const entries = (): Entry[] => [
    ...above.flatMap((scope) => store.under(scope, type)),
    // The history of a subscription does not hold that of its groups.
    ...(behaviourOf(type).history ? store.under(container) : indexed(cloud, container, type)).filter(({ address }) =>
      sameText(address.type, type),
    ),
  ];
  return page(cloud, call, container, entries, render, true);
}

/** The gateway's index: tracked resources only, and without `properties`. */
export function listAcrossTypes(cloud: Cloud, call: Call, scope: Address): Reply {
  const { store } = cloud;
  requireContainer(store, scope, false);
  const expanded = /\bprovisioningState\b/i.test(call.query.get('$expand') ?? '');
  const render = (entry: Entry): Json => {
    const { location, tags, sku, kind, managedBy, identity, plan, zones } = asShown(store, entry);
    const { address, behaviour, body } = entry;
    const id = behaviour.spellId?.(address.id) ?? address.id;
    const name = lineage(address)
      .slice(3)
      .map((level) => level.name)
      .join('/');
    const provisioningState = expanded ? (textAt(body, PROVISIONING_STATE) ?? 'Succeeded') : undefined;
    return {
      id,
      name,
      type: behaviour.type,
      location,
      tags,
      sku,
      kind,
      managedBy,
      identity,
      plan,
      zones,
      provisioningState,
    };
  };
  return page(cloud, call, scope, () => indexed(cloud, scope).filter(isTracked), render, true);
}

/** All in the scope, or at least all of `type`, which spares a list the walk through a whole subscription. */
function indexed({ store, indexLag }: Cloud, scope: Address, type?: string): Entry[] {
  const held =
    type !== undefined && scope.level === 'subscription'
      ? store.ofType(type).filter(({ address }) => liesIn(address, scope.id))
      : store.descendants(scope);
  return [...held, ...indexLag.lingeringIn(scope)];
}

function page(
  { store, indexLag, faults, pager }: Cloud,
  call: Call,
  scope: Address,
  entries: () => Entry[],
  render: (entry: Entry) => Json,
  lagging: boolean,
): Reply {
  const clauses = call.query.get('$filter')?.split(/\s+and\s+/i) ?? [];
  const tests = clauses.filter(Boolean).map((clause) => parseClause(clause.trim(), scope));
  const omitted = faults.take(call, 'omit')?.omit ?? [];
  const shows = (entry: Entry): boolean =>
    indexLag.lingers(entry) || (store.visible(entry.address) === entry && !(lagging && indexLag.misses(entry)));
  return pager.page(call, {
    items: () => entries().filter((entry) => shows(entry) && tests.every((test) => test(entry))),
    keyOf: ({ address }) => address.key,
    render: (entry) => (shows(entry) ? without(render(lagging ? indexLag.indexed(entry) : entry), omitted) : undefined),
  });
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
