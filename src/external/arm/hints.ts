/** What Azure's refusals leave unsaid. Each takes any error, and returns it as it is where it has nothing to add. */
import { ArmError } from '../../arm/errors.js';
import { listSome } from '../../json/text.js';

/** A merged body may carry over a field that Azure shows but will not take back. */
export function withCarriedPaths(error: unknown, paths: readonly string[]): unknown {
  if (!(error instanceof ArmError) || error.status !== 400 || paths.length === 0) return error;
  const hint = `The request also carried over ${listSome(paths)} from Azure; if one is at fault, list it in spec.arm.omit`;
  return new ArmError(`${error.message}. ${hint}`, error);
}

export function withPermission(error: unknown, permission: string): unknown {
  if (!(error instanceof ArmError) || error.status !== 403) return error;
  const hint = `the connection details need the permission ${permission}: grant it, or remove spec.writeConnectionSecretToRef`;
  return new ArmError(`${hint}. ${error.message}`, error);
}
