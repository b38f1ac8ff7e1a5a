import type { Node, ObjectExpression, SwitchStatement } from '@babel/types';
import { emptyModel, type Model, type Property, type Schema } from '../model.js';
import { membersOf, referenceName, schemaOf, signatureOf, type Member } from './declared-types.js';
import { findAll, nameOf, type Declaration, type Module } from './modules.js';

/**
 * The models of a modular package, read from its converters. A serializer returns a literal keyed by wire names that
 * reads the client's names, and a deserializer the reverse; the interface in its signature says all the rest.
 */
export class Converters {
  readonly #models = new Map<Node, Model>();

  /** The model that an expression converts, through whatever lists and maps. Those are plain from the declared type. */
  modelIn(expression: Node, module: Module): Model | undefined {
    const converter = converterIn(expression, module);
    if (!converter) return undefined;
    const known = this.#models.get(converter.node);
    if (known) return known;
    const statements = statementsOf(converter);
    const [first] = statements;
    if (first?.type === 'SwitchStatement') return this.#union(converter, first);
    const result = first?.type === 'ReturnStatement' ? first.argument : undefined;
    // A model with nothing to write has a serializer that returns its input. That does not make it open.
    if (result?.type === 'ObjectExpression' || result?.type === 'Identifier') return this.#model(converter);
    return statements.map((statement) => this.modelIn(statement, converter.module)).find(Boolean);
  }

  #model(converter: Declaration): Model {
    const declared = interfaceOf(converter);
    const model = emptyModel(declared?.name ?? '', declared?.comment);
    this.#models.set(converter.node, model);
    return this.#fill(model, converter, membersOf(declared));
  }

  #union(converter: Declaration, { discriminant, cases }: SwitchStatement): Model | undefined {
    const fallback = cases.find(({ test }) => !test);
    const base = fallback && converterIn(fallback, converter.module);
    if (!base) return undefined;
    const declared = interfaceOf(base);
    const model = emptyModel(declared?.name ?? '', declared?.comment);
    this.#models.set(converter.node, model);

    const variants = cases.flatMap((branch): [string, Model][] => {
      const variant = branch.test && this.modelIn(branch, converter.module);
      return variant ? [[nameOf(branch.test), variant]] : [];
    });
    const tag = nameOf(discriminant);
    const renamed = propertiesOf(base).find(({ client }) => client === tag);
    model.variants = { by: renamed?.wire ?? tag, models: new Map(variants) };
    return this.#fill(model, base, membersOf(declared));
  }

  #fill(model: Model, converter: Declaration, members: ReadonlyMap<string, Member>): Model {
    for (const { wire, client, value } of propertiesOf(converter)) {
      const flattened = client === '' ? converterIn(value, converter.module) : undefined;
      const member = members.get(client);
      if (calls(value, 'serializeRecord')) {
        model.open = true;
      } else if (flattened) {
        // The client has the wrapper's properties among its own.
        const schema = this.#fill(emptyModel(model.name), flattened, members);
        model.properties.set(wire, { schema, required: value.type === 'CallExpression' });
      } else if (member) {
        model.properties.set(wire, this.#property(member, value, converter.module));
      }
    }
    return model;
  }

  #property(member: Member, value: Node, module: Module): Property {
    // A date goes as text, unless the converter scales it to or from seconds.
    const isSeconds = findAll(value, 'BinaryExpression').some(({ right }) => nameOf(right) === '1000');
    const named = this.modelIn(value, module) ?? unconverted(member);
    return propertyOf(member, isSeconds ? { type: 'number' } : schemaOf(member, named));
  }
}

/** An interface that goes to the wire as it is, so that its names are the wire's. */
function unconverted({ type, module }: Member): Model | undefined {
  const references = type ? findAll(type, 'TSTypeReference') : [];
  const declared = module.lookup(referenceName(references.at(-1)));
  if (declared?.node.type !== 'TSInterfaceDeclaration') return undefined;
  const model = emptyModel(declared.name, declared.comment);
  for (const [name, member] of membersOf(declared)) model.properties.set(name, propertyOf(member, schemaOf(member)));
  return model;
}

function propertyOf({ optional, readonly, description }: Member, schema: Schema): Property {
  return { schema, required: !optional, readOnly: readonly, description };
}

/** One entry of a converter's literal. `client` is empty for a wrapper that the client flattens. */
interface Conversion {
  readonly wire: string;
  readonly client: string;
  readonly value: Node;
}

function propertiesOf(converter: Declaration): Conversion[] {
  const [first] = statementsOf(converter);
  const result = first?.type === 'ReturnStatement' ? first.argument : undefined;
  const properties: ObjectExpression['properties'] = result?.type === 'ObjectExpression' ? result.properties : [];
  return properties.map((property) => {
    const value = property.type === 'ObjectProperty' ? property.value : property;
    const key = property.type === 'ObjectProperty' ? nameOf(property.key) : '';
    const read = nameOf(findAll(value, 'MemberExpression').find(({ object }) => isItem(object)));
    return isSerializer(converter) ? { wire: key, client: read, value } : { wire: read, client: key, value };
  });
}

function isItem(node: Node): boolean {
  return node.type === 'Identifier' && node.name === 'item';
}

function converterIn(node: Node, module: Module): Declaration | undefined {
  const names = findAll(node, 'CallExpression').map(({ callee }) => nameOf(callee));
  const name = names.find((callee) => /(Serializer|Deserializer)(_\d+)?$/.test(callee));
  return name === undefined ? undefined : module.lookup(name);
}

function calls(node: Node, name: string): boolean {
  return findAll(node, 'CallExpression').some(({ callee }) => nameOf(callee) === name);
}

function statementsOf({ node }: Declaration): Node[] {
  return node.type === 'FunctionDeclaration' ? node.body.body : [];
}

function isSerializer(converter: Declaration): boolean {
  return /Serializer(_\d+)?$/.test(converter.name);
}

function interfaceOf(converter: Declaration): Declaration | undefined {
  const signature = signatureOf(converter.module.types?.lookup(converter.name));
  const typed = isSerializer(converter) ? [...signature.values()][0] : signature.get('return');
  return typed?.module.lookup(referenceName(typed.type));
}
