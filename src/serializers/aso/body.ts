import type { Field } from '../../azure/catalog/descriptor.js';
import { setAt } from '../../json/access.js';
import type { Path } from '../../json/path.js';
import { entries, isList, isObject, mapMembers, member, merged, tryParseJson } from '../../json/value.js';
import type { Json, JsonObject } from '../../json/value.js';
import { AsoError } from './error.js';
import { isFromConfig, placeOf } from './fields.js';
import { asKeyName, asName, asReference, type Input, type Pointer, type Reference, type Source } from './inputs.js';

export interface Unflattened {
  /** Lacks what `inputs` will fill, except that an element of a list keeps its place with {@link HOLE}. */
  readonly body: JsonObject;
  readonly inputs: readonly Input[];
  /** The members that the schema lacks, and where each was put. */
  readonly guesses: readonly Position[];
}

/** One value, in ARM's body and in the ASO object. */
interface Position {
  readonly path: Path;
  readonly at: Path;
}

export const HOLE = '';

const ANY: Field = { type: 'any' };
const FORMS = 'give text, {armId}, {group, kind, name}, or {name, key} for a Secret';
const PROPERTY_BAG = '$propertyBag';

/** Rebuilds ARM's body from an ASO spec. `schema` may be that of another API version. */
export function unflatten(spec: JsonObject, schema: Field, pointerOf: (reference: Reference) => Pointer): Unflattened {
  const inputs: Input[] = [];
  const guesses: Position[] = [];
  const defer = (source: Source, position: Position): undefined => void inputs.push({ ...source, ...position });

  function visitObject(object: JsonObject, holder: Field | undefined, { path, at }: Position): JsonObject {
    const members = holder?.type === 'any' ? entries(object) : membersOf(object);
    return members.reduce<JsonObject>((built, [key, value]) => {
      const place = placeOf(holder, key, value);
      const position = { path: [...path, ...place.path], at: [...at, key] };
      const isFree = holder?.type === 'any' || holder?.open === true;
      if (place.isGuess && holder && !isFree) guesses.push(position);

      const selector = isFromConfig(key, value) ? asKeyName(value) : undefined;
      const field = place.field ?? (isFree ? ANY : undefined);
      const result = selector ? defer({ from: 'configMap', selector }, position) : visit(value, field, position);
      return result === undefined ? built : merged(built, setAt({}, place.path, result));
    }, {});
  }

  function visit(value: Json, field: Field | undefined, position: Position): Json | undefined {
    const below = (step: string | number): Position => ({
      path: [...position.path, step],
      at: [...position.at, step],
    });
    const items = field?.type === 'any' ? field : field?.items && { secret: field.secret, ...field.items };
    const isMapOfText = field?.type === 'map' && field.items?.type === 'string';
    if ((field?.type === 'object' || isMapOfText) && !isObject(value)) {
      throw new AsoError(position.at, 'this must be an object', 'check its indentation');
    }
    if (isList(value)) {
      if (field ? field.type === 'map' : position.path.at(-1) === 'userAssignedIdentities') {
        return defer({ from: 'keys', pointers: value.map((item, index) => keyIn(item, below(index))) }, position);
      }
      return value.map((item, index) => (item === null ? item : (visit(item, items, below(index)) ?? HOLE)));
    }
    if (!isObject(value)) return value;

    const isText = field === undefined || field.type === 'string';
    const isLink = isText || (field.type === 'any' && position.at.at(-1) !== position.path.at(-1));
    const [reference, selector, name] = [asReference(value), asKeyName(value), asName(value)];
    if (reference && isLink) {
      const target = pointerOf(reference);
      return typeof target === 'string' ? target : defer({ from: 'object', target }, position);
    }
    if (selector && (isText || field.secret)) return defer({ from: 'secret', selector }, position);
    if (name && field?.secret) return defer({ from: 'wholeSecret', name }, position);
    if (field?.type === 'string') throw new AsoError(position.at, 'this is no text, reference or secret', FORMS);
    if (field?.type === 'map') return mapMembers(value, (item, key) => visit(item, items, below(key)));

    const [choice, chosen] = variantIn(value, field) ?? [];
    if (choice === undefined || !chosen) return visitObject(value, field, position);
    return visitObject(chosen, field, { path: position.path, at: [...position.at, choice] });
  }

  function keyIn(item: Json, { at }: Position): Pointer {
    const reference = asReference(member(item, 'reference'));
    if (reference) return pointerOf(reference);
    throw new AsoError(at, 'this names no resource', 'give it a reference, with armId or with group, kind and name');
  }

  return { body: visitObject(spec, schema, { path: [], at: ['spec'] }), inputs, guesses };
}

/** A storage version keeps the members that it has no field for in a bag, as JSON. Null is unset, as for Kubernetes. */
function membersOf(object: JsonObject): [string, Json][] {
  const bag = member(object, PROPERTY_BAG);
  const bagged = entries(isObject(bag) ? bag : {}).map(([name, text]): [string, Json] => [
    name.replace(/^./, (initial) => initial.toLowerCase()),
    (typeof text === 'string' ? tryParseJson(text) : undefined) ?? text,
  ]);
  return [...bagged, ...entries(object)].filter(([key, value]) => key !== PROPERTY_BAG && value !== null);
}

/** ASO wraps an object that is one of several in a member named after the choice. */
function variantIn(value: JsonObject, field: Field | undefined): [string, JsonObject] | undefined {
  const [[choice, chosen] = [], another] = membersOf(value);
  const isWrapper = field?.variants && !another && isObject(chosen) && member(chosen, field.variants.by) !== undefined;
  return isWrapper && choice !== undefined ? [choice, chosen] : undefined;
}
