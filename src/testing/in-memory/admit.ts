import ajv, { type ValidateFunction } from 'ajv';
import { getAt } from '../../json/access.js';
import { mapMembers, type JsonObject } from '../../json/value.js';
import { AJV_OPTIONS, closed, schemaOf } from '../../runtime/crds/strict.js';

/** Gives a manifest as the API server would store it: checked against its CRD, less CEL rules, and with its defaults. */
export function admissionFor(crds: readonly JsonObject[]): (manifest: JsonObject) => JsonObject {
  const compiler = new ajv.Ajv({ ...AJV_OPTIONS, useDefaults: true, multipleOfPrecision: 9 });
  const validators = new Map<JsonObject, ValidateFunction>();

  return (manifest) => {
    const {
      apiVersion,
      kind,
      stringData = {},
      ...rest
    } = manifest as JsonObject & { apiVersion: string; kind: string };
    if (apiVersion === 'v1' && kind === 'Secret') {
      const encoded = mapMembers(stringData as JsonObject, (text) => Buffer.from(text as string).toString('base64'));
      return { apiVersion, kind, type: 'Opaque', ...rest, data: { ...(rest.data as JsonObject), ...encoded } };
    }
    if (apiVersion === 'v1' && kind === 'ConfigMap') return manifest;

    const crd = crds.find(
      (each) => getAt(each, ['spec', 'names', 'kind']) === kind && apiVersionsOf(each).includes(apiVersion),
    );
    if (!crd) throw new Error(`the provider has no kind ${kind} in ${apiVersion}; correct the manifest`);
    const validate = validators.get(crd) ?? compiler.compile(closed(schemaOf(crd).properties?.spec ?? {}));
    validators.set(crd, validate);
    const spec = structuredClone(manifest.spec);
    if (validate(spec)) return { ...manifest, apiVersion: apiVersionsOf(crd)[0], spec };
    const faults = (validate.errors ?? []).map(({ instancePath, message, params }) =>
      [`spec${instancePath.replaceAll('/', '.')}`, message, params.additionalProperty as unknown].join(' ').trim(),
    );
    throw new Error(`the ${kind} is invalid: ${faults.join('; ')}`);
  };
}

/** The one that is stored comes first. */
function apiVersionsOf(crd: JsonObject): string[] {
  const { group, versions } = crd.spec as { group: string; versions: { name: string }[] };
  return versions.map(({ name }) => `${group}/${name}`);
}
