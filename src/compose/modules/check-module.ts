import { isObject } from '../../json/value.js';
import { checkSchema, type ObjectSchema } from '../../runtime/library/schema.js';
import { ENTRY_FIELDS, HOST_FIELDS } from '../document.js';

interface Candidate {
  readonly type?: unknown;
  readonly description?: unknown;
  readonly create?: unknown;
  readonly inputs?: ObjectSchema;
  readonly existing?: { readonly inputs?: readonly string[] };
}

const TYPE = /^(?=.{1,40}$)[a-z][a-z\d]*([.-][a-z\d]+)*$/;

/** Types do not guard modules in JavaScript, or those that were never type-checked. */
export function checkModule(candidate: unknown): void {
  const { type, description, inputs, create, existing } = (isObject(candidate) ? candidate : {}) as Candidate;
  if (typeof type !== 'string') throw new Error('this is no module; make it with defineModule');
  if (!TYPE.test(type)) {
    throw new Error(`${JSON.stringify(type)} cannot be a type; use up to 40 of a-z, 0-9, dots and hyphens: acme.cache`);
  }
  if (typeof description !== 'string') throw new Error(`the module ${type} needs a description`);
  if (typeof create !== 'function') throw new Error(`the module ${type} needs a create function`);
  if (inputs) checkInputs(type, inputs);
  const stray = existing?.inputs?.find((name) => !Object.hasOwn(inputs?.properties ?? {}, name));
  if (stray) throw new Error(`${type}: existing.inputs lists ${stray}, which is not among its inputs; remove it`);
}

function checkInputs(type: string, inputs: ObjectSchema): void {
  checkSchema(inputs, `${type}: inputs`, { referenceFields: false });
  const taken = Object.keys(inputs.properties ?? {}).find((name) =>
    Object.hasOwn({ ...ENTRY_FIELDS, ...HOST_FIELDS }, name),
  );
  if (taken) throw new Error(`${type}: the input ${taken} has the name of a field that every entry has; rename it`);
}
