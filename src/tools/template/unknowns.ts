import { overridesFor } from '../../azure/catalog/overrides.js';
import { parseArmId } from '../../identifiers/parse.js';
import { getAt } from '../../json/access.js';
import { formatPath, parsePath, type Path } from '../../json/path.js';
import type { ArmRequest, ArmTarget } from '../../serializers/request.js';
import type { Hole, Holes } from '../../serializers/template/holes.js';
import type { Member } from '../stack/member.js';
import type { Outside, SecretKey } from '../stack/resolve.js';

/** Answers what files cannot tell with holes, for ARM to fill in. No secret's value ever passes through here. */
export class Unknowns implements Outside {
  readonly #holes: Holes;
  readonly #targets = new Map<Member, ArmTarget>();
  /** By description. */
  readonly #parameterNames = new Map<string, string>();

  constructor(holes: Holes) {
    this.#holes = holes;
  }

  learn(member: Member, { id, type, apiVersion }: ArmTarget): void {
    this.#targets.set(member, { id, type, apiVersion });
  }

  targetOf(member: Member): ArmTarget {
    return this.#targets.get(member) as ArmTarget;
  }

  observed(member: Member, path: Path): string {
    const target = this.#targets.get(member);
    // An action has no resource, and may yet be waited for.
    if (!target) return '';
    // These are known already, and `reference` does not give them.
    const known = { id: target.id, type: target.type, name: parseArmId(target.id).name };
    const value = getAt(known, path);
    return typeof value === 'string' ? value : this.#holes.token({ kind: 'reference', target, path });
  }

  secret({ namespace, name, key, json }: SecretKey): string {
    const description = `The key ${key} of the Secret ${namespace}/${name}.`;
    const parameter = this.#parameterNames.get(description) ?? this.#holes.claimName(name, key);
    this.#parameterNames.set(description, parameter);
    const token = this.#holes.token({ kind: 'parameter', name: parameter, type: 'secureString', description });
    return json ? JSON.stringify(this.#holes.token({ kind: 'call', name: 'json', texts: [token] })) : token;
  }

  /**
   * The ID of a resource whose GUID is derived from what is not known yet, or nothing for any other. A name may not
   * wait for a value, so ARM derives it from where the value comes from.
   */
  deferredId({ id, type, body }: ArmRequest): string | undefined {
    const { parentId, name } = parseArmId(id);
    const values = overridesFor(type).namedAfter?.map((path) => getAt(body, parsePath(path)) as string);
    if (!values || this.#holes.within([parentId, ...values]).length === 0) return undefined;
    const texts = [parentId, ...values].map((text) => this.#sourceOf(text));
    return id.slice(0, -name.length) + this.#holes.token({ kind: 'call', name: 'guid', texts });
  }

  #sourceOf(text: string): string {
    const source = (hole: Hole): string => {
      if (hole.kind === 'reference') return `${hole.target.id} ${formatPath(hole.path)}`;
      if (hole.kind === 'call') return hole.texts.map((each) => this.#sourceOf(each)).join(' ');
      return hole.kind === 'parameter' ? hole.description : this.#holes.token(hole);
    };
    const pieces = this.#holes.split(text);
    return pieces.map((piece) => (typeof piece === 'string' ? piece : source(piece))).join('');
  }
}
