import type { Descriptor, KindSummary } from '../../../azure/catalog/descriptor.js';
import { schemaOf } from '../../../azure/catalog/facts.js';
import { builtInRoleId, ROLE_NAMES } from '../../../azure/catalog/roles.js';
import { fitsFields } from '../../convert/fit.js';
import { listKey } from '../../../azure/drift/lists.js';
import { parseArmId } from '../../../identifiers/parse.js';
import { lastSegment, ROLE_ASSIGNMENT, sameType } from '../../../identifiers/types.js';
import { expand, getAt, keyOf, removeAll, setAt } from '../../../json/access.js';
import { formatPath, type Path } from '../../../json/path.js';
import { isList, type JsonObject } from '../../../json/value.js';
import { ARM_RESOURCE, typeOf } from '../../../provider/api.js';
import { inlineChildren } from './inline.js';
import { movingPaths } from '../../../azure/drift/moving.js';
import { withoutAnySecret } from './secrets.js';
import { leaveOut, settingsOf, toDrop } from '../settings.js';
import type { Found } from '../read/resource.js';

/** All that one resource settles about its object, whatever else is imported with it. */
export interface Draft {
  readonly id: string;
  readonly apiVersion: string;
  readonly kind: string;
  /** `{ARM type}@{API version}` */
  readonly type: string;
  /** An `ArmResource` has one too, if the catalogue has its type. */
  readonly descriptor: Descriptor | undefined;
  readonly isTyped: boolean;
  readonly live: JsonObject;
  readonly body: JsonObject;
  /** What only a create is to send, since Azure moves it afterwards. */
  readonly initial: JsonObject;
  /** Paths that `body` leaves out as secret, and as unknown to the kind. */
  readonly secrets: readonly string[];
  readonly undeclared: readonly string[];
}

export interface Choices {
  readonly hasKind: (kind: KindSummary) => boolean;
  readonly isImported: (id: string) => boolean;
}

const ROLE_ID = ['properties', 'roleDefinitionId'];
const ROLES_BY_GUID = new Map(ROLE_NAMES.map((name) => [lastSegment(builtInRoleId(name) ?? ''), name]));

export function toDraft({ id, apiVersion, descriptor, body: live }: Found, { hasKind, isImported }: Choices): Draft {
  const { type, name } = parseArmId(id);
  const subject = { type, name, descriptor };
  const own = removeAll(live, inlineChildren(id, subject, live, isImported));
  const settings = settingsOf(id, own, schemaOf(subject));
  const common = { id, type: `${descriptor?.type ?? type}@${apiVersion}`, descriptor, live };

  if (descriptor?.apiVersion === apiVersion && hasKind(descriptor)) {
    const unknown = settings.undeclared.map((path) => toDrop(settings.body, path));
    const { body, secrets } = withoutAnySecret(subject, unknown.reduce(leaveOut, settings.body), live);
    if (fitsFields(descriptor.fields, body)) {
      const undeclared = [...new Set(unknown.map(formatPath))];
      return { ...common, ...typeOf(descriptor), isTyped: true, ...split(type, body), secrets, undeclared };
    }
  }
  const { body, secrets } = withoutAnySecret(subject, settings.body, live);
  return { ...common, ...ARM_RESOURCE, isTyped: false, ...split(type, body), secrets, undeclared: [] };
}

function split(type: string, whole: JsonObject): Pick<Draft, 'body' | 'initial'> {
  const paths = movingPaths(type, whole).flatMap((path) => expand(whole, toDrop(whole, path)));
  const initial = paths.reduce((part, path) => setAt(part, byKeys(whole, path), getAt(whole, path) ?? null), {});
  return { body: withRoleName(type, paths.reduce(leaveOut, whole)), initial };
}

/** `path` with each element under its key, by which a create pairs the two bodies. */
function byKeys(body: JsonObject, path: Path): Path {
  return path.map((step, depth) => {
    const list = getAt(body, path.slice(0, depth));
    const key = isList(list) ? listKey(list) : undefined;
    return key === undefined ? step : { key, value: keyOf(getAt(list, [step]) ?? null, key) ?? '' };
  });
}

function withRoleName(type: string, body: JsonObject): JsonObject {
  const role = sameType(type, ROLE_ASSIGNMENT) ? getAt(body, ROLE_ID) : undefined;
  const name = typeof role === 'string' ? ROLES_BY_GUID.get(lastSegment(role).toLowerCase()) : undefined;
  return name === undefined ? body : setAt(removeAll(body, [ROLE_ID]), ['properties', 'roleDefinitionName'], name);
}
