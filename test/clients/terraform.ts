// Turns upjet's manifests into Terraform's configuration, by azurerm's schema and by none of our maps' fields.

type Type = string | ['list' | 'set' | 'map', Type] | ['object', Record<string, Type>];

/** A resource or a block, as `tofu providers schema -json` describes it. */
export interface Block {
  attributes?: Record<string, { type: Type; required?: boolean; optional?: boolean }>;
  block_types?: Record<string, { block: Block }>;
}

type Fields = Record<string, unknown>;

type Reference = { name: string; key?: string };

export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string };
  spec: { forProvider: Fields };
  stringData?: Record<string, string>;
}

const camelCase = (name: string) => name.replaceAll(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** By upjet's name, each field that can be set: Terraform's name, and the fields inside it if it has any. */
function fieldsOf({ attributes = {}, block_types = {} }: Block) {
  const fields = new Map<string, { name: string; inner?: Block; isBlock?: boolean }>();
  for (const [name, { type, required, optional }] of Object.entries(attributes)) {
    if (required || optional) fields.set(camelCase(name), { name, inner: asBlock(type) });
  }
  for (const [name, { block }] of Object.entries(block_types)) {
    if (name !== 'timeouts') fields.set(camelCase(name), { name, inner: block, isBlock: true });
  }
  return fields;
}

/** Some blocks are declared as lists of objects. */
function asBlock(type: Type): Block | undefined {
  if (typeof type === 'string') return undefined;
  if (type[0] !== 'object') return asBlock(type[1]);
  const attributes = Object.entries(type[1]).map(([name, type]) => [name, { type, optional: true }]);
  return { attributes: Object.fromEntries(attributes) };
}

/** The dotted path of every field that holds a value. */
export function pathsOf(block: Block): string[] {
  return [...fieldsOf(block)].flatMap(([name, { inner }]) =>
    inner ? pathsOf(inner).map((path) => `${name}.${path}`) : [name],
  );
}

/** No two manifests may have the same name, since that is all that a reference gives. */
export function resourcesOf(
  manifests: readonly Manifest[],
  typeOf: (manifest: Manifest) => string,
  schemas: Record<string, { block: Block }>,
) {
  const named = (name: string) => manifests.find(({ metadata }) => metadata.name === name)!;
  const labelOf = ({ metadata }: Manifest) => metadata.name.replaceAll('.', '-');

  function resolve(key: string, value: unknown): [field: string, value: unknown] {
    const [, field = key, suffix] = /^(.*?)(SecretRef|Refs|Ref)?$/.exec(key)!;
    const valueOf = ({ name, key }: Reference) =>
      suffix === 'SecretRef'
        ? named(name).stringData![key!]
        : `\${${typeOf(named(name))}.${labelOf(named(name))}.${field.endsWith('Name') ? 'name' : 'id'}}`;
    if (!suffix) return [field, value];
    return [field, suffix === 'Refs' ? (value as Reference[]).map(valueOf) : valueOf(value as Reference)];
  }

  function convert(given: Fields, block: Block, isBlock = true): Fields {
    const fields = fieldsOf(block);
    // An object must name each of its attributes.
    const converted: Fields = isBlock ? {} : Object.fromEntries([...fields.values()].map(({ name }) => [name, null]));
    for (const [key, value] of Object.entries(given).map((entry) => resolve(...entry))) {
      const field = fields.get(key);
      if (!field) throw new Error(`azurerm has no field ${key} beside ${[...fields.keys()].join(', ')}`);
      const { name, inner } = field;
      converted[name] = inner ? [value as Fields].flat().map((each) => convert(each, inner, !!field.isBlock)) : value;
    }
    return converted;
  }

  const resources: Record<string, Record<string, Fields>> = {};
  for (const manifest of manifests.filter(({ kind }) => kind !== 'Secret')) {
    const type = typeOf(manifest);
    const { block } = schemas[type]!;
    const name = block.attributes!.name?.required ? { name: manifest.metadata.name } : {};
    (resources[type] ??= {})[labelOf(manifest)] = convert({ ...name, ...manifest.spec.forProvider }, block);
  }
  return resources;
}
