/** Values that Azure changes by itself. A spec that held them in place would undo that, or be refused. */
import { expand } from '../../json/access.js';
import { EVERY, type Path } from '../../json/path.js';
import { entries, isList, isObject, type Json, type JsonObject } from '../../json/value.js';
import { selected } from '../catalog/conditions.js';
import { overridesFor } from '../catalog/overrides.js';

interface Movement {
  /** The name of the setting that turns it on. */
  readonly setting: RegExp;
  /** The ends of the paths that move, from the object that has the setting. */
  readonly moves: RegExp;
  /** The resource's `sku.capacity` moves too. */
  readonly capacity?: true;
}

const MOVEMENTS: readonly Movement[] = [
  {
    setting: /auto(scal(e|ing)|inflate)/i,
    moves: /^((sku\.)?capacity|throughput|count|(current|target)?(\w*node|instance|replica|worker)(s|Count))$/i,
    capacity: true,
  },
  { setting: /auto(grow|IoScaling)/i, moves: /^(\w*size[GM]B|storageMB|iops|throughput|tier)$/i },
  {
    setting: /auto(matic)?\w*(upgrade|update)|(upgrade|release)(Channel|Option)/i,
    moves: /^(model\.)?(?!min|api|auto|\w*tls)\w*version$/i,
  },
  { setting: /autoRotation|rotationToLatest/i, moves: /^(activeKey\.keyUrl|serverKeyName|keyVersion)$/ },
];
const OFF = /^(false|none|disabled|off|manual|NoAutoUpgrade|)$/i;

/**
 * The paths in `body` that its own settings let Azure move, and unless only the `certain` are asked for, those that
 * something else may. Where the overrides name no such setting, the names of the fields tell.
 */
export function movingPaths(type: string, body: JsonObject, which: 'certain' | 'possible' = 'possible'): Path[] {
  const { moving = [] } = overridesFor(type);
  const conditional = moving.filter((entry) => typeof entry !== 'string');
  if (which === 'possible') return [...selected(moving, body), ...movingWithin(body, [])];
  return conditional.length > 0 ? selected(conditional, body) : movingWithin(body, []);
}

function movingWithin(value: Json, path: Path): Path[] {
  if (isList(value))
    return expand(value, [EVERY]).flatMap((step, at) => movingWithin(value[at] ?? null, [...path, ...step]));
  if (!isObject(value) || path[0] === 'tags') return [];
  const members = entries(value);
  const nearby = members.flatMap(([key, item]) =>
    isObject(item) ? Object.keys(item).map((inner) => [key, inner]) : [[key]],
  );
  const moving = MOVEMENTS.filter(({ setting }) =>
    members.some(([key, item]) => setting.test(key) && isOn(item)),
  ).flatMap(({ moves, capacity }) => [
    ...nearby.filter((steps) => moves.test(steps.join('.'))).map((steps) => [...path, ...steps]),
    ...(capacity && path.length === 1 ? [['sku', 'capacity']] : []),
  ]);
  // Azure may hand out another address each time that the machine starts.
  const addresses = ['private', 'public'].filter((kind) =>
    /^dynamic$/i.test(asText(value[`${kind}IPAllocationMethod`])),
  );
  const assigned = addresses.map((kind) => [...path, kind === 'private' ? 'privateIPAddress' : 'ipAddress']);
  return [...moving, ...assigned, ...members.flatMap(([key, item]) => movingWithin(item, [...path, key]))];
}

/** A block of settings is on by being there, unless its own switch is off. */
function isOn(setting: Json): boolean {
  if (!isObject(setting)) return !OFF.test(asText(setting));
  const switches = entries(setting).filter(([key]) => /^((is)?enabled?|state|mode|upgradeChannel)$/i.test(key));
  return entries(setting).length > 0 && switches.every(([, value]) => isOn(value));
}

function asText(value: Json = null): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? false);
}
