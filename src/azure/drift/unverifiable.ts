/** Where a read need not show what was sent. */
import { describesVersion, fieldAt, isMarked, schemaOf, type Subject } from '../catalog/facts.js';
import { overridesFor } from '../catalog/overrides.js';
import { isAmong, isWithin } from '../catalog/conditions.js';
import { partAt, partsOf } from '../catalog/parts.js';
import { getAt } from '../../json/access.js';
import { formatPath, type Path } from '../../json/path.js';
import { member, type JsonObject } from '../../json/value.js';
import type { Change } from './compare.js';
import { isReported } from './reported.js';
import { isSecretAt } from './secrecy.js';
import { isTag } from './spelling.js';
import { isMask } from './writable.js';

interface Bodies extends Subject {
  readonly apiVersion?: string;
  readonly desired: JsonObject;
  readonly observed: JsonObject;
  readonly partsRead?: readonly string[];
}

/** Beside a `createMode`, these say what the resource was made from. */
const ORIGIN = /^(createMode$|source\w*Id$|restore|pointInTime)/i;

/** Whether no write could bring Azure any closer to the spec here. */
export function isImmaterial(bodies: Bodies, { path, desired, observed }: Change): boolean {
  if (isTag(path)) return false;
  // Each element of a list of children has an ETag of its own, which moves with every write.
  if (path.at(-1) === 'etag' && typeof path.at(-2) === 'object') return true;
  const { chosenByAzure, falseByDefault, unshownDefaults } = overridesFor(bodies.type);
  const isListed = (values: JsonObject = {}): boolean =>
    Object.entries(values).some(([at, value]) => isWithin([at], path) && isAmong(desired, [value ?? null]));
  if (isListed(chosenByAzure) || isPatchOf({ path, desired, observed })) return true;
  if ((observed ?? null) !== null) return false;
  if (isListed(unshownDefaults) || (desired === false && isWithin(falseByDefault, path))) return true;
  // A child resource often takes a location, and has none of its own.
  return formatPath(path) === 'location' || isOrigin(bodies, path) || isBesideLink(bodies, path);
}

/** Whether Azure would show the same here even if it had the spec's value. */
export function isUnverifiable(bodies: Bodies, { path, desired, observed }: Change): boolean {
  if (isTag(path)) return false;
  const schema = schemaOf(bodies);
  // Another version may let users set the field.
  if (isMarked(schema, path, 'readOnly') && describesVersion(bodies, bodies.apiVersion)) return true;

  if (isReported(schema, path)) return true;

  const answer = observed ?? '';
  const part = partAt(partsOf(bodies.type), path);
  if (answer === '' && part && bodies.partsRead?.includes(part.path)) return false;
  if (isSecretAt(desired, path, schema)) return isMask(answer) || answer === '*';
  if (answer !== '') return isMask(answer);
  return isMarked(schema, path, 'writeOnly') || isWithin(overridesFor(bodies.type).unshown, path);
}

/** Version `3.6` asks for no more than some `3.6.x`. */
function isPatchOf({ path, desired, observed }: Change): boolean {
  const name = path.at(-1);
  const isMinor =
    typeof name === 'string' && name.endsWith('Version') && typeof desired === 'string' && /^\d+\.\d+$/.test(desired);
  return isMinor && typeof observed === 'string' && observed.startsWith(`${desired}.`);
}

function isOrigin({ desired }: Bodies, path: Path): boolean {
  return path.some(
    (step, depth) =>
      typeof step === 'string' &&
      ORIGIN.test(step) &&
      member(getAt(desired, path.slice(0, depth)), 'createMode') !== undefined,
  );
}

/** Where the schema takes only an ID, whatever else the spec gives beside it describes the other resource. */
function isBesideLink(bodies: Bodies, path: Path): boolean {
  const schema = schemaOf(bodies);
  return path.some((step, depth) => {
    const link = path.slice(0, depth);
    const { id, ...others } = fieldAt(schema, link)?.fields ?? {};
    const isLink = id?.ref !== undefined && Object.keys(others).length === 0;
    return isLink && step !== 'id' && typeof getAt(bodies.observed, [...link, 'id']) === 'string';
  });
}
