import type { ArmClient } from '../../../azure/http/client.js';
import { ArmError } from '../../../azure/http/errors/errors.js';
import type { Progress } from '../../../azure/http/operations.js';
import type { Source } from '../../../azure/catalog/connections.js';
import { parseArmId } from '../../../identifiers/parse.js';
import type { Json, JsonObject } from '../../../json/value.js';
import type { ArmTarget } from '../../../serializers/request.js';
import type { ConnectionDetails } from '../../client.js';
import { fillDetails, type Detail } from './details.js';

export interface DetailSources {
  readonly target: ArmTarget;
  readonly live: JsonObject;
  /** What Azure was given, for values that it never shows again. Absent while a write is due. */
  readonly given: JsonObject | undefined;
}

/** Gathers the details, running each action once. Resolves to `undefined` while an action is still running. */
export async function readConnectionDetails(
  arm: ArmClient,
  details: readonly Detail[],
  { target, live, given }: DetailSources,
  signal: AbortSignal,
): Promise<ConnectionDetails | undefined> {
  const results = new Map<string, Json | undefined>();
  for (const source of details.flatMap(({ parts }) => parts)) {
    if (typeof source === 'string' || source.action === undefined || results.has(keyOf(source))) continue;
    const progress = await run(arm, target, source.action, source.child, signal);
    if (progress.phase === 'failed') throw progress.error;
    if (progress.phase === 'lost') {
      throw new Error(
        `Azure accepted ${source.action}, but its result cannot be read. Give the identity the role Reader on the resource group`,
      );
    }
    if (progress.phase === 'running') return undefined;
    results.set(keyOf(source), progress.result);
  }
  return fillDetails(details, (source) => (source.action === undefined ? [live, given] : [results.get(keyOf(source))]));
}

function keyOf({ child = '', action }: Source): string {
  return `${child}/${action}`.toLowerCase();
}

async function run(
  arm: ArmClient,
  target: ArmTarget,
  action: string,
  child: string | undefined,
  signal: AbortSignal,
): Promise<Progress> {
  const id = child === undefined ? target.id : `${target.id}/${child}`;
  try {
    return await arm.action({ ...target, id }, action, signal);
  } catch (error) {
    // Removing the child that holds the keys is one way to lock a resource down.
    if (child && error instanceof ArmError && error.provesAbsence) return { phase: 'done', result: undefined };
    if (!(error instanceof ArmError) || error.status !== 403) throw error;
    const permission = `${parseArmId(id).type}/${action}/action`;
    const advice = `the connection details need the permission ${permission}: grant it, or remove spec.writeConnectionSecretToRef`;
    throw new ArmError(`${advice}. ${error.message}`, error);
  }
}
