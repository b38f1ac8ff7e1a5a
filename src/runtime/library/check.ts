import type { ErrorObject, ValidateFunction } from 'ajv';
import type { ExternalCall } from '../../external/client.js';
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
    const validate = await (compiled ??= compile(schema));
    if (validate(forProvider)) return;
    const errors = (validate.errors ?? []).filter((error) => {
      const missing = missingIn(error)?.schema;
      // Little may stop a deletion. But with an ID missing, a handler would look in the wrong place and find nothing.
      return deleting ? missing?.ref : !(readOnly && missing?.secret);
    });
    if (errors.length > 0) throw new Error(listSome(errors.map((error) => explain(error, forProvider, deleting))));
  };
}

async function compile(schema: Schema): Promise<ValidateFunction> {
  const { Ajv } = (await import('ajv')).default;
  // The API server takes 0.3 for a multiple of 0.1, which in floating point it is not.
  const options = { strict: false, allErrors: true, verbose: true, validateFormats: false, multipleOfPrecision: 9 };
  // The API server drops unknown fields, so one that is here came from a misspelt path in `valuesFrom`.
  return new Ajv(options).compile(closed(schema as Parameters<typeof closed>[0]));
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
