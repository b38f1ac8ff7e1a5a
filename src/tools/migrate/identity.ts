/** What one of upjet's objects stands for in ARM. `upjet/live/kinds.yaml` has the exceptions to the rule. */
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { catalogInUse } from '../../azure/catalog/catalog.js';
import { parseArmId, TENANT } from '../../identifiers/parse.js';
import { getAt, textIn } from '../../json/access.js';
import { globPattern } from '../../json/text.js';
import { isList, type JsonObject } from '../../json/value.js';
import { upjetKindOf } from '../../manifests/upjet.js';

export type Identity =
  | { readonly is: 'resource'; readonly id: string }
  /** A field of the resource `id`. */
  | { readonly is: 'part'; readonly id: string; readonly isSeparable: boolean }
  | { readonly is: 'staying'; readonly cause: string }
  | { readonly is: 'unknown'; readonly cause: string; readonly next: string };

interface Rewrite {
  readonly kinds: readonly string[];
  readonly match: string;
  readonly becomes: string;
}

interface Exceptions {
  readonly stay: Readonly<Record<string, readonly string[]>>;
  readonly parts: readonly string[];
  readonly separableParts: readonly string[];
  readonly ids: readonly Rewrite[];
  readonly children: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly namedById: readonly Rewrite[];
}

let loaded: Exceptions | undefined;

function exceptions(): Exceptions {
  const file = new URL('../../../upjet/live/kinds.yaml', import.meta.url);
  return (loaded ??= parse(readFileSync(file, 'utf8')) as Exceptions);
}

/** `group/Kind` */
export function kindNameOf(object: JsonObject): string {
  return `${upjetKindOf(object)?.group}/${textIn(object, 'kind')}`;
}

function isOneOf(object: JsonObject, kinds: readonly string[]): boolean {
  const name = kindNameOf(object);
  return kinds.some((glob) => (glob.includes('*') ? globPattern(glob).test(name) : glob === name));
}

/** Why no object of its kind can move, if none can. */
export function reasonToStay(object: JsonObject): string | undefined {
  return Object.entries(exceptions().stay).find(([, kinds]) => isOneOf(object, kinds))?.[0];
}

export function identify(object: JsonObject): Identity {
  const cause = reasonToStay(object);
  if (cause !== undefined) return { is: 'staying', cause };
  const [own, ofArm] = ['id', 'resourceManagerId'].map((field) => textIn(object, 'status', 'atProvider', field));
  if (!own) return { is: 'unknown', cause: 'upjet shows no ID for it', next: 'wait until it is Ready' };

  const isPart = isOneOf(object, exceptions().parts);
  // What is stored in an account may go by its URL.
  const given = own.startsWith('/') ? own : ofArm || own;
  const id = isPart ? given.replace(/\|.*/, '') : (rewritten(object, given, exceptions().ids) ?? given);
  if (!isArmId(id)) return { is: 'unknown', cause: `${own} is no ARM ID`, next: 'import the resource by its ARM ID' };
  if (!isPart) return { is: 'resource', id };
  return { is: 'part', id: holderOf(id), isSeparable: isOneOf(object, exceptions().separableParts) };
}

function rewritten(object: JsonObject, id: string, rewrites: readonly Rewrite[]): string | undefined {
  const rewrite = rewrites.find(({ kinds }) => isOneOf(object, kinds));
  return rewrite && id.replace(new RegExp(rewrite.match, 'i'), rewrite.becomes);
}

function isArmId(id: string): boolean {
  try {
    parseArmId(id);
    return !id.includes('|');
  } catch {
    return false;
  }
}

/** Terraform makes up the end of a part's ID, so its holder is the nearest thing in it that can be written. */
function holderOf(id: string): string {
  const { type, parentId } = parseArmId(id);
  const isHolder = catalogInUse().ofType(type).length > 0 || type.split('/').length === 2 || parentId === TENANT;
  return isHolder ? id : holderOf(parentId);
}

/** The other resources that it writes, below its ID. A single word stands for all of that list. */
export function childrenOf(object: JsonObject): string[] {
  const isSet = (field: string): boolean =>
    ['forProvider', 'initProvider'].some((section) => {
      const value = getAt(object, ['spec', section, field]) ?? [];
      return !isList(value) || value.length > 0;
    });
  const all = Object.entries(exceptions().children).filter(([kinds]) => isOneOf(object, [kinds]));
  return [
    ...new Set(all.flatMap(([, by]) => Object.entries(by).flatMap(([field, child]) => (isSet(field) ? child : [])))),
  ];
}

/** The external name by which an object of this kind finds the resource `id`, unless that is the resource's name. */
export function terraformIdOf(object: JsonObject, id: string): string | undefined {
  return rewritten(object, id, exceptions().namedById);
}
