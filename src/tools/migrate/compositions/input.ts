/** The input of the pipeline step. */
import { isList, isObject, type Json } from '../../../json/value.js';

export const STEP = { apiVersion: 'migrate.arm.crossplane.io/v1alpha1', kind: 'FromUpjet' } as const;

const STAGES = ['Observe', 'Release', 'Manage', 'Finish'] as const;
export type Stage = (typeof STAGES)[number];

export interface StepInput {
  readonly stage: Stage;
  /** For the successors of cluster-scoped objects, in a composite that names no Secret. */
  readonly namespace?: string | undefined;
  /** The kinds that stay with upjet, as `group/Kind`. */
  readonly keep?: readonly string[] | undefined;
  /** Go on though a successor's spec differs from its resource, which it will then update. */
  readonly allowUpdates?: boolean | undefined;
}

const FIELDS: Readonly<Record<string, readonly [wanted: string, fits: (value: Json | undefined) => boolean]>> = {
  apiVersion: [STEP.apiVersion, (value) => value === STEP.apiVersion],
  kind: [STEP.kind, (value) => value === STEP.kind],
  stage: [`one of ${STAGES.join(', ')}`, (value) => STAGES.some((stage) => stage === value)],
  namespace: ["a namespace's name", (value = 'x') => typeof value === 'string' && /^[a-z\d][a-z\d-]*$/.test(value)],
  keep: [
    'a list of kinds, such as keyvault/Secret',
    (value = []) =>
      isList(value) && value.every((each) => typeof each === 'string' && /^[a-z\d]+\/[A-Z]\w*$/.test(each)),
  ],
  allowUpdates: ['true or false', (value = false) => typeof value === 'boolean'],
};

/** No schema checks a step's input, and a misspelt field must not pass for its default. */
export function readInput(given: Json | undefined): StepInput {
  const input = isObject(given) ? given : {};
  const stray = Object.keys(input).find((key) => !Object.hasOwn(FIELDS, key));
  if (stray !== undefined) {
    throw new Error(`the step's input has no field ${stray}; its fields are ${Object.keys(FIELDS).join(', ')}`);
  }
  for (const [key, [wanted, fits]] of Object.entries(FIELDS)) {
    if (!fits(input[key])) throw new Error(`${key} in the step's input must be ${wanted}`);
  }
  return input as unknown as StepInput;
}
