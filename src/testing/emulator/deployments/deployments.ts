import { randomInt } from 'node:crypto';
import { anchorOf, lineage, parseId, type Address, type Target } from '../address.js';
import { DEPLOYMENTS } from '../behaviours/deployments.js';
import { behaviourOf } from '../behaviours/index.js';
import type { Cloud } from '../cloud.js';
import { encodePath, gatewayRefusal, type Call, type Reply } from '../http.js';
import { sameText, textAt, valueAt } from '../json.js';
import { requireEntry } from '../resources/lookup.js';
import { PROVISIONING_STATE } from '../resources/shape.js';
import type { Entry } from '../state/store.js';
import { show } from '../resources/view.js';
import { accept } from './accept.js';
import { Run, type Send } from './run.js';

/** The latest run of each deployment in a history. */
const RUNS = new WeakMap<Entry, { readonly run: Run; readonly number: string; readonly epoch: number }>();

/** Serves a deployment and what is under it. Undefined where it is like any other resource. */
export function serveDeployment(cloud: Cloud, call: Call, target: Target, send: Send): Reply | undefined {
  const anchor = anchorOf(target);
  const asked = lineage(anchor).find(({ type }) => sameText(type, DEPLOYMENTS));
  // The SDKs send this keyword in lower case, and ARM does not pass that on to the IDs that it builds.
  const address = asked && parseId(asked.id.replace('/resourcegroups/', '/resourceGroups/'));
  if (!address) return undefined;
  const below = `${anchor.id.slice(address.id.length)}/${target.kind === 'collection' ? target.segment : ''}`;
  const [verb = '', argument] = below.split('/').filter(Boolean);
  const scope = address.parent ?? address;
  const existing = (): Entry => requireEntry(cloud.store, address);
  switch (`${call.method} ${verb.toLowerCase()}`) {
    case 'PUT ':
      return deploy(cloud, call, address, scope, send);
    case 'PATCH ':
      throw gatewayRefusal(405, 'MethodNotAllowed', 'A deployment cannot be patched.');
    case 'DELETE ':
      refuseIfActive(cloud.store.find(address));
      return undefined;
    case 'POST validate': {
      const { properties } = accept(cloud, call, address, scope).record;
      return { status: 200, body: { id: address.id, name: address.name, type: address.type, properties } };
    }
    case 'POST cancel':
      return cancel(existing());
    case 'POST exporttemplate':
      return { status: 200, body: { template: existing().body['template'] } };
    case 'GET operationstatuses':
      return status(cloud, call, existing(), argument);
    case 'GET operations':
      return listOperations(cloud, call, existing(), argument);
    default:
      return undefined;
  }
}

function deploy(cloud: Cloud, call: Call, address: Address, scope: Address, send: Send): Reply {
  const { store, operations, faults, subscriptions } = cloud;
  const existing = store.find(address);
  refuseIfActive(existing);
  if (existing?.pending) throw gatewayRefusal(409, 'DeploymentBeingDeleted', `'${address.name}' is being deleted.`);
  const { plan, record } = accept(cloud, call, address, scope);
  if (!existing) requireRoom(cloud, scope);

  const entry = existing ?? store.add(address, behaviourOf(address.type));
  store.update(entry, record);
  for (const { subscriptionId, namespace } of plan.steps.map((step) => step.address)) {
    if (subscriptionId === undefined || subscriptions.stateOf(subscriptionId, namespace) === 'Registered') continue;
    const reply = send('POST', `/subscriptions/${subscriptionId}/providers/${namespace}/register`, '2021-04-01');
    if (reply.status === 200) subscriptions.register(subscriptionId, namespace, 0);
  }
  const run = new Run(cloud, entry, plan, send);
  const number = `08584${randomInt(1e14, 2e14)}`;
  RUNS.set(entry, { run, number, epoch: operations.epoch });
  const failure = faults.take(call, 'failOperation')?.failOperation;
  operations.after(faults.take(call, 'operationMs')?.operationMs ?? cloud.operationMs, () => run.start(failure));

  const url = `${call.origin}${encodePath(address.id)}/operationStatuses/${number}`;
  const headers = { 'azure-asyncoperation': `${url}?api-version=${call.query.get('api-version')}` };
  return { ...show(store, entry), status: existing ? 200 : 201, headers, watchers: run.watchers };
}

function refuseIfActive(entry: Entry | undefined): void {
  if (!entry || !RUNS.get(entry)?.run.active) return;
  const message = `Unable to edit or replace deployment '${entry.address.name}': the previous one is still active.`;
  throw gatewayRefusal(409, 'DeploymentActive', message);
}

function requireRoom({ store, deploymentQuota }: Cloud, scope: Address): void {
  if (store.under(scope, DEPLOYMENTS).length < deploymentQuota) return;
  const message = `Creating the deployment would exceed the quota of '${deploymentQuota}'. Delete some deployments.`;
  throw gatewayRefusal(409, 'DeploymentQuotaExceeded', message);
}

function cancel(entry: Entry): Reply {
  const run = RUNS.get(entry)?.run;
  if (!run?.active) throw gatewayRefusal(409, 'DeploymentCannotBeCancelled', 'The deployment is not running.');
  run.cancel();
  return { status: 204 };
}

function status({ operations, faults }: Cloud, call: Call, entry: Entry, number: string | undefined): Reply {
  const latest = RUNS.get(entry);
  if (!latest || latest.number !== number || latest.epoch !== operations.epoch || faults.expires(call)) {
    throw gatewayRefusal(404, 'DeploymentOperationNotFound', `The operation '${number}' was not found.`);
  }
  const body = { status: textAt(entry.body, PROVISIONING_STATE), error: valueAt(entry.body, 'properties.error') };
  return { status: 200, headers: latest.run.active ? operations.retryAfter : {}, body };
}

function listOperations(cloud: Cloud, call: Call, entry: Entry, id: string | undefined): Reply {
  const all = RUNS.get(entry)?.run.operations() ?? [];
  const idOf = (operation: unknown): string => textAt(operation, 'operationId') ?? '';
  if (id === undefined) return cloud.pager.page(call, { items: () => all, keyOf: idOf, render: (each) => each });
  const body = all.find((operation) => sameText(idOf(operation), id));
  if (!body) throw gatewayRefusal(404, 'DeploymentOperationNotFound', `The operation '${id}' was not found.`);
  return { status: 200, body };
}
