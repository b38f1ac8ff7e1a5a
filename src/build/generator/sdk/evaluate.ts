import type { Node, ObjectExpression } from '@babel/types';
import { nameOf, type Declaration, type Module } from './modules.js';

const VALUES = new WeakMap<Node, unknown>();

/** The value of a top-level constant that is plain data. Whatever part of it would take running code is `undefined`. */
export function valueOf(declaration: Declaration | undefined): unknown {
  if (declaration?.node.type !== 'VariableDeclarator') return undefined;
  const { node, module } = declaration;
  if (!VALUES.has(node)) {
    // Set first, so that a constant that refers to itself ends.
    VALUES.set(node, undefined);
    VALUES.set(node, evaluate(node.init, module));
  }
  return VALUES.get(node);
}

function evaluate(node: Node | null | undefined, module: Module): unknown {
  if (!node) return undefined;
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral' || node.type === 'BooleanLiteral') {
    return node.value;
  }
  if (node.type === 'Identifier') return valueOf(module.lookup(node.name));
  if (node.type === 'ArrayExpression') return node.elements.map((element) => evaluate(element, module));
  if (node.type === 'ObjectExpression') return evaluateObject(node, module);
  if (node.type === 'MemberExpression') {
    const owner = node.object.type === 'Identifier' ? module.lookup(node.object.name) : undefined;
    if (owner?.node.type === 'ImportNamespaceSpecifier') return valueOf(owner.module.lookup(nameOf(node)));
    return new Map(entriesOf(evaluate(node.object, module))).get(nameOf(node));
  }
  // A spread, compiled for an older JavaScript.
  if (node.type === 'CallExpression' && /^(__)?assign$/.test(nameOf(node.callee))) {
    return Object.fromEntries(node.arguments.flatMap((argument) => entriesOf(evaluate(argument, module))));
  }
  return undefined;
}

function evaluateObject({ properties }: ObjectExpression, module: Module): unknown {
  return Object.fromEntries(
    properties.flatMap((property): [string, unknown][] => {
      if (property.type === 'SpreadElement') return entriesOf(evaluate(property.argument, module));
      return property.type === 'ObjectProperty' ? [[nameOf(property.key), evaluate(property.value, module)]] : [];
    }),
  );
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}
