/** Turns a report into what the `ExternalClient` contract asks for. */
import type { ArmClient } from '../../azure/http/client.js';
import { schemaOf } from '../../azure/catalog/facts.js';
import { shownInStatus } from '../../azure/drift/secrecy.js';
import type { JsonObject } from '../../json/value.js';
import type { InProgress, Observation } from '../client.js';
import { chooseDetails } from './connection/details.js';
import { readConnectionDetails } from './connection/read.js';
import { deploymentOf, NO_DEPLOYMENT } from './deployments.js';
import type { Facts, Present } from './machine/decision.js';
import { knownOf, owns, secretsSent, type State } from './machine/state.js';
import { viaDeployment } from './spec.js';
import { givenToAzure } from './wanted.js';

/** Gives nothing where status is to keep what an earlier read showed. */
export function atProvider(state: State, { call, target, wanted, resource }: Facts): JsonObject | undefined {
  if (!wanted || (resource === undefined && knownOf(state).phase === 'settled')) return undefined;
  // A secret that has left the spec stays in Azure until the next write.
  const secretPaths = [...(wanted.secretPaths ?? []), ...Object.keys(secretsSent(state))];
  const texts = call.secrets?.flatMap((input) => input.texts);
  const secrecy = { schema: schemaOf(wanted), texts, secretPaths, desired: wanted.desired };
  // The ID is the one that we worked out: Azure respells IDs, and sometimes answers with another.
  const shown = { ...shownInStatus(resource?.body ?? {}, secrecy), id: target.id };
  const { deployment: provisioningState = NO_DEPLOYMENT } = state;
  if (!viaDeployment(call) || provisioningState === NO_DEPLOYMENT) return shown;
  return { ...shown, deployment: { id: deploymentOf(target.id).id, provisioningState } };
}

export async function toObservation(
  arm: ArmClient,
  report: Present,
  state: State,
  facts: Facts,
): Promise<Observation | InProgress> {
  const { call, wanted, resource } = facts;
  const upToDate = report.reasons.length === 0;
  if (!wanted || !resource) return { upToDate };
  const observation = {
    upToDate,
    ready: report.ready,
    unreadyBecause: report.unusable,
    drift: report.reasons,
    acceptedDifferences: report.accepted,
    unverifiedFields: report.unverified,
    unmanagedChildren: report.unmanaged,
    handedOver: report.handedOver,
    atProvider: atProvider(state, facts),
    externalName: call.externalName ?? wanted.name,
  };
  const isWanted = call.wantsConnectionDetails && report.ready;
  const details = isWanted ? chooseDetails(wanted.type, resource.body, call.spec.arm) : [];
  if (details.length === 0) return observation;

  // An update that is due may be the very thing that makes the details readable, so it never waits for them.
  const isUpdateDue = !upToDate && (call.mayUpdate ?? !call.readOnly);
  const given = owns(state) && upToDate ? givenToAzure(wanted, secretsSent(state)) : undefined;
  const reading = readConnectionDetails(arm, details, { target: wanted, live: resource.body, given }, call.signal);
  const connectionDetails = await (isUpdateDue ? reading.catch(() => undefined) : reading);
  if (connectionDetails || isUpdateDue) return { ...observation, connectionDetails };
  const message = 'waiting for Azure to give the connection details';
  return { inProgress: true, message, requeueAfterSeconds: 2, atProvider: observation.atProvider };
}
