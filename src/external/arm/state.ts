import { Ajv, type ValidateFunction } from 'ajv';
import type { Operation } from '../../arm/operations.js';
import type { Baseline } from '../../drift/baseline.js';

/** What the ARM client remembers of one resource. Users store it, so it may gain members but never lose or change one. */
export interface ArmState {
  /** The version last spoken, so that deleting does not depend on a spec that may have been edited since. */
  readonly apiVersion?: string;
  /** The pinned resource was seen under read-only policies, which is the first half of Crossplane's import. */
  readonly watched?: boolean;
  /** The latest write, from just before it is sent until its effect has been read back. */
  readonly write?: Write;
  /** What Azure is known to have been given. */
  readonly applied?: Inputs;
  readonly baseline?: Baseline;
  /** A create failed and no write has succeeded since, so whatever is there is not fit for use. */
  readonly failedCreate?: boolean;
  readonly failure?: Failure;
}

export type Verb = 'create' | 'update' | 'delete';

export interface Write {
  readonly verb: Verb;
  /**
   * - `unanswered`: it may or may not have reached Azure.
   * - `running`: accepted, and `operation` tells how it stands.
   * - `lost`: accepted, but how it ended cannot be learned.
   * - `done`, `failed`: as Azure reported.
   */
  readonly phase: 'unanswered' | 'running' | 'lost' | 'done' | 'failed';
  /** When it entered this phase, in milliseconds since 1970. */
  readonly since: number;
  readonly operation?: Operation;
  /** Absent where several attempts with different inputs could each have landed. */
  readonly inputs?: Inputs;
  /** Differences in fields that Azure has honoured before. Any that outlives the write was ignored. */
  readonly repairs?: Baseline['differences'];
  /** The write before this one was lost too. */
  readonly repeat?: boolean;
}

export interface Inputs {
  readonly spec: string;
  /** Fingerprints by body path. */
  readonly secrets: Readonly<Record<string, string>>;
}

/** The last error, which is repeated without asking Azure until `retryAt`, or until the attempt would differ. */
export interface Failure {
  readonly message: string;
  readonly attempt: string;
  readonly count: number;
  readonly retryAt: number;
}

const [string, number, boolean] = [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }];
const strings = { type: 'object', additionalProperties: string };
const object = (required: Record<string, object>, optional: Record<string, object> = {}): object => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});
const inputs = object({ spec: string, secrets: strings });

const SCHEMA = object(
  {},
  {
    apiVersion: string,
    watched: boolean,
    write: object(
      {
        verb: { enum: ['create', 'update', 'delete'] },
        phase: { enum: ['unanswered', 'running', 'lost', 'done', 'failed'] },
        since: number,
      },
      {
        operation: object({ via: { enum: ['status', 'location'] }, url: string }),
        inputs,
        repairs: strings,
        repeat: boolean,
      },
    ),
    applied: inputs,
    baseline: object({ paths: { type: 'object' }, differences: strings }),
    failedCreate: boolean,
    failure: object({ message: string, attempt: string, count: number, retryAt: number }),
  },
);

let validate: ValidateFunction<ArmState> | undefined;

/** State that was tampered with counts as lost, which costs at most one write. */
export function readState(stored: unknown): ArmState {
  validate ??= new Ajv({ meta: false, validateSchema: false }).compile<ArmState>(SCHEMA);
  return validate(stored) ? stored : {};
}
