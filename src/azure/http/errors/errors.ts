import { readCauses, type Cause } from './error-body.js';
import { classify, provesAbsence, type ErrorClass } from './error-class.js';
import { isArmNotFound } from './provenance.js';
import { retryAfter, type ArmResponse } from '../response.js';

export interface ArmErrorFacts {
  readonly class: ErrorClass;
  /** The request is known not to have taken effect. After a 5xx or a lost connection, it may have. */
  readonly refused: boolean;
  /** Absent where ARM did not answer, even if something else did. */
  readonly status?: number;
  /** ARM says that the resource, or a parent, does not exist. Unlike the class `notFound`, this holds for any method. */
  readonly provesAbsence?: boolean;
  /** Azure's codes, from the outermost in. */
  readonly codes?: readonly string[];
  /** What Azure says that the error is about. */
  readonly targets?: readonly string[];
  readonly requeueAfterSeconds?: number | undefined;
}

export const IF_AZURE_FAILS = "if this lasts, check Azure's service health and any proxy on the way";

/** A call to ARM, or an operation there, that did not succeed. */
export class ArmError extends Error {
  override readonly name = 'ArmError';
  readonly class: ErrorClass;
  readonly refused: boolean;
  readonly status: number | undefined;
  readonly provesAbsence: boolean;
  readonly codes: readonly string[];
  readonly targets: readonly string[];
  readonly requeueAfterSeconds: number | undefined;

  constructor(message: string, facts: ArmErrorFacts) {
    super(message);
    this.class = facts.class;
    this.refused = facts.refused;
    this.status = facts.status;
    this.provesAbsence = facts.provesAbsence ?? false;
    this.codes = facts.codes ?? [];
    this.targets = facts.targets ?? [];
    this.requeueAfterSeconds = facts.requeueAfterSeconds;
  }
}

/** The error for a refusal or for a failed operation. `fallback` stands in where Azure gives no words. */
export function toArmError(response: ArmResponse, fallback = 'Azure gave no reason'): ArmError {
  const { status, headers } = response;
  if (status === 404 && !isArmNotFound(response)) return notFromArm(response);
  const causes = readCauses(response.body);
  const correlationId = headers['x-ms-correlation-request-id'];
  const trace = [status >= 300 && `HTTP ${status}`, correlationId && `correlation ID ${correlationId}`].filter(Boolean);
  const errorClass = classify(response, causes);
  const [said, step] = [describe(causes, fallback), nextStep(status, errorClass, causes)];
  const words = step === undefined ? said : `${said.replace(/\.$/, '')}; ${step}`;
  return new ArmError(words + (trace.length > 0 ? ` (${trace.join(', ')})` : ''), {
    class: errorClass,
    refused: status >= 400 && status < 500 && status !== 408,
    status,
    provesAbsence: provesAbsence(response, causes),
    codes: causes.map(({ code }) => code).filter(Boolean),
    targets: causes.flatMap(({ target }) => target || []),
    requeueAfterSeconds: retryAfter(response),
  });
}

/** The error for an answer that is a proxy's, a firewall's or a sign-in page's. It says nothing about the resource. */
export function notFromArm({ status, body }: ArmResponse): ArmError {
  const said = describe(readCauses(body), '').slice(0, 200);
  return new ArmError(`an answer came that is not Azure's (HTTP ${status}${said && `: ${said}`}); ${IF_AZURE_FAILS}`, {
    class: 'retry',
    refused: status >= 400,
  });
}

/** For a request that is wrong or comes too early, Azure's own words say what to change. */
function nextStep(status: number, errorClass: ErrorClass, causes: readonly Cause[]): string | undefined {
  // A service's own 401 can be about anything, such as a quota.
  if (status === 401 && !causes.some(({ code, message }) => code === 'Unauthorized' && message !== ''))
    return 'check the tenant and the cloud of the credentials';
  if (causes.some(({ code }) => code.endsWith('AuthorizationFailed'))) return 'give the identity a role that allows it';
  if (errorClass === 'throttled') return 'if this lasts, poll less often, or spread the load over more identities';
  if (status === 408 || status >= 500) return IF_AZURE_FAILS;
  return causes.some(({ message }) => message !== '') ? undefined : "see the resource's activity log in Azure";
}

/** The innermost cause first, since the outer ones mostly say "see details", then the outermost for context. */
function describe(causes: readonly Cause[], fallback: string): string {
  const worded = causes.filter(({ message }) => message !== '');
  const outer = worded[0] ?? { code: causes[0]?.code ?? '', message: fallback };
  const inner = worded.findLast(({ message }) => !outer.message.includes(message));
  return (inner ? [inner, outer] : [outer])
    .map(({ code, message }) => (code ? `${code}: ${message}` : message))
    .join('; within ');
}

/** Whether the same request may well succeed soon. */
export function isTransient(error: unknown): boolean {
  return error instanceof ArmError && (error.class === 'retry' || error.class === 'throttled');
}
