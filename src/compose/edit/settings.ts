/** Reads what is typed for the fields of an entry. */
import { quoted } from '../../identifiers/names.js';
import { getAt, setAt } from '../../json/access.js';
import { parsePath } from '../../json/path.js';
import type { Json, JsonObject } from '../../json/value.js';
import { parseManifests } from '../../manifests/parse.js';
import { schemaAt, type Schema } from '../../runtime/crds/strict.js';
import { ENTRY_FIELDS, HOST_FIELDS } from '../document.js';
import type { Module } from '../modules/module.js';

/** Lays each `field=value` over `entry`. The module's schema says what is text, so `version=17` needs no quotes. */
export function withSettings(entry: JsonObject, settings: readonly string[], module: Module): JsonObject {
  const schema = { properties: { ...module.inputs?.properties, ...ENTRY_FIELDS, ...HOST_FIELDS } } as Schema;
  return settings.reduce((rest, setting) => {
    const { field, text = '' } = /^(?<field>(\[[^\]]*\]|[^=[])+)=(?<text>.*)$/s.exec(setting)?.groups ?? {};
    if (field === undefined) throw new Error('--set takes a field and a value, as in --set sku=Standard_ZRS');
    if (field === 'type') throw new Error('--set cannot change the type; give it as an argument');
    const path = parsePath(field);
    return setAt(rest, path, valueOf(field, text, schemaAt(schema, path)));
  }, entry);
}

function valueOf(field: string, text: string, schema: Schema | undefined): Json {
  if (!schema || schema.type === 'string') return text;
  if (schema.type === 'array' && !/^\s*[[{]/.test(text)) {
    return splitList(text).map((element) => valueOf(field, element, schema.items));
  }
  const { manifests, problems } = parseManifests('', `value: ${text}`);
  const value = getAt(manifests[0]?.object, ['value']) ?? undefined;
  if (problems.length === 0 && value !== undefined) return value;
  throw new Error(`cannot read the value of ${quoted(field)}; write it as in YAML: 3, true, [a, b] or {name: x}`);
}

export function splitList(text: string): string[] {
  return text
    .split(',')
    .map((each) => each.trim())
    .filter(Boolean);
}
