import { ArmError } from '../../azure/http/errors/errors.js';
import { ActionClient } from '../../external/arm/actions/client.js';
import type { ConfigValues } from '../../external/arm/wanted.js';
import type { ExternalClient } from '../../external/client.js';
import type { DryArm } from './dry-arm.js';
import type { Findings } from './recorder.js';

/** The provider's own client of `ArmAction`, with a record of what it decides. */
export function recordingActions(arm: DryArm, config: ConfigValues, findings: Findings): ExternalClient {
  const client = new ActionClient(arm, config) as ExternalClient;
  const unread = (error: unknown): never => {
    findings.unreadable = error instanceof ArmError;
    throw error;
  };
  return {
    savesBeforeCreating: true,
    pinsResources: true,
    async observe(call) {
      const observed = await client.observe(call).catch(unread);
      findings.busy = observed !== undefined && 'inProgress' in observed;
      return observed;
    },
    async create(call) {
      const result = await client.create(call).catch(unread);
      findings.id = arm.writes.at(-1)?.id;
      findings.verb = 'run';
      return result;
    },
    update: (call) => client.update(call),
    delete: (call) => client.delete(call),
    builtIn: (name, call) => client.builtIn?.(name, call),
  };
}
