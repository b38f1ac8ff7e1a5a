import type { ErrorObject, ValidateFunction } from 'ajv';
import type { ExternalCall } from '../../external/client.js';
import { getAt, removeAll } from '../../json/access.js';
import { formatPath } from '../../json/path.js';
import { listSome } from '../../json/text.js';
import type { JsonObject } from '../../json/value.js';
import { closed, toPath } from '../crds/strict.js';
import { referenceSuffixes, type Schema } from './schema.js';

export type Check = (forProvider: JsonObject, call: Pick<ExternalCall, 'deleting' | 'readOnly'>) => Promise<void>;

/**
 * Holds a resolved spec to its schema. The API server has seen only what users wrote, and not what came from Secrets,
 * ConfigMaps and other objects. No message quotes a value.
 */
export function checkerFor(schema: Schema): Check {
  let compiled: Promise<ValidateFunction> | undefined;
  return async (forProvider, { deleting = false, readOnly }) => {
    // The API server drops unknown fields, so one that is here came from a misspelt path in `valuesFrom`.
    const validate = await (compiled ??= compile(closed(schema as Parameters<typeof closed>[0])));
    if (validate(forProvider)) return;
    const errors = (validate.errors ?? []).filter((error) => {
      const missing = missingIn(error)?.schema;
      // Little may stop a deletion. But with an ID missing, a handler would look in the wrong place and find nothing.
      return deleting ? missing?.ref : !(readOnly && missing?.secret);
    });
    if (errors.length > 0) throw new Error(listSome(errors.map((error) => explain(error, forProvider, deleting))));
  };
}

type Prune = (atProvider: JsonObject, call: Pick<ExternalCall, 'warn'>) => Promise<JsonObject>;

/** Leaves out, and names, the fields of an `atProvider` that break its schema. The API server would refuse them all. */
export function prunerFor(schema: Schema): Prune {
  let compiled: Promise<ValidateFunction> | undefined;
  return async (given, { warn }) => {
    const validate = await (compiled ??= compile(schema));
    let atProvider = JSON.parse(JSON.stringify(given, asStored)) as JsonObject;
    const faults = new Set<string>();
    // What is left out may be required, and then takes the object around it along.
    while (!validate(atProvider)) {
      const whole: JsonObject = atProvider;
      const paths = (validate.errors ?? []).map(({ instancePath, message }) => {
        const path = toPath(whole, instancePath);
        faults.add(`${formatPath(['status', 'atProvider', ...path])} ${message}`);
        // A list without some of its elements would be untrue.
        const inList = path.findIndex((step) => typeof step === 'number');
        return inList < 0 ? path : path.slice(0, inList);
      });
      const removable = paths.filter((path) => path.length > 0 && getAt(whole, path) !== undefined);
      if (removable.length === 0) break;
      atProvider = removeAll(whole, removable);
    }
    if (faults.size > 0) {
      warn?.('InvalidStatus', `${listSome([...faults])}, and is left out; report this to the provider's authors`);
    }
    return atProvider;
  };
}

/** The API server drops a null. Drivers give a 64-bit integer as a `bigint`, which JSON cannot write. */
function asStored(_key: string, value: unknown): unknown {
  return typeof value === 'bigint' ? Number(value) : (value ?? undefined);
}

async function compile(schema: object): Promise<ValidateFunction> {
  const { Ajv } = (await import('ajv')).default;
  // The API server takes 0.3 for a multiple of 0.1, which in floating point it is not.
  const options = { strict: false, allErrors: true, verbose: true, validateFormats: false, multipleOfPrecision: 9 };
  return new Ajv(options).compile(schema);
}

function missingIn({ keyword, params, parentSchema }: ErrorObject): { name: string; schema: Schema } | undefined {
  const name = params.missingProperty as string;
  const schema = keyword === 'required' ? (parentSchema as Schema).properties?.[name] : undefined;
  return schema && { name, schema };
}

function explain(error: ErrorObject, forProvider: JsonObject, deleting: boolean): string {
  const path = ['spec', 'forProvider', ...toPath(forProvider, error.instancePath)];
  if (error.keyword === 'additionalProperties') {
    const field = formatPath([...path, error.params.additionalProperty as string]);
    return `${field} is no field of this kind; correct the path in spec.valuesFrom`;
  }
  const missing = missingIn(error);
  if (!missing) return `${formatPath(path)} ${error.message}`;
  const { name, schema } = missing;
  const ways = [...(schema.secret ? [] : ['']), ...(deleting ? [] : referenceSuffixes(schema))];
  return `${formatPath([...path, name])} is a required parameter; set ${ways.map((suffix) => name + suffix).join(' or ')}`;
}
