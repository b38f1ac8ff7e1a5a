import type { Logger } from 'pino';
import { entries, type JsonObject } from '../../json/value.js';
import { messageOf } from '../../kube/errors.js';
import { keyOf } from '../../kube/objects.js';
import type { ChangeLog, ShownRecord } from '../managed/write-records.js';
import { annotation, type ManagedResource } from '../resource.js';
import { EXTERNAL_NAME } from '../wire.js';
import { callUnary } from './grpc.js';
import { field, integerField, structOf, timestampOf } from './protobuf.js';

interface Options {
  readonly socketPath: string;
  readonly provider: string;
  readonly log: Logger;
  /** For one entry, with the wait for the socket. */
  readonly timeoutMs?: number;
}

const METHOD = '/changelogs.proto.v1alpha1.ChangeLogService/SendChangeLog';
/** By their numbers in `OperationType`. */
const OPERATIONS = ['', 'create', 'update', 'delete'];

/** Crossplane's change-log service, which a sidecar serves. No reconcile waits for it, or fails with it. */
export class ChangeLogService implements ChangeLog {
  readonly #options: Options;
  readonly #sending = new Set<Promise<unknown>>();

  constructor(options: Options) {
    this.#options = options;
  }

  send(resource: ManagedResource, record: ShownRecord): void {
    const { socketPath, provider, log, timeoutMs = 10_000 } = this.#options;
    const request = field(1, entryOf(provider, resource, record));
    const sending = callUnary(socketPath, METHOD, request, AbortSignal.timeout(timeoutMs))
      .catch((error: unknown) => {
        const details = { kind: resource.kind, key: keyOf(resource.metadata), error: messageOf(error) };
        log.warn(details, 'Cannot send a change log entry; check the sidecar, and --changelogs-socket-path');
      })
      .finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
  }

  async flush(): Promise<void> {
    await Promise.all(this.#sending);
  }
}

/** The fields of a `ChangeLogEntry`. */
function entryOf(provider: string, resource: ManagedResource, { error, ...record }: ShownRecord): Buffer[] {
  const details = entries({ namespace: resource.metadata.namespace, ...record });
  return [
    field(1, timestampOf(Date.now())),
    field(2, provider),
    field(3, resource.apiVersion),
    field(4, resource.kind),
    field(5, resource.metadata.name),
    field(6, annotation(resource, EXTERNAL_NAME) ?? ''),
    integerField(7, Math.max(OPERATIONS.indexOf(record.verb), 0)),
    field(8, structOf(snapshotOf(resource))),
    ...(error === undefined ? [] : [field(9, error)]),
    ...details.map(([key, value]) =>
      field(10, [field(1, key), field(2, typeof value === 'string' ? value : JSON.stringify(value))]),
    ),
  ];
}

/** A spec may have a secret written into it, which kubectl copies to an annotation, and the state has signed URLs. */
function snapshotOf({ apiVersion, kind, metadata, spec, status = {} }: ManagedResource): JsonObject {
  const { namespace, name, uid, generation, labels, ownerReferences } = metadata;
  const { managementPolicies, providerConfigRef } = spec;
  return {
    apiVersion,
    kind,
    metadata: { namespace, name, uid, generation, labels, ownerReferences },
    spec: { managementPolicies, providerConfigRef },
    status: { atProvider: status.atProvider, conditions: status.conditions },
  } as unknown as JsonObject;
}
