import { schemaOf } from '../../catalog/facts.js';
import { secretsIn } from '../../drift/described.js';
import { assess, type Assessment } from '../../drift/drift.js';
import { shownInStatus } from '../../drift/secrecy.js';
import { removeAll } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { isHandedOver } from './children.js';
import { deploymentOf, NO_DEPLOYMENT } from './deployments.js';
import type { Attempt } from './failures.js';
import { Journal } from './journal.js';
import { checkIdentity } from './ownership.js';
import { viaDeployment, type ArmCall } from './spec.js';
import type { ArmState } from './state.js';
import { wantedBy, type Home, type Wanted } from './wanted.js';

/** One call, with what it wants worked out and its identity checked. */
export interface Task {
  readonly call: ArmCall;
  readonly wanted: Wanted;
  readonly journal: Journal;
  readonly attempt: Attempt;
}

export function beginTask(call: ArmCall, home: Home): Task {
  const wanted = wantedBy(call, home);
  checkIdentity(call, wanted.id);
  const inline = [wanted.desired, wanted.initial ?? {}].flatMap((body) => secretsIn(schemaOf(wanted), body));
  const texts = [...secretTexts(call), ...inline];
  const attempt = { key: wanted.attempt, secrets: call.secrets ?? [], texts, now: Date.now() };
  return { call, wanted, journal: new Journal(call, wanted.id), attempt };
}

export function differences({ call, wanted }: Task, { baseline }: ArmState, observed: JsonObject): Assessment {
  const { drift, ...rest } = assess({ ...wanted, observed, baseline });
  return { ...rest, drift: drift.filter((difference) => !isHandedOver(wanted, difference, call.otherOwners)) };
}

export function atProvider({ call, wanted, journal }: Task, live: JsonObject = {}): JsonObject {
  // A secret that has left the spec stays in Azure until the next write.
  const paths = [...(wanted.secretPaths ?? []), ...Object.keys(journal.state.applied?.secrets ?? {})];
  const secrecy = { schema: schemaOf(wanted), texts: secretTexts(call), secretPaths: paths, desired: wanted.desired };
  const shown = { ...shownInStatus(live, secrecy), id: journal.id };
  const { deployment: provisioningState = NO_DEPLOYMENT } = journal.state;
  if (!viaDeployment(call) || provisioningState === NO_DEPLOYMENT) return shown;
  return { ...shown, deployment: { id: deploymentOf(journal.id).id, provisioningState } };
}

export function withoutOmitted({ call }: Task, body: JsonObject): JsonObject {
  return removeAll(body, (call.spec.arm?.omit ?? []).map(parsePath));
}

function secretTexts({ secrets = [] }: ArmCall): string[] {
  return secrets.flatMap(({ texts }) => texts);
}
