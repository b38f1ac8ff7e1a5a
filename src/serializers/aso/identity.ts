/** Which Azure resource an ASO object means. */
import { v5 as uuidV5 } from 'uuid';
import type { Descriptor } from '../../azure/catalog/descriptor.js';
import { NAME_FORM, nameProblem, quoted } from '../../identifiers/names.js';
import { parseArmId } from '../../identifiers/parse.js';
import { resolveArmId } from '../../identifiers/resolve.js';
import { parentType, RESOURCE_GROUP } from '../../identifiers/types.js';
import { getAt } from '../../json/access.js';
import type { Path } from '../../json/path.js';
import type { JsonObject } from '../../json/value.js';
import { AsoError } from './error.js';
import { asKeyName, asName, asReference, type Pointer, type Reference } from './inputs.js';

export const ASO_PREFIX = 'serviceoperator.azure.com/';
export const OWNER: Path = ['spec', 'owner'];

export type ReadData = (name: string) => Readonly<Record<string, string>> | undefined;

export interface Identity {
  /** The full ID where ASO has recorded one, and else the Azure name. */
  readonly externalName: string;
  /** Nothing for a resource group, which sits in the subscription of its credential. */
  readonly owner: Pointer | undefined;
  /** The name is a GUID that was worked out here, as ASO's webhook would. */
  readonly isDerived: boolean;
}

const AZURE_NAME: Path = ['spec', 'azureName'];
const NAME_FROM_CONFIG: Path = ['spec', 'azureNameFromConfig'];
const CONVENTION: Path = ['spec', 'operatorSpec', 'namingConvention'];
/** What ASO asked for comes first, since Azure answers for some types with another ID. */
const RECORDED_IDS: readonly Path[] = [
  ['metadata', 'annotations', `${ASO_PREFIX}resource-id`],
  ['status', 'id'],
];
const EXPORT = 'convert the live object, from kubectl get -o yaml, or set spec.azureName';

const NAMED_BY_GUID = /^(Sql)?RoleAssignment$|^RoleDefinition$|^Role\w+ScheduleRequest$/;
const GUID = /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i;
const GUID_NAMESPACE = '9a329043-7ad7-4b1c-812f-9c7a93d6392a';

export function textAt(object: JsonObject, path: Path): string | undefined {
  const value = getAt(object, path) ?? '';
  if (typeof value !== 'string') throw new AsoError(path, 'this must be text', 'put it in quotes');
  return value || undefined;
}

/** The ID that an object exported from a cluster carries, and where. */
export function recordedId(object: JsonObject): { id: string; at: Path } | undefined {
  return RECORDED_IDS.flatMap((at) => {
    const id = getAt(object, at);
    return typeof id === 'string' && id.startsWith('/') ? { id, at } : [];
  })[0];
}

export function identityOf(
  object: JsonObject,
  descriptor: Descriptor,
  pointerOf: (reference: Reference) => Pointer,
  configMap: ReadData,
): Identity {
  const { type, fixedName } = descriptor;
  const owner = ownerOf(object, type, pointerOf);
  const azureName = textAt(object, AZURE_NAME);
  const recorded = recordedId(object);
  if (recorded) {
    const externalName = checked(recorded.at, () => resolveArmId({ type, externalName: recorded.id }));
    if (azureName === undefined || azureName.toLowerCase() === parseArmId(externalName).name.toLowerCase()) {
      return { externalName, owner, isDerived: false };
    }
    throw new AsoError(recorded.at, `this is not the ID of ${quoted(azureName)}`, 'if the object is a copy, remove it');
  }
  if (owner === undefined && type !== RESOURCE_GROUP) {
    throw new AsoError(OWNER, 'nothing says where the resource is', 'add the name or the armId of its owner');
  }

  const given = azureName ?? nameFromConfig(object, configMap) ?? fixedName;
  const derived = given === undefined ? guidOf(object, owner) : undefined;
  const externalName = given ?? derived ?? textAt(object, ['metadata', 'name']) ?? '';
  const problem = nameProblem(externalName);
  if (problem) throw new AsoError(AZURE_NAME, `the name ${quoted(externalName)} ${problem}`, `give ${NAME_FORM}`);
  if (typeof owner === 'string') checked(OWNER, () => resolveArmId({ type, parentId: owner, externalName }));
  return { externalName, owner, isDerived: derived !== undefined };
}

function ownerOf(object: JsonObject, type: string, pointerOf: (reference: Reference) => Pointer): Pointer | undefined {
  const owner = getAt(object, OWNER) ?? undefined;
  if (owner === undefined) return undefined;
  const [reference, name] = [asReference(owner), asName(owner)];
  if (reference) return pointerOf(reference);
  if (name) return { name, type: parentType(type) ?? RESOURCE_GROUP };
  throw new AsoError(OWNER, 'this names no owner', 'give {name}, {armId}, or {group, kind, name} for an extension');
}

function nameFromConfig(object: JsonObject, configMap: ReadData): string | undefined {
  const value = getAt(object, NAME_FROM_CONFIG) ?? undefined;
  if (value === undefined) return undefined;
  const selector = asKeyName(value);
  const name = selector && getAt(configMap(selector.name), [selector.key]);
  if (typeof name === 'string') return name;
  throw new AsoError(NAME_FROM_CONFIG, 'the ConfigMap that holds the name was not given', EXPORT);
}

/** The seed is ASO's, in every quirk: the owner has its group before its kind, and the object after. */
function guidOf(object: JsonObject, owner: Pointer | undefined): string | undefined {
  const [apiVersion = '', kind = '', name = '', namespace = 'default'] = [
    ['apiVersion'],
    ['kind'],
    ['metadata', 'name'],
    ['metadata', 'namespace'],
  ].map((path) => textAt(object, path));
  if (!NAMED_BY_GUID.test(kind) || owner === undefined) return undefined;
  if (textAt(object, CONVENTION)?.toLowerCase() === 'random') {
    throw new AsoError(CONVENTION, 'ASO chose the name at random, and the manifest does not have it', EXPORT);
  }
  if (GUID.test(name)) return undefined;

  const [group] = apiVersion.split('/');
  return uuidV5(`${ownerInSeed(owner, kind, namespace)}:${kind}/${group}:${namespace}/${name}`, GUID_NAMESPACE);
}

/** Cosmos DB's grants differ twice: the kind of their owner is implied, and an owner by ID leaves its parts empty. */
function ownerInSeed(owner: Pointer, kind: string, namespace: string): string {
  if (typeof owner === 'string') return kind === 'SqlRoleAssignment' ? `/:${namespace}/` : owner;
  return `${owner.group ?? 'documentdb.azure.com'}/${owner.kind ?? 'DatabaseAccount'}:${namespace}/${owner.name}`;
}

/** The messages of the identifiers give the cause, and then the form that was expected. */
function checked(at: Path, resolve: () => string): string {
  try {
    return resolve();
  } catch (error) {
    throw new AsoError(at, (error as Error).message, 'correct it');
  }
}
