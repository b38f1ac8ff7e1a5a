import type { Catalog } from '../../azure/catalog/catalog.js';
import type { Descriptor, Field, Fields } from '../../azure/catalog/descriptor.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { placementOf } from '../../azure/catalog/reference-fields.js';
import { fieldsOfVariant } from '../../azure/catalog/required.js';
import { atVersion, choiceOf } from '../../azure/catalog/versions.js';
import { idForm, parentType } from '../../identifiers/types.js';
import { formatPath, type Path } from '../../json/path.js';
import type { Json, JsonObject } from '../../json/value.js';
import { typeOf } from '../../provider/api.js';
import { targetOf } from '../../provider/kinds/inputs.js';

const NAME = 'example';
const GUID = '00000000-0000-0000-0000-000000000000';
const GROUP_ID = `/subscriptions/${GUID}/resourceGroups/${NAME}`;
const ANY_ID = `${GROUP_ID}/providers/Example.Service/things/${NAME}`;
const NO_CHOICE = /^(NotSpecified|Unspecified|Unknown|Invalid)$/i;

/** A manifest with what the schema requires of a create. Its values, and all that it refers to, are placeholders. */
export function exampleOf(descriptor: Descriptor, catalog: Catalog): JsonObject {
  const { namedAfter = [], absentWhen = [] } = overridesFor(descriptor.type);

  function isNeeded(field: Field, path: Path): boolean {
    if (field.readOnly) return false;
    if (field.required || namedAfter.includes(formatPath(path))) return true;
    if (field.type === 'string' && absentWhen.some((each) => each.path === formatPath(path))) return true;
    // Many schemas leave these optional, though Azure does not.
    if (formatPath(path) === 'location') return descriptor.fields.tags !== undefined;
    if (formatPath(path) === 'properties.value') return field.secret === true;
    const members = Object.entries(formatPath(path) === 'properties' ? (field.fields ?? {}) : {});
    return members.some(([name, member]) => isNeeded(member, [...path, name]));
  }

  function membersOf(fields: Fields, at: Path): JsonObject {
    const needed = Object.entries(fields).filter(([name, field]) => isNeeded(field, [...at, name]));
    return Object.fromEntries(needed.map(([name, field]) => memberOf(name, field, [...at, name], fields)));
  }

  function memberOf(name: string, field: Field, path: Path, siblings: Fields): [string, Json] {
    if (field.secret) return [`${name}SecretRef`, { name: NAME, key: name }];
    const isReferable = field.type === 'string' && targetOf(field, catalog) && !siblings[`${name}Ref`];
    return isReferable ? [`${name}Ref`, { name: NAME }] : [name, valueOf(field, path)];
  }

  function valueOf(field: Field, path: Path): Json {
    const { items = { type: 'any' }, variants, ref } = field;
    switch (field.type) {
      case 'string':
        return (
          (field.enum ?? field.known)?.find((value) => !NO_CHOICE.test(value)) ??
          field.enum?.[0] ??
          (ref ? ANY_ID : textAt(path))
        );
      case 'number':
        return 1;
      case 'boolean':
        return false;
      case 'array':
        return [valueOf({ ...items, ref }, [...path, 0])];
      case 'map':
      case 'any':
        return {};
      case 'object': {
        const [tag] = Object.keys(variants?.members ?? {});
        const chosen = variants && tag !== undefined && field.fields?.[variants.by] ? { [variants.by]: tag } : {};
        return { ...membersOf(fieldsOfVariant(field, chosen), path), ...chosen };
      }
    }
  }

  const { apiVersion, kind } = typeOf(descriptor);
  const { location, ...body } = membersOf(atVersion(descriptor, descriptor.apiVersion).fields, []);
  const forProvider = { ...placementFor(descriptor, catalog), location, ...body };
  return { apiVersion, kind, metadata: { name: NAME }, spec: { forProvider, arm: choiceOf(descriptor) } };
}

/** At the narrowest scope that is no other resource, where there is a choice. */
function placementFor(descriptor: Descriptor, catalog: Catalog): JsonObject {
  const { type, scopes } = descriptor;
  const { parentId, resourceGroupName } = placementOf(descriptor);
  if (resourceGroupName) return { resourceGroupNameRef: { name: NAME } };
  if (parentId && targetOf(parentId, catalog)) return { parentIdRef: { name: NAME } };

  const scope = scopeOf(scopes);
  const parent = parentType(type);
  if (parent) return { parentId: idForm(parent).replace('{scope}', scope).replaceAll('{name}', NAME) };
  return scopes.includes('subscription') ? {} : { parentId: scope || '/' };
}

function scopeOf(scopes: Descriptor['scopes']): string {
  if (scopes.includes('resourceGroup')) return GROUP_ID;
  if (scopes.includes('subscription')) return `/subscriptions/${GUID}`;
  if (scopes.includes('managementGroup')) return `/providers/Microsoft.Management/managementGroups/${NAME}`;
  return scopes.includes('tenant') ? '' : ANY_ID;
}

function textAt(path: Path): string {
  const name = formatPath(path.slice(-1));
  if (name === 'location') return 'westeurope';
  return /(tenant|principal|object|client|subscription)Id$/i.test(name) ? GUID : NAME;
}
