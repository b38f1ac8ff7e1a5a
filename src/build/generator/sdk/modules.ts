import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from '@babel/parser';
import type { ImportDeclaration, Node, Statement } from '@babel/types';

/** Something that a file names at its top level. For `import * as`, the node is the specifier and the module its target. */
export interface Declaration {
  readonly name: string;
  readonly node: Node;
  readonly module: Module;
  readonly comment?: string;
}

/** One `.js` or `.d.ts` file of a package, parsed and never run. */
export class Module {
  readonly file: string;
  readonly #siblings: Map<string, Module>;
  readonly #own = new Map<string, Declaration>();
  readonly #imported = new Map<string, () => Declaration | undefined>();
  readonly #reexported: string[] = [];

  /** `opened` holds the package's files that are parsed already. */
  static open(file: string, opened: Map<string, Module>): Module | undefined {
    return opened.get(file) ?? (existsSync(file) ? new Module(file, opened) : undefined);
  }

  private constructor(file: string, siblings: Map<string, Module>) {
    this.file = file;
    this.#siblings = siblings.set(file, this);
    for (const statement of parseFile(file)) this.#add(statement);
  }

  get declarations(): ReadonlyMap<string, Declaration> {
    return this.#own;
  }

  /** The `.d.ts` beside this `.js`. */
  get types(): Module | undefined {
    return Module.open(this.file.replace(/\.js$/, '.d.ts'), this.#siblings);
  }

  /** What a name means here, following imports within the package. */
  lookup(name: string): Declaration | undefined {
    const found = this.#own.get(name) ?? this.#imported.get(name)?.();
    return found ?? this.#reexported.map((source) => this.#neighbour(source)?.lookup(name)).find(Boolean);
  }

  #add(statement: Statement): void {
    if (statement.type === 'ImportDeclaration') return this.#addImports(statement);
    if (statement.type === 'ExportAllDeclaration') return void this.#reexported.push(statement.source.value);
    const isExport = statement.type === 'ExportNamedDeclaration';
    if (isExport && statement.source) {
      const source = statement.source.value;
      for (const specifier of statement.specifiers) {
        const original = specifier.type === 'ExportSpecifier' ? nameOf(specifier.local) : '';
        this.#imported.set(nameOf(specifier.exported), () => this.#neighbour(source)?.lookup(original));
      }
    }
    const declared = isExport ? statement.declaration : statement;
    for (const node of declared?.type === 'VariableDeclaration' ? declared.declarations : [declared]) {
      if (!node || !('id' in node)) continue;
      const name = nameOf(node.id);
      this.#own.set(name, { name, node, module: this, comment: commentOf(statement) });
    }
  }

  #addImports({ source, specifiers }: ImportDeclaration): void {
    for (const node of specifiers) {
      const { name } = node.local;
      this.#imported.set(name, () => {
        const module = this.#neighbour(source.value);
        if (node.type === 'ImportSpecifier') return module?.lookup(nameOf(node.imported));
        return module && { name, node, module };
      });
    }
  }

  #neighbour(source: string): Module | undefined {
    if (!source.startsWith('.')) return undefined;
    const stem = join(dirname(this.file), source.replace(/\.js$/, ''));
    const extension = this.file.endsWith('.d.ts') ? '.d.ts' : '.js';
    return (
      Module.open(stem + extension, this.#siblings) ?? Module.open(join(stem, `index${extension}`), this.#siblings)
    );
  }
}

function parseFile(file: string): Statement[] {
  const isTypes = file.endsWith('.d.ts');
  try {
    return parse(readFileSync(file, 'utf8'), {
      sourceType: 'module',
      attachComment: isTypes,
      errorRecovery: true,
      plugins: isTypes ? [['typescript', { dts: true }]] : [],
    }).program.body;
  } catch (cause) {
    throw new Error(`cannot parse ${file} (${String(cause)}): install the package again`, { cause });
  }
}

/** The name that an identifier, a key, `a.name` or `a['name']` spells, or else the empty string. */
export function nameOf(node: Node | null | undefined): string {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'StringLiteral' || node?.type === 'NumericLiteral') return String(node.value);
  return node?.type === 'MemberExpression' || node?.type === 'OptionalMemberExpression' ? nameOf(node.property) : '';
}

export function commentOf(node: Node): string | undefined {
  const comment = node.leadingComments?.at(-1);
  return comment?.type === 'CommentBlock' ? comment.value.replace(/^[ \t]*\*+/gm, '').trim() : undefined;
}

/** Every node of a type at or under `root`, outermost first. */
export function findAll<T extends Node['type']>(root: Node, type: T): Extract<Node, { type: T }>[] {
  const found: Node[] = [];
  const visit = (value: unknown): void => {
    if (Array.isArray(value)) return value.forEach(visit);
    if (typeof value !== 'object' || value === null || !('type' in value)) return;
    if (value.type === type) found.push(value as Node);
    Object.values(value).forEach(visit);
  };
  visit(root);
  return found as Extract<Node, { type: T }>[];
}
