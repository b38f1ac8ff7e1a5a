import type { Descriptor, Field } from '../../../src/azure/catalog/descriptor.js';
import { fieldsOfVariant } from '../../../src/azure/catalog/required.js';
import type { ArmCall, ArmSpec } from '../../../src/external/arm/spec.js';
import { forKind } from '../../../src/external/arm/typed.js';
import type { ExternalClient } from '../../../src/external/client.js';
import { formatPath, type Path } from '../../../src/json/path.js';
import { isList, isObject, type Json, type JsonObject } from '../../../src/json/value.js';

/** Lets a `Driver` speak as a typed kind: its body lies directly in `forProvider`. */
export function asKind(descriptor: Descriptor, client: ExternalClient<ArmSpec>): ExternalClient<ArmSpec> {
  const typed = forKind(descriptor, client);
  const flat = ({ spec, secrets = [], ...call }: ArmCall) => ({
    ...call,
    spec: { forProvider: { parentId: spec.forProvider.parentId, ...spec.forProvider.body }, arm: spec.arm },
    secrets: secrets.map((secret) => ({ ...secret, path: secret.path.replace(/^body\./, '') })),
  });
  return {
    observe: (call) => typed.observe(flat(call)),
    create: (call) => typed.create(flat(call)),
    update: (call) => typed.update(flat(call)),
    delete: (call) => typed.delete(flat(call)),
  };
}

export interface Sample {
  readonly body: JsonObject;
  /** Values from Secrets, by path. */
  readonly secrets: Record<string, string>;
  /** By path, another value that the field could have. */
  readonly edits?: Map<string, Json>;
}

export const SECRET_MARK = 'marker';
const SET_BY_AZURE = /^(etag|provisioningState)$/i;

/** A body with every field that a user can set, except children and optional links to other resources. */
export function sampleOf(descriptor: Descriptor, link: string): Sample {
  const secrets: Sample['secrets'] = {};
  const edits = new Map<string, Json>();

  function editable(path: Path, value: Json | undefined, other: Json | undefined): Json | undefined {
    if (other !== undefined) edits.set(formatPath(path), other);
    return value;
  }

  function valueOf(field: Field, path: Path): Json | undefined {
    if (field.readOnly || SET_BY_AZURE.test(formatPath(path.slice(-1))) || (field.children && !field.required))
      return undefined;
    if (field.secret) return void (secrets[formatPath(path)] = `${SECRET_MARK}-${Object.keys(secrets).length}`);
    if (path.at(-1) === 'location') return 'westeurope';
    if (field.ref) {
      const linkTo = (id: string) => (field.type === 'string' ? id : field.type === 'map' ? { [id]: {} } : [id]);
      return editable(path, field.required ? linkTo(link) : undefined, linkTo(`${link}2`));
    }
    const { items = { type: 'any' } } = field;
    const [first, second] = field.enum ?? field.known ?? ['ONE', 'TWO'];
    switch (field.type) {
      case 'string':
        return editable(path, first, second);
      case 'number':
        return editable(path, 1, 2);
      case 'boolean':
        return editable(path, true, false);
      case 'any':
        return editable(path, { size: 1 }, { size: 2 });
      case 'array':
        return [valueOf(items, [...path, 0]) ?? {}];
      case 'map':
        return { key: valueOf(items, [...path, 'key']) };
      case 'object':
        return objectOf(field, path);
    }
  }

  function objectOf(field: Field, path: Path): JsonObject {
    const variant = field.variants && { [field.variants.by]: Object.keys(field.variants.members)[0] };
    const members = Object.entries(fieldsOfVariant(field, variant)).filter(([name]) => name !== field.variants?.by);
    return { ...Object.fromEntries(members.map(([name, each]) => [name, valueOf(each, [...path, name])])), ...variant };
  }

  return { body: objectOf({ type: 'object', fields: descriptor.fields }, []), secrets, edits };
}

/** The body of a manifest, as it is once its references lead to `link` and its Secrets have been read. */
export function resolved({ spec }: JsonObject, link: string): Sample {
  const secrets: Sample['secrets'] = {};
  const resolve = (value: Json, path: Path): Json => {
    if (!isObject(value)) return isList(value) ? value.map((item, at) => resolve(item, [...path, at])) : value;
    const members = Object.entries(value).flatMap(([name, member]) => {
      const [, field = name, suffix] = /^(.+?)(SecretRef|Ref)$/.exec(name) ?? [];
      if (member === undefined || (path.length === 0 && /^(parentId|resourceGroupName)$/.test(field))) return [];
      if (!suffix || !isObject(member) || member.name !== 'example') return [[name, resolve(member, [...path, name])]];
      if (suffix === 'Ref') return [[field, link]];
      secrets[formatPath([...path, field])] = SECRET_MARK;
      return [];
    });
    return Object.fromEntries(members);
  };
  return { body: resolve((spec as JsonObject).forProvider!, []) as JsonObject, secrets };
}
