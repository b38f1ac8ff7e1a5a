import type { Cause } from './error-body.js';
import { isArmNotFound } from './provenance.js';
import type { ArmResponse } from '../response.js';

/**
 * - `notFound`: the resource, or something above it, does not exist.
 * - `wait`: something else has to change first, and probably will.
 * - `throttled`: the caller is over a request limit.
 * - `retry`: a passing fault, or a busy resource.
 * - `terminal`: the request is wrong as it stands. It is still retried, slowly, because many a 400 is temporary.
 */
export type ErrorClass = 'notFound' | 'wait' | 'throttled' | 'retry' | 'terminal';

const COLLISION =
  /^RetryableError|InProgress$|^RequestConflict$|WhenUpdatingOrDeleting$|^Conflicting\w+Operation$|^ServerIsBusy$|^Concurrent\w+Writes/i;
const UNREGISTERED = /^(MissingSubscriptionRegistration|MissingRegistrationFor\w+|Subscription ?Not ?Registered)$/i;
const UNKNOWN_URL =
  /ApiVersion|^(Invalid|Unsupported)Resource(Type|Namespace)$|^(ResourceTypeNotSupported|NoRegisteredProviderFound|MissingSubscription|InvalidSubscriptionId|TenantNotFound)$/i;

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
    return ['GET', 'HEAD', 'DELETE'].includes(method) && provesAbsence(response, causes) ? 'notFound' : 'wait';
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

/** Whether ARM says that the resource, or a parent, does not exist. Nothing less may release a finalizer or allow a create. */
export function provesAbsence(response: ArmResponse, causes: readonly Cause[]): boolean {
  return response.status === 404 && isArmNotFound(response) && !causes.some((cause) => isAboutTheUrl(cause, response));
}

/** The subscription, the type or the API version is unknown, so nobody has looked for the resource. */
function isAboutTheUrl({ code, message }: Cause, { url, headers }: ArmResponse): boolean {
  if (/^SubscriptionNotFound$/i.test(code)) {
    // Service Bus uses the same code for a topic's subscription.
    return headers['x-ms-failure-cause'] === 'gateway' || !/\/topics\/[^/]+\/subscriptions\//i.test(url);
  }
  // The second is what ASP.NET says, with any code or none, when a service has no such route.
  return UNKNOWN_URL.test(code) || message.startsWith('No HTTP resource was found that matches');
}
