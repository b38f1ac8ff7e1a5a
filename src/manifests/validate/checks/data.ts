import { entries, isObject, type JsonObject } from '../../../json/value.js';
import type { Finding } from '../finding.js';
import { wrongType } from './shape.js';

/** Specs take values from ConfigMaps and Secrets, which hold only text. Gives nothing for any other object, or a sound one. */
export function checkData(object: JsonObject): Finding[] | undefined {
  if (object.apiVersion !== 'v1' || (object.kind !== 'ConfigMap' && object.kind !== 'Secret')) return undefined;
  const findings = ['data', 'stringData', 'binaryData'].flatMap((field) => {
    const data = object[field] ?? {};
    if (!isObject(data)) return [wrongType([field], data, { type: 'object' })];
    return entries(data).flatMap(([key, value]) =>
      typeof value === 'string' ? [] : [wrongType([field, key], value, { type: 'string' })],
    );
  });
  return findings.length > 0 ? findings : undefined;
}
