import { isResource, type Address, type Collection, type Target } from '../address.js';
import type { Cloud } from '../cloud.js';
import { gatewayRefusal, type Call, type Reply } from '../http.js';
import { sameText } from '../json.js';
import { isOperationPath } from '../operations.js';
import { act, checkNameAvailability } from '../resources/actions.js';
import { deleteResource } from '../resources/delete.js';
import { serveDeletedRecords } from '../resources/deleted-records.js';
import { listAcrossTypes, listOfType } from '../resources/lists.js';
import { requireEntry } from '../resources/lookup.js';
import { servePart } from '../resources/parts.js';
import { getResource } from '../resources/read.js';
import { serveTags } from '../resources/tags-api.js';
import { patchResource, putResource } from '../resources/write.js';
import { describeProvider, listProviders } from './providers.js';
import { serveRegions } from './regions.js';
import { serveResourceGraph } from './resource-graph.js';
import { serveRoles } from './roles.js';

/** Hands an admitted call to whatever serves its path. */
export function route(cloud: Cloud, call: Call, target: Target): Reply {
  const reply =
    serveDeletedRecords(cloud, call, target) ??
    serveRoles(cloud, call, target) ??
    serveResourceGraph(cloud, call) ??
    dispatch(cloud, call, target);
  if (!reply) throw gatewayRefusal(405, 'MethodNotAllowed', `${call.method} is not supported on '${call.path}'.`);
  return reply;
}

function dispatch(cloud: Cloud, call: Call, target: Target): Reply | undefined {
  const reading = call.method === 'GET';
  if (isOperationPath(call.path)) return reading ? cloud.operations.poll(call, cloud.faults.expires(call)) : undefined;
  switch (target.kind) {
    case 'collection':
      return serveRegions(cloud, call, target) ?? collection(cloud, call, target);
    case 'provider': {
      const { scope, namespace } = target;
      if (!reading || isResource(scope)) return undefined;
      return { status: 200, body: describeProvider(cloud, scope, namespace) };
    }
    case 'resource': {
      const { address } = target;
      if (isResource(address))
        return serveTags(cloud, call, address) ?? servePart(cloud, call, address) ?? resource(cloud, call, address);
      if (!reading || address.level !== 'subscription') return undefined;
      return { status: 200, body: cloud.subscriptions.describe(address.name) };
    }
  }
}

function resource(cloud: Cloud, call: Call, address: Address): Reply | undefined {
  switch (call.method) {
    case 'GET':
      return getResource(cloud.store, call, address);
    case 'HEAD':
      requireEntry(cloud.store, address);
      return { status: 204 };
    case 'PUT':
      return putResource(cloud, call, address);
    case 'PATCH':
      return patchResource(cloud, call, address);
    case 'DELETE':
      return deleteResource(cloud, call, address);
    default:
      return undefined;
  }
}

function collection(cloud: Cloud, call: Call, target: Collection): Reply | undefined {
  if (call.method === 'GET') return list(cloud, call, target);
  return call.method === 'POST' ? post(cloud, call, target) : undefined;
}

function list(cloud: Cloud, call: Call, { parent, namespace, segment }: Collection): Reply | undefined {
  if (namespace !== undefined) return listOfType(cloud, call, parent, `${namespace}/${segment}`);
  if (parent.level === 'resource' || parent.level === 'child') {
    return listOfType(cloud, call, parent, `${parent.type}/${segment}`);
  }
  switch (`${parent.level} ${segment.toLowerCase()}`) {
    case 'tenant subscriptions': {
      const { subscriptions, pager } = cloud;
      return pager.page(call, {
        items: () => subscriptions.ids,
        keyOf: (id) => id,
        render: (id) => subscriptions.describe(id),
      });
    }
    case 'tenant tenants': {
      const tenantId = cloud.tenant.id;
      return { status: 200, body: { value: [{ id: `/tenants/${tenantId}`, tenantId, tenantCategory: 'Home' }] } };
    }
    case 'tenant providers':
    case 'subscription providers':
      return listProviders(cloud, call, parent);
    case 'subscription resourcegroups':
      return listOfType(cloud, call, parent, 'Microsoft.Resources/resourceGroups');
    case 'subscription resources':
    case 'group resources':
      return listAcrossTypes(cloud, call, parent);
    default:
      return undefined;
  }
}

function post(cloud: Cloud, call: Call, { parent, namespace, segment }: Collection): Reply | undefined {
  if (namespace === undefined) return isResource(parent) ? act(cloud, call, parent, segment) : undefined;
  if (parent.level !== 'subscription') return undefined;
  if (sameText(segment, 'checkNameAvailability')) return checkNameAvailability(cloud.store, call);
  if (!sameText(segment, 'register')) return undefined;
  cloud.subscriptions.register(parent.name, namespace);
  return { status: 200, body: describeProvider(cloud, parent, namespace) };
}
