import type { Address } from '../address.js';
import type { ErrorDetail } from '../api.js';
import type { Pattern } from '../behaviours/behaviour.js';
import type { Cloud } from '../cloud.js';
import type { Call, Reply } from '../http.js';
import type { Operation } from '../operations.js';

/** How one accepted request is going to go. */
export interface Course {
  readonly pattern: Pattern;
  readonly ms: number;
  readonly error: ErrorDetail | undefined;
}

/**
 * Takes the type's usual pattern and applies the injected faults. A fault that needs an operation where the type has
 * none gets the `fallback` pattern, so that every fault works on every type.
 */
export function chooseCourse({ faults, operationMs }: Cloud, call: Call, usual: Pattern, fallback: Pattern): Course {
  const error = faults.take(call, 'failOperation')?.failOperation;
  const ms = faults.take(call, 'operationMs')?.operationMs;
  const needsOperation = error !== undefined || ms !== undefined;
  return { pattern: needsOperation && !usual.poll ? fallback : usual, ms: ms ?? operationMs, error };
}

/** The first answer to a long-running request. */
export function accepted(
  { operations }: Cloud,
  call: Call,
  pattern: Pattern,
  operation: Operation,
  shown?: Reply,
): Reply {
  const { status, poll = [] } = pattern;
  const headers = operations.announce(call, operation, poll);
  const { watchers } = operation;
  return status === 202
    ? { status, headers, watchers }
    : { status, headers: { ...shown?.headers, ...headers }, body: shown?.body, watchers };
}

/** Accepts a request that has no effect but to fail. */
export function acceptInVain(cloud: Cloud, call: Call, address: Address, pattern: Pattern, error: ErrorDetail): Reply {
  const operation = cloud.operations.begin({ address, ms: cloud.operationMs, error, finish: () => ({ status: 200 }) });
  return accepted(cloud, call, pattern, operation);
}
