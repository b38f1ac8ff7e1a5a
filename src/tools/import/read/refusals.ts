/** What Azure's refusal of a read says about the resource. */
import { ArmError } from '../../../azure/http/errors/errors.js';

const WRONG_VERSION = /^(NoRegisteredProviderFound|InvalidApiVersion\w*|UnsupportedApiVersion|InvalidResourceType)$/i;
const WRONG_TYPE = /^(ResourceTypeNotSupported|UnsupportedResourceType|InvalidResourceNamespace)$/i;
const NOT_SUPPORTED = /not ?supported|unsupported/i;

export function isWrongVersion(error: unknown): boolean {
  return error instanceof ArmError && error.codes.some((code) => WRONG_VERSION.test(code));
}

/** Whether a refused list means that there is nothing to list. Where it may hide something, it is reported instead. */
export function hasNone(error: ArmError, isGuess = false): boolean {
  if (![400, 404, 405].includes(error.status ?? 0)) return false;
  if (isGuess) return true;
  return !isWrongVersion(error) && (error.status !== 400 || NOT_SUPPORTED.test(error.message));
}

/** Whether the same goes for every resource of that type. */
export function noneOfTypeHas({ codes }: ArmError): boolean {
  return codes.some((code) => WRONG_TYPE.test(code));
}
