/** What Azure's refusals leave unsaid. Each takes any error, and returns it as it is where it has nothing to add. */
import { ArmError } from '../../arm/errors.js';
import { overridesFor } from '../../catalog/overrides.js';
import { listSome } from '../../json/text.js';

/** A merged body may carry over a field that Azure shows but will not take back. */
export function withCarriedPaths(error: unknown, paths: readonly string[]): unknown {
  if (!(error instanceof ArmError) || error.status !== 400 || paths.length === 0) return error;
  const hint = `The request also carried over ${listSome(paths)} from Azure; if one is at fault, list it in spec.arm.omit`;
  return new ArmError(`${error.message}. ${hint}`, error);
}

/** The codes for a held name differ by service, so any 409 counts that is not known to have another cause. */
export function withSoftDelete(error: unknown, type: string): unknown {
  const { recoveredBy } = overridesFor(type);
  if (!(error instanceof ArmError) || error.status !== 409 || error.class === 'wait' || !recoveredBy) return error;
  const { refused, status, codes, requeueAfterSeconds } = error;
  const hint =
    `A soft-deleted resource may hold this name. To recover it, set ${recoveredBy.path} to ${recoveredBy.value}. ` +
    'To start afresh, purge it in Azure or choose another name';
  return new ArmError(`${error.message}. ${hint}`, { class: 'terminal', refused, status, codes, requeueAfterSeconds });
}

export function withPermission(error: unknown, permission: string): unknown {
  if (!(error instanceof ArmError) || error.status !== 403) return error;
  const hint = `the connection details need the permission ${permission}: grant it, or remove spec.writeConnectionSecretToRef`;
  return new ArmError(`${hint}. ${error.message}`, error);
}
