import type { Cause } from './error-body.js';
import type { ArmResponse } from './response.js';

/**
 * - `notFound`: the resource, or something above it, does not exist.
 * - `wait`: something else has to change first, and probably will.
 * - `throttled`: the caller is over a request limit.
 * - `retry`: a passing fault, or a busy resource.
 * - `terminal`: the request is wrong as it stands. It is still retried, slowly, because many a 400 is temporary.
 */
export type ErrorClass = 'notFound' | 'wait' | 'throttled' | 'retry' | 'terminal';

const COLLISION = /^RetryableError|InProgress$|^Conflicting\w+Operation$|^ServerIsBusy$|^Concurrent\w+Writes/i;
const UNREGISTERED = /^(MissingSubscriptionRegistration|MissingRegistrationFor\w+|Subscription ?Not ?Registered)$/i;

/** The first row that matches any code in the error decides. */
const BY_CODE: readonly (readonly [RegExp, ErrorClass])[] = [
  [/^(Subscription|Tenant)RequestsThrottled$|^TooManyRequests$/i, 'throttled'],
  [COLLISION, 'retry'],
  [/^DeploymentActive/i, 'wait'],
  [UNREGISTERED, 'wait'],
  [/NotFound$|NotProvisioned$|NotSucceeded$|CannotBeDeleted$|AuthorizationFailed$/i, 'wait'],
  [/^(InvalidResourceReference|FailedIdentityOperation|CannotDeleteResource|NetcfgSubnetRangeOutsideVnet)$/i, 'wait'],
  [/^(ResourceGroupBeingDeleted|ParentResourceIsInFailedState|ScopeLocked)$/i, 'wait'],
  [/^(PropertyChangeNotAllowed|InvalidResource(Group)?Location|InvalidAuthenticationTokenTenant)$/i, 'terminal'],
  [/^(StorageAccountAlreadyTaken|DnsRecordInUse|RoleAssignmentExists|FlagMustBeSetForRestore)$/i, 'terminal'],
  [/^(RequestDisallowedByPolicy|SkuNotAvailable|RegionIsOfferRestricted)$/i, 'terminal'],
  [/^(Conflict|InternalServerError|ServiceUnavailable|GatewayTimeout|PreconditionFailed)$/i, 'retry'],
  [/^(AllocationFailed|ResourceQuotaExceeded|OperationNotAllowed|(Expired|Invalid)AuthenticationToken)$/i, 'retry'],
];

/** Classifies a refusal, or the failure of an operation, whose status is then 200. */
export function classify(response: ArmResponse, causes: readonly Cause[]): ErrorClass {
  const { status, method, headers } = response;
  if (status === 404) {
    if (causes.some(({ code }) => saysNothingOfTheResource(code, response))) return 'terminal';
    return method === 'PUT' || method === 'POST' ? 'wait' : 'notFound';
  }
  if (status === 408 || status >= 500) return 'retry';

  const known = BY_CODE.find(([pattern]) => causes.some(({ code }) => pattern.test(code)));
  if (known) return known[1];
  // Services also answer 429 when one resource is busy, which is no reason to hold back a whole subscription.
  if (status === 429) return causes.some(({ message }) => /\block\b/i.test(message)) ? 'retry' : 'throttled';
  return status === 409 || status === 412 || headers['retry-after'] !== undefined ? 'retry' : 'terminal';
}

/** Another write to the same resource, or to a relative, was under way. */
export function isCollision({ codes }: { readonly codes: readonly string[] }): boolean {
  return codes.some((code) => COLLISION.test(code));
}

export function isUnregistered(code: string): boolean {
  return UNREGISTERED.test(code);
}

/** A 404 for a wrong subscription or API version is no proof of absence, and must never release a finalizer. */
function saysNothingOfTheResource(code: string, { url, headers }: ArmResponse): boolean {
  if (code === 'SubscriptionNotFound') {
    // Service Bus uses the same code for a topic's subscription.
    return headers['x-ms-failure-cause'] === 'gateway' || !/\/topics\/[^/]+\/subscriptions\//i.test(url);
  }
  return /^(InvalidResource(Type|Namespace)|ResourceTypeNotSupported|NoRegisteredProviderFound|InvalidApiVersion\w*)$/.test(
    code,
  );
}
