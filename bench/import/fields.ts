import { isMarked, schemaOf } from '../../dist/azure/catalog/facts.js';
import { asked } from '../../dist/azure/drift/writable.js';
import { parseArmId } from '../../dist/identifiers/parse.js';
import { formatPath, parsePath, type Path } from '../../dist/json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../dist/json/value.js';
import type { Case } from './cases.ts';

export interface Imported {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly annotations: Readonly<Record<string, string>> };
  readonly spec: {
    readonly managementPolicies?: readonly string[];
    readonly forProvider: JsonObject;
    readonly initProvider?: JsonObject;
    readonly valuesFrom?: readonly { readonly path: string }[];
  };
}

/**
 * The fields that the recorded PUT set and the GET shows, and that the object lacks though they are not read-only, an
 * element's own ID or ETag, or in `elsewhere`: a secret that the report names, or a child with an object of its own.
 */
export function lostFields(
  { id, sent, observed }: Case,
  { kind, spec }: Imported,
  elsewhere: (path: string) => boolean,
): string[] {
  const schema = schemaOf(parseArmId(id));
  const shown = new Set(leavesOf(observed).map(([path, value]) => `${shapeOf(path)}=${value}`));
  const [body, initial] = [spec.forProvider, spec.initProvider].map((each) =>
    kind === 'ArmResource' ? each?.body : each,
  );
  const paths = [
    ...[body, initial].flatMap((each) => leavesOf(each)).map(([path]) => path),
    ...(spec.valuesFrom ?? []).map(({ path }) => parsePath(path)),
  ];
  const kept = paths.map((path) =>
    shapeOf(path)
      .replace(/refs?\.(name|kind|apiversion)$/, '')
      .replace(/roledefinitionname$/, 'roledefinitionid'),
  );
  const isEnvelope = (path: Path, value: string): boolean =>
    path.at(-1) === 'etag' ||
    (path.at(-1) === 'id' && typeof path.at(-2) === 'number' && value.toLowerCase().startsWith(`${id.toLowerCase()}/`));
  return leavesOf(asked(sent))
    .filter(
      ([path, value]) =>
        shown.has(`${shapeOf(path)}=${value}`) && !isMarked(schema, path, 'readOnly') && !isEnvelope(path, value),
    )
    .filter(([path]) => !kept.includes(shapeOf(path)) && !elsewhere(shapeOf(path)))
    .map(([path]) => formatPath(path));
}

/** A path without the elements that it picks. */
export function shapeOf(path: Path): string {
  return path
    .filter((step) => typeof step === 'string')
    .join('.')
    .toLowerCase();
}

function leavesOf(value: Json | undefined, path: Path = []): [Path, string][] {
  if (isList(value)) return value.flatMap((item, at) => leavesOf(item, [...path, at]));
  if (isObject(value)) return entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key]));
  return (value ?? '') === '' ? [] : [[path, String(value)]];
}
