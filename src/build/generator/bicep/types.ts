import { parentType, sameType } from '../../../identifiers/types.js';
import { ANY, asModel, emptyModel, SCOPES, unionOf, type Model, type Resource, type Schema } from '../model.js';

type Link = { readonly $ref: string };
type Members = Readonly<Record<string, { readonly type: Link; readonly flags: number; readonly description?: string }>>;

interface ResourceNode {
  readonly $type: 'ResourceType';
  readonly name: string;
  readonly body: Link;
  readonly readableScopes?: number;
  readonly writableScopes?: number;
}

interface ObjectNode {
  readonly $type: 'ObjectType';
  readonly name: string;
  readonly properties: Members;
  readonly additionalProperties?: Link;
  readonly sensitive?: boolean;
}

interface UnionObjectNode {
  readonly $type: 'DiscriminatedObjectType';
  readonly name: string;
  readonly discriminator: string;
  readonly baseProperties: Members;
  readonly elements: Readonly<Record<string, Link>>;
}

/** An element of a `types.json`. Links are indexes into the same file. */
export type BicepNode =
  | ResourceNode
  | ObjectNode
  | UnionObjectNode
  | { readonly $type: 'StringType'; readonly sensitive?: boolean }
  | { readonly $type: 'StringLiteralType'; readonly value: string }
  | { readonly $type: 'UnionType'; readonly elements: readonly Link[] }
  | { readonly $type: 'ArrayType'; readonly itemType: Link }
  | { readonly $type: 'IntegerType' | 'BooleanType' | 'AnyType' };

const [REQUIRED, READ_ONLY, WRITE_ONLY] = [1, 2, 4];

/** The resources in one `types.json` that can be both written and read. */
export function bicepResources(nodes: readonly BicepNode[]): Resource[] {
  const graph = new Graph(nodes);
  const all = nodes.flatMap((node) => (node.$type === 'ResourceType' ? graph.resources(node) : []));
  const usable = all.filter(({ scopes }) => scopes.length > 0);
  graph.markBodies(usable);
  return usable.map((resource) => {
    const [parent, another] = all.filter(({ type }) => sameType(type, parentType(resource.type)));
    return { ...resource, fixedParentName: another ? undefined : parent?.fixedName };
  });
}

class Graph {
  readonly #nodes: readonly BicepNode[];
  readonly #schemas = new Map<BicepNode, Schema>();

  constructor(nodes: readonly BicepNode[]) {
    this.#nodes = nodes;
  }

  /** Several, if the body depends on the name. */
  resources({ name, body, readableScopes, writableScopes }: ResourceNode): Resource[] {
    if (writableScopes === undefined) throw new Error('it is in an older format, without writableScopes');
    const [type = '', apiVersion = ''] = name.split('@');
    // The widest scope has the lowest bit.
    const scopes = SCOPES.filter((_, bit) => readableScopes !== 0 && writableScopes & (1 << bit));
    const whole = asModel(this.#schema(body));
    const bodies = whole?.variants?.by === 'name' ? [...whole.variants.models.values()] : [whole];
    return bodies.map((model) => {
      const names = model?.properties.get('name')?.schema;
      const fixedName = names?.type === 'string' && names.values?.length === 1 ? names.values[0] : undefined;
      // Bicep does not say whether there is a DELETE.
      return { type, apiVersion, scopes, fixedName, deletable: true, put: model, get: model };
    });
  }

  /** A resource that is embedded in another is a model of its own, which shares only its `properties` with the body. */
  markBodies(resources: readonly Resource[]): void {
    const propertiesOf = (model: Model | undefined): Model | undefined =>
      asModel(model?.properties.get('properties')?.schema);
    const byProperties = Map.groupBy(resources, ({ get }) => propertiesOf(get));
    for (const model of [...this.#schemas.values()].flatMap((schema) => asModel(schema) ?? [])) {
      const properties = propertiesOf(model);
      model.bodyOf = properties && byProperties.get(properties)?.map(({ type }) => type);
    }
  }

  #node({ $ref }: Link): BicepNode {
    const node = this.#nodes[Number($ref.replace(/^#\//, ''))];
    if (!node) throw new Error(`it refers to ${$ref}, which is not in it`);
    return node;
  }

  #schema(link: Link): Schema {
    const node = this.#node(link);
    const known = this.#schemas.get(node);
    if (known) return known;
    // Whatever contains itself with no object in between ends here.
    this.#schemas.set(node, ANY);
    const schema = this.#read(node);
    this.#schemas.set(node, schema);
    return schema;
  }

  #read(node: BicepNode): Schema {
    switch (node.$type) {
      case 'StringType':
        return { type: 'string' };
      case 'StringLiteralType':
        return { type: 'string', values: [node.value], closed: true };
      case 'IntegerType':
        return { type: 'number' };
      case 'BooleanType':
        return { type: 'boolean' };
      case 'UnionType':
        return unionOf(node.elements.map((element) => this.#schema(element)));
      case 'ArrayType':
        // Base64 text is listed as an array of anything too, and the two cannot be told apart.
        if (this.#node(node.itemType).$type === 'AnyType') return ANY;
        return { type: 'array', items: this.#schema(node.itemType) };
      case 'ObjectType':
        if (node.additionalProperties && Object.keys(node.properties).length === 0) {
          return { type: 'map', items: this.#schema(node.additionalProperties) };
        }
        return this.#model(node, node.properties);
      case 'DiscriminatedObjectType':
        return this.#union(node);
      case 'AnyType':
      case 'ResourceType':
      default:
        return ANY;
    }
  }

  #model(node: ObjectNode | UnionObjectNode, members: Members): Model {
    const model = emptyModel(node.name);
    // A variant with the members of its base laid in is not the model that its node stands for.
    if (node.$type === 'DiscriminatedObjectType' || members === node.properties) this.#schemas.set(node, model);
    model.open = 'additionalProperties' in node;
    for (const [name, { type, flags, description }] of Object.entries(members)) {
      model.properties.set(name, {
        schema: this.#schema(type),
        required: (flags & REQUIRED) !== 0,
        readOnly: (flags & READ_ONLY) !== 0,
        writeOnly: (flags & WRITE_ONLY) !== 0,
        sensitive: this.#isSensitive(type),
        description,
      });
    }
    return model;
  }

  #union(node: UnionObjectNode): Model {
    const model = this.#model(node, node.baseProperties);
    const variants = Object.entries(node.elements).flatMap(([tag, link]): [string, Model][] => {
      const element = this.#node(link);
      if (element.$type !== 'ObjectType') return [];
      return [[tag, this.#model(element, { ...node.baseProperties, ...element.properties })]];
    });
    const by = node.discriminator;
    model.variants = { by, models: new Map(variants) };
    // Only the variants list the tag, and Azure may know tags that have no variant.
    if (!model.properties.has(by)) model.properties.set(by, { schema: { type: 'string' }, required: true });
    return model;
  }

  /** A list or map of secrets is itself the secret. */
  #isSensitive(link: Link): boolean {
    const node = this.#node(link);
    const inner = 'itemType' in node ? node.itemType : 'additionalProperties' in node && node.additionalProperties;
    return [node, ...(inner ? [this.#node(inner)] : [])].some((one) => 'sensitive' in one && one.sensitive === true);
  }
}
