import { Ajv, type ValidateFunction } from 'ajv';
import type { Operation } from '../../arm/operations.js';
import type { Baseline } from '../../drift/baseline.js';
import { parsePath } from '../../json/path.js';

/** What the ARM client remembers of one resource. Users store it, so it may gain members but never lose or change one. */
export interface ArmState {
  /** The version last spoken, so that deleting does not depend on a spec that may have been edited since. */
  readonly apiVersion?: string;
  /** The pinned resource was seen under read-only policies, which is the first half of Crossplane's import. */
  readonly watched?: boolean;
  /** The latest write, from just before it is sent until its effect has been read back. */
  readonly write?: Write;
  /** When a create before `write` was last heard of, if nobody saw it end. How later ones end says nothing about it. */
  readonly openCreateSince?: number;
  /** What Azure is known to have been given. */
  readonly applied?: Inputs;
  readonly baseline?: Baseline;
  /** A create failed and no write has succeeded since, so whatever is there is not fit for use. */
  readonly failedCreate?: boolean;
  readonly failure?: Failure;
  /** The provisioning state that the resource's Deployment was last seen in. Absent unless there may be one. */
  readonly deployment?: string;
  /** When Azure first agreed to delete that Deployment. */
  readonly tidyingSince?: number;
}

/** A `purge` destroys the soft-deleted resource that is in a create's way. */
type Verb = 'create' | 'update' | 'delete' | 'purge';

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
  /** It went through the resource's Deployment, which then stands in for `operation`. */
  readonly deployed?: boolean;
  /** What a late failure counts against. The spec may have been edited since, and then deserves a fresh start. */
  readonly attempt?: string;
  /** Absent where several attempts with different inputs could each have landed. */
  readonly inputs?: Inputs;
  /** Differences in fields that Azure has honoured before. Any that outlives the write was ignored. */
  readonly repairs?: Baseline['differences'];
  /** The values that it was to take out. */
  readonly removals?: Baseline['differences'];
  /** The write before this one was lost too. */
  readonly repeat?: boolean;
  /** It sent back secrets that Azure had shown, which are not at hand later. */
  readonly echoesSecrets?: boolean;
}

export interface Inputs {
  readonly spec: string;
  /** The fingerprints of those that were sent, by body path. */
  readonly secrets: Readonly<Record<string, string>>;
}

/** The last error, which is repeated without asking Azure until `retryAt`, or until the attempt would differ. */
export interface Failure {
  readonly message: string;
  readonly attempt: string;
  readonly count: number;
  readonly retryAt: number;
  /** The paths that Azure left unchanged, if that is the failure. It holds back no write that has another reason. */
  readonly ignored?: readonly string[];
}

const [string, number, boolean] = [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }];
const strings = { type: 'object', additionalProperties: string };
const object = (required: Record<string, object>, optional: Record<string, object> = {}): object => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});
const inputs = object({ spec: string, secrets: { ...strings, propertyNames: { type: 'string', format: 'path' } } });

const SCHEMA = object(
  {},
  {
    apiVersion: string,
    watched: boolean,
    write: object(
      {
        verb: { enum: ['create', 'update', 'delete', 'purge'] },
        phase: { enum: ['unanswered', 'running', 'lost', 'done', 'failed'] },
        since: number,
      },
      {
        operation: object({ via: { enum: ['status', 'location'] }, url: string }),
        deployed: boolean,
        attempt: string,
        inputs,
        repairs: strings,
        removals: strings,
        repeat: boolean,
        echoesSecrets: boolean,
      },
    ),
    openCreateSince: number,
    applied: inputs,
    baseline: object({ paths: { type: 'object' }, differences: strings }),
    failedCreate: boolean,
    deployment: string,
    tidyingSince: number,
    failure: object(
      { message: string, attempt: string, count: number, retryAt: number },
      { ignored: { type: 'array', items: string } },
    ),
  },
);

/** No wait is longer than an hour. The rest allows for clocks that disagree. */
const FURTHEST_AHEAD_MS = 2 * 60 * 60_000;

let validate: ValidateFunction<ArmState> | undefined;

/** State that was tampered with counts as lost, which costs at most one write. */
export function readState(stored: unknown, now: number): ArmState {
  validate ??= new Ajv({ meta: false, validateSchema: false, formats: { path: isPath } }).compile<ArmState>(SCHEMA);
  if (!validate(stored)) return {};
  const times = [stored.write?.since, stored.openCreateSince, stored.tidyingSince, stored.failure?.retryAt];
  return times.every((time = now) => time <= now + FURTHEST_AHEAD_MS) ? stored : {};
}

function isPath(text: string): boolean {
  try {
    return parsePath(text).length > 0;
  } catch {
    return false;
  }
}
