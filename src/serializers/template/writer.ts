import { formatPath, type Path } from '../../json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../json/value.js';
import { SUBSCRIPTION_ID, type Hole, type Holes, type Parameter } from './holes.js';
import { checkLimit } from './limits.js';

/** Writes values in ARM's template language, for one template. Only a hole ever becomes code. */
export class Writer {
  readonly #holes: Holes;
  readonly #scope: string;
  readonly #parameters = new Map<string, Parameter>();
  readonly #guids: string[] = [];
  readonly #named = new Set<string>();
  readonly #repeatedNames: string[] = [];

  /** `scope` is where the template is deployed. */
  constructor(holes: Holes, scope: string) {
    this.#holes = holes;
    this.#scope = scope;
  }

  /** Those that what was written so far needs. */
  get parameters(): Parameter[] {
    return [...this.#parameters.values()];
  }

  /** Likewise. Bicep names a resource after its name's expression, and a call of `guid` is too long for that. */
  get variables(): JsonObject | undefined {
    const lists = Object.entries({ guids: this.#guids.map((call) => `[${call}]`), names: this.#repeatedNames });
    const used = lists.filter(([, list]) => list.length > 0);
    return used.length > 0 ? Object.fromEntries(used) : undefined;
  }

  /** Extension resources may share a type and a name, but Bicep tells resources apart by how those two are written. */
  name(type: string, name: string): string {
    const [written, key] = [this.text(name), `${type}/${name}`.toLowerCase()];
    if (this.#named.has(key)) return `[variables('names')[${this.#repeatedNames.push(written) - 1}]]`;
    this.#named.add(key);
    return written;
  }

  readsResources(value: Json): boolean {
    return this.#holes.within(value).some(({ kind }) => kind === 'reference');
  }

  value(value: Json): Json {
    if (isList(value)) return value.map((element) => this.value(element));
    if (isObject(value)) return this.members(value);
    return typeof value === 'string' ? this.text(value) : value;
  }

  members(object: JsonObject): JsonObject {
    // ARM reads a member named copy as a loop, at any depth, unless its name is computed.
    const keyOf = (key: string): string => (/^copy$/i.test(key) ? `[string(${quote(key)})]` : this.text(key));
    return Object.fromEntries(entries(object).map(([key, value]) => [keyOf(key), this.value(value)]));
  }

  text(text: string): string {
    if (this.#holes.within(text).length === 0) return text.startsWith('[') && text.endsWith(']') ? `[${text}` : text;
    const written = `[${this.#expression(text)}]`;
    checkLimit('expression', written.length);
    return written;
  }

  /** What to give a nested template for one of its parameters. */
  argument(parameter: Parameter): string {
    return `[${this.#code(parameter === SUBSCRIPTION_ID ? { kind: 'subscription' } : { ...parameter, member: undefined })}]`;
  }

  #expression(text: string): string {
    const pieces = this.#holes.split(text);
    const [first = ''] = pieces;
    if (pieces.length > 1) return `concat(${pieces.map((piece) => this.#asString(piece)).join(', ')})`;
    return this.#code(first);
  }

  #asString(piece: string | Hole): string {
    return typeof piece !== 'string' && piece.kind === 'reference' ? `string(${this.#code(piece)})` : this.#code(piece);
  }

  #code(piece: string | Hole): string {
    if (typeof piece === 'string') return quote(piece);
    switch (piece.kind) {
      case 'parameter':
        this.#parameters.set(piece.name, piece);
        return `parameters(${quote(piece.name)})${piece.member ? `.${piece.member}` : ''}`;
      case 'subscription':
        return this.#holes.within(this.#scope).length > 0
          ? 'subscription().subscriptionId'
          : this.#code(SUBSCRIPTION_ID);
      case 'tenant':
        return 'tenant().tenantId';
      case 'reference': {
        const { id, apiVersion } = piece.target;
        return `reference(${this.#expression(id)}, ${quote(apiVersion)}, 'Full')${accessors(piece.path)}`;
      }
      case 'call': {
        const texts = piece.texts.map((text) => {
          const [only, another] = this.#holes.split(text);
          return only && !another ? this.#asString(only) : this.#expression(text);
        });
        const call = `${piece.name}(${texts.join(', ')})`;
        if (piece.name !== 'guid') return call;
        if (!this.#guids.includes(call)) this.#guids.push(call);
        return `variables('guids')[${this.#guids.indexOf(call)}]`;
      }
    }
  }
}

function quote(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

function accessors(path: Path): string {
  const steps = path.map((step) => {
    if (typeof step === 'number') return `[${step}]`;
    if (typeof step === 'string') return /^[a-z]\w*$/i.test(step) ? `.${step}` : `[${quote(step)}]`;
    throw new Error(`a template cannot search a list, as ${formatPath(path)} does: give the element's position`);
  });
  return steps.join('');
}
