import { getAt } from '../../json/access.js';
import { member, type Json } from '../../json/value.js';
import { toArmError, type ArmError } from './errors/errors.js';
import { retryAfter, type ArmResponse } from './response.js';

/** Where a long-running operation can be asked about. Plain JSON, to be stored. */
export interface Operation {
  /** `status` is an `Azure-AsyncOperation` URL, and `location` a `Location` URL. */
  readonly via: 'status' | 'location';
  /** Signed, so it stays out of events and logs. */
  readonly url: string;
}

export type Progress =
  /** There is no `operation` where the caller has another way to ask. Only the first answer has a `result`. */
  | {
      readonly phase: 'running';
      readonly operation?: Operation;
      readonly retryAfter: number | undefined;
      readonly result?: Json | undefined;
    }
  /** No operation is left to follow. The resource's own `provisioningState` has the last word. */
  | { readonly phase: 'done'; readonly result: Json | undefined }
  | { readonly phase: 'failed'; readonly error: ArmError }
  /** The outcome cannot be learned from the operation. Only reading the resource can tell. */
  | { readonly phase: 'lost' };

export type Phase = 'running' | 'succeeded' | 'failed';

/** Services invent states freely, so only the ends are known. */
function phaseOf(state: string): Phase {
  if (/^(succeeded\w*|completed)$/i.test(state)) return 'succeeded';
  return /(failed|^cancell?ed)$/i.test(state) ? 'failed' : 'running';
}

export function provisioningState(resource: Json | undefined): string | undefined {
  const state = getAt(resource, ['properties', 'provisioningState']);
  return typeof state === 'string' && state !== '' ? state : undefined;
}

/** Half of all types have no `provisioningState`, and a few come to rest in one that the contract does not list. */
export function provisioningPhase(resource: Json | undefined): Phase {
  const state = provisioningState(resource);
  return state === undefined ||
    /^(ready|available|provisioned|active|activated|enabled|online|registered)$/i.test(state)
    ? 'succeeded'
    : phaseOf(state);
}

/** Reads the successful answer to a PUT, DELETE or POST. */
export function readAcceptance(response: ArmResponse, reaches: (url: string) => boolean): Progress {
  const operation = offeredOperations(response).find(({ url }) => reaches(url));
  if (operation) return { phase: 'running', operation, retryAfter: retryAfter(response), result: response.body };
  return response.status === 202 ? { phase: 'lost' } : { phase: 'done', result: response.body };
}

/** In order of preference. A header is followed even when the body already says `Succeeded`. */
function offeredOperations(response: ArmResponse): Operation[] {
  const { headers } = response;
  const status = headers['azure-asyncoperation'] ?? headers['operation-location'];
  // A finished 201 may name the new resource itself, as HTTP intends, in a URL that cannot be polled.
  const location = response.status === 202 || headers.location?.includes('?') ? headers.location : undefined;
  return [
    ...(status ? [{ via: 'status', url: status } as const] : []),
    ...(location ? [{ via: 'location', url: location } as const] : []),
  ];
}

/** Reads a successful answer from an operation's URL. */
export function readPoll(operation: Operation, response: ArmResponse): Progress {
  const status = member(response.body, 'status');
  const running = (url: string): Progress => ({
    phase: 'running',
    operation: { via: operation.via, url },
    retryAfter: retryAfter(response),
  });

  if (typeof status === 'string' && phaseOf(status) === 'failed') {
    return { phase: 'failed', error: toArmError(response, `the operation ended as ${status}, with no reason given`) };
  }
  if (operation.via === 'location') {
    if (response.status === 202) return running(response.headers.location ?? operation.url);
    return { phase: 'done', result: response.body };
  }
  if (typeof status !== 'string' || status === '') {
    return response.status === 202 ? running(operation.url) : { phase: 'lost' };
  }
  return phaseOf(status) === 'running' ? running(operation.url) : { phase: 'done', result: undefined };
}

/** A 500 may be a passing fault of the service, or the end of the operation. Only the second is given again and again. */
const FINAL_500 = 3;

/** Reads an error from an operation's URL, the `inARow`th of its status. Gives nothing where asking again may help. */
export function readPollError(operation: Operation, error: ArmError, inARow: number): Progress | undefined {
  const { status = 0 } = error;
  if (status === 0 || status === 408 || status === 429 || status > 500) return undefined;
  if (status === 500 && inARow < FINAL_500) return undefined;
  // Operations expire, and reading one can need more rights than writing its resource did.
  if (status === 401 || status === 403 || status === 404 || status === 410) return { phase: 'lost' };
  // A `Location` ends with whatever the call itself would have returned, errors included. A proxy's 500 has no code.
  const isOutcome = operation.via === 'location' && (status < 500 || error.codes.length > 0);
  return isOutcome ? { phase: 'failed', error } : { phase: 'lost' };
}
