import type { Catalog } from '../../azure/catalog/catalog.js';
import type { Descriptor } from '../../azure/catalog/descriptor.js';
import { builtInRoleId } from '../../azure/catalog/roles.js';
import { quoted } from '../../identifiers/names.js';
import { getAt, removeAll, setAt } from '../../json/access.js';
import type { Path } from '../../json/path.js';
import { isObject, mapMembers, type JsonObject } from '../../json/value.js';
import { unflatten, type Unflattened } from './body.js';
import { AsoError } from './error.js';
import { identityOf, textAt, type Identity, type ReadData } from './identity.js';
import type { Pointer, Reference } from './inputs.js';
import { armVersionOf, kindOfAso } from './kinds.js';

/** An ASO object in ARM's terms, with nothing looked up but its name. */
export interface AsoResource extends Identity, Unflattened {
  /** Of the catalogue's version of the type, which need not be `apiVersion`. */
  readonly descriptor: Descriptor;
  readonly apiVersion: string;
  readonly softDeleted: 'Recover' | 'Purge' | undefined;
}

/** The members of a spec that are ASO's own and not ARM's. */
const OPERATOR_FIELDS = ['owner', 'azureName', 'azureNameFromConfig', 'operatorSpec', 'originalVersion'];
const CREATE_MODE: Path = ['properties', 'createMode'];
/** Key Vault's create modes that ASO adds, and that ARM would refuse. */
const SOFT_DELETED = new Map<unknown, 'Recover' | 'Purge'>([
  ['createOrRecover', 'Recover'],
  ['purgeThenCreate', 'Purge'],
]);
const ROLE_NAME: Path = ['spec', 'roleDefinitionReference', 'wellKnownName'];
const ROLE_ID: Path = ['properties', 'roleDefinitionId'];

export function readAso(object: JsonObject, catalog: Catalog, configMap: ReadData): AsoResource {
  const [group = '', version = ''] = textAt(object, ['apiVersion'])?.split('/') ?? [];
  // A storage version holds objects of every version, and ASO calls ARM with the one that was applied.
  const apiVersion = armVersionOf(textAt(object, ['spec', 'originalVersion']) ?? version);
  if (apiVersion === undefined) {
    throw new AsoError(['apiVersion'], 'this is no version of an ARM resource', 'leave the object with ASO');
  }
  const kind = textAt(object, ['kind']) ?? '';
  const summary = kindOfAso(catalog, group, kind);
  if (!summary) {
    throw new AsoError(
      ['kind'],
      `the catalogue has no type for ${quoted(kind)} of ${quoted(group)}, so what ASO flattened cannot be put back`,
      'write it as an ArmResource, or leave it with ASO',
    );
  }
  if (!textAt(object, ['metadata', 'name'])) throw new AsoError(['metadata', 'name'], 'there is none', 'add it');
  if (!isObject(object.spec)) throw new AsoError(['spec'], 'this must be an object', 'check its indentation');

  const descriptor = catalog.descriptor(summary);
  const pointerOf = ({ armId, wellKnownName, group = '', kind = '', name = '' }: Reference): Pointer =>
    armId || wellKnownName || { group, kind, name, type: kindOfAso(catalog, group, kind)?.type };
  const spec = mapMembers(object.spec, (value, key) => (OPERATOR_FIELDS.includes(key) ? undefined : value));
  const { body, ...pending } = unflatten(spec, { type: 'object', fields: descriptor.fields }, pointerOf);
  const softDeleted = SOFT_DELETED.get(getAt(body, CREATE_MODE));
  return {
    descriptor,
    apiVersion,
    ...identityOf(object, descriptor, pointerOf, configMap),
    body: withNamedRole(object, softDeleted ? removeAll(body, [CREATE_MODE]) : body),
    ...pending,
    softDeleted,
  };
}

/** ASO asks Azure for a role's ID. For a role that is not in our table, only its status has the answer. */
function withNamedRole(object: JsonObject, body: JsonObject): JsonObject {
  const name = textAt(object, ROLE_NAME);
  if (name === undefined) return body;
  if (builtInRoleId(name)) return setAt(removeAll(body, [ROLE_ID]), ['properties', 'roleDefinitionName'], name);
  const id = textAt(object, ['status', 'roleDefinitionId']);
  if (id) return setAt(body, ROLE_ID, id);
  throw new AsoError(
    ROLE_NAME,
    `${quoted(name)} is not among the built-in roles that are known by name`,
    'give its armId, which az role definition list shows',
  );
}
