/** The one place that writes to ARM. */
import { randomUUID } from 'node:crypto';
import type { ArmClient, Request } from '../../azure/http/client.js';
import { ArmError } from '../../azure/http/errors/errors.js';
import type { Progress } from '../../azure/http/operations.js';
import { redact } from '../../json/redact.js';
import type { ExternalCall, WriteRecord } from '../client.js';
import { deploy, removeDeployment } from './deployments.js';
import type { Acting, Facts } from './machine/decision.js';
import { purposeOf, type Purpose } from './purpose.js';
import { purgeRequest } from './soft-delete.js';

export function perform(arm: ArmClient, acting: Acting, facts: Facts): Promise<Progress> {
  const { action } = acting;
  const { call, target, wanted } = facts;
  const secrets = [...(wanted?.secrets ?? []), ...('secrets' in action ? action.secrets : [])];
  const write = (request: Request): Promise<Progress> => send(arm, request, purposeOf(acting, facts), call, secrets);
  switch (action.is) {
    case 'send':
      return write(action.request);
    case 'deploy':
      return deploy(arm, action.deployment, write, call.signal);
    case 'purge':
      return write(purgeRequest(action.softDeleted));
    case 'deleteDeployment':
      return removeDeployment(target.id, write);
  }
}

/** Sends one write, unless the config is frozen, and records it. `secrets` are the texts that Azure's error may quote. */
export async function send(
  arm: ArmClient,
  request: Request,
  purpose: Purpose,
  { frozen, recordWrite, signal }: Pick<ExternalCall, 'frozen' | 'recordWrite' | 'signal'>,
  secrets: readonly string[] = [],
): Promise<Progress> {
  if (frozen)
    throw new ArmError('the provider config is frozen, so nothing was sent', { class: 'retry', refused: true });
  // ARM takes ours in place of one of its own, so even a write that gets no answer can be found in the activity log.
  const correlationId = randomUUID();
  const { method, id, below = [] } = request;
  const record = (result: Pick<WriteRecord, 'outcome' | 'error'>): void =>
    recordWrite?.({ ...purpose, request: `${method} ${[id, ...below].join('/')}`, correlationId, ...result });
  try {
    const headers = { ...request.headers, 'x-ms-correlation-request-id': correlationId };
    const progress = await arm.write({ ...request, headers }, signal);
    record({ outcome: progress.phase === 'done' ? 'done' : 'accepted' });
    return progress;
  } catch (error) {
    // What is refused with no status, as for lack of a token, never reached ARM.
    if (error instanceof ArmError && (!error.refused || error.status !== undefined)) {
      record({ outcome: error.refused ? 'failed' : 'unknown', error: redact(error.message, secrets) });
    }
    throw error;
  }
}
