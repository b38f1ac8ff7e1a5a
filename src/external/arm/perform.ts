import type { ArmClient } from '../../azure/http/client.js';
import type { Progress } from '../../azure/http/operations.js';
import type { ArmTarget } from '../../serializers/request.js';
import { deploy, removeDeployment } from './deployments.js';
import type { Action } from './machine/decision.js';
import { purge } from './soft-delete.js';

/** The one place that writes to ARM. */
export function perform(arm: ArmClient, action: Action, target: ArmTarget, signal: AbortSignal): Promise<Progress> {
  switch (action.is) {
    case 'send':
      return arm.write(action.request, signal);
    case 'deploy':
      return deploy(arm, action.deployment, signal);
    case 'purge':
      return purge(arm, action.softDeleted, signal);
    case 'deleteDeployment':
      return removeDeployment(arm, target.id, signal);
  }
}
