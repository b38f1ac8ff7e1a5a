import { anchorOf, type Address, type Target } from '../address.js';
import type { Cloud } from '../cloud.js';
import { gatewayRefusal, type Call, type Reply } from '../http.js';
import { sameText, textAt, type Json } from '../json.js';
import { requireContainer } from '../resources/lookup.js';
import { asShown } from '../resources/view.js';

const ROLES = 'Microsoft.Authorization/roleDefinitions';

/** Azure has hundreds. These are the ones that a client can look up here. */
const BUILT_IN = Object.entries({
  Owner: '8e3af657-a8ff-443c-a75c-2fe8c4bcb635',
  Contributor: 'b24988ac-6180-42a0-ab88-20f7382dd24c',
  Reader: 'acdd72a7-3385-48ef-bd42-f606fba81ae7',
  AcrPull: '7f951dda-4ed3-4680-a7ca-43fe172d538d',
  'Azure Service Bus Data Receiver': '4f6d3b9b-027b-4f4c-9142-0e5a2a2247e0',
  'Azure Service Bus Data Sender': '69a216fc-b8fb-44d8-bc22-1f3c2cd27a39',
  'Key Vault Administrator': '00482a5a-887f-4fb3-b363-3b7fe8e74483',
  'Key Vault Secrets User': '4633458b-17de-408a-b874-0445c86b69e6',
  'Network Contributor': '4d97b98b-1d4f-4787-a291-c67834d212e7',
  'Storage Blob Data Contributor': 'ba92f5b4-2d11-453d-a403-e96b0029c9fe',
  'Storage Blob Data Reader': '2a2b9908-6ea1-4ae2-8e65-a410df84e7d1',
});

/** Reads role definitions, of which the built-in ones are in every scope. Undefined for any other call. */
export function serveRoles(cloud: Cloud, call: Call, target: Target): Reply | undefined {
  if (call.method !== 'GET') return undefined;
  const anchor = anchorOf(target);
  const builtIn = (): Json[] => BUILT_IN.map(([roleName, guid]) => describe(anchor, roleName, guid));

  if (target.kind === 'resource' && sameText(anchor.type, ROLES)) {
    const body = builtIn().find((role) => sameText(textAt(role, 'name'), anchor.name));
    return body && { status: 200, body };
  }
  if (target.kind !== 'collection' || !sameText(`${target.namespace}/${target.segment}`, ROLES)) return undefined;
  requireContainer(cloud.store, anchor, false);
  const matches = parseFilter(call.query.get('$filter'));
  const custom = (): Json[] =>
    cloud.store
      .ofType(ROLES)
      .filter(({ address }) => address.subscriptionId === anchor.subscriptionId)
      .map((entry) => asShown(cloud.store, entry));
  return cloud.pager.page(call, {
    items: () => [...builtIn(), ...custom()].filter(matches),
    keyOf: (role) => textAt(role, 'id') ?? '',
    render: (role) => role,
  });
}

function describe({ subscriptionId }: Address, roleName: string, guid: string): Json {
  const home = subscriptionId === undefined ? '' : `/subscriptions/${subscriptionId}`;
  const properties = { roleName, type: 'BuiltInRole', assignableScopes: ['/'], permissions: [] };
  return { id: `${home}/providers/${ROLES}/${guid}`, name: guid, type: ROLES, properties };
}

function parseFilter(filter: string | null): (role: Json) => boolean {
  if (!filter) return () => true;
  const [, field, value] = /^(roleName|type) eq '(.*)'$/.exec(filter) ?? [];
  if (!field) throw gatewayRefusal(400, 'InvalidFilterInQueryString', `The emulator cannot filter by "${filter}".`);
  return (role) => sameText(textAt(role, `properties.${field}`), value);
}
