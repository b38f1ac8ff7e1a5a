import { covers } from '../../json/access.js';
import { formatPath, parsePath, type Path } from '../../json/path.js';
import { catalogInUse } from './catalog.js';
import type { Descriptor, Field } from './descriptor.js';
import { overridesFor } from './overrides.js';

/** A bare ARM type. The name matters only where a type has a kind for each of its fixed names. */
export interface Subject {
  readonly type: string;
  readonly name?: string;
  /** @internal The kind's own, which may come from a user's catalogue. The default is the built-in one for the type. */
  readonly descriptor?: Descriptor | undefined;
}

/** A built-in descriptor may be for another API version than the one spoken, so it can lack any field. */
export function descriptorOf(subject: Subject): Descriptor | undefined {
  const { type, name, descriptor } = subject;
  if (descriptor) return descriptor;
  const kinds = catalogInUse().ofType(type);
  const kind = kinds.find(({ fixedName }) =>
    name === undefined ? kinds.length === 1 : (fixedName ?? name).toLowerCase() === name.toLowerCase(),
  );
  return kind && catalogInUse().descriptor(kind);
}

/** The whole body as one field, if the catalogue describes it. */
export function schemaOf(subject: Subject): Field | undefined {
  const descriptor = descriptorOf(subject);
  return descriptor && { type: 'object', fields: descriptor.fields };
}

/** What is known of the value at `path` below `field`. All that lies within a secret is that secret. */
export function fieldAt(field: Field | undefined, path: Path): Field | undefined {
  return path.reduce<Field | undefined>((parent, step) => {
    if (parent?.secret) return parent;
    return parent?.items ?? (typeof step === 'string' ? declared(parent, step) : undefined);
  }, field);
}

/** The member of an object, in whichever case the service spells it. */
export function declared(object: Field | undefined, key: string): Field | undefined {
  const fields = object?.fields ?? {};
  if (Object.hasOwn(fields, key)) return fields[key];
  return Object.entries(fields).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
}

/** Whether `path` is at or below a field that has this mark. */
export function isMarked(schema: Field | undefined, path: Path, mark: 'readOnly' | 'writeOnly'): boolean {
  return path.some((_, depth) => fieldAt(schema, path.slice(0, depth + 1))?.[mark]);
}

/** Text of the user's own choosing, as opposed to a member of an enumeration or an ARM ID. */
export function isFreeText(field: Field | undefined): boolean {
  return field?.type === 'string' && !field.enum && !field.known && !field.ref;
}

/** Whether the descriptor is for this very API version. No version stands for the descriptor's own. */
export function describesVersion(subject: Subject, apiVersion: string | undefined): boolean {
  return apiVersion === undefined || descriptorOf(subject)?.apiVersion === apiVersion;
}

/** The method that sends a whole body. A few types have no PUT. */
export function writeMethod(subject: Subject): 'PUT' | 'PATCH' {
  return descriptorOf(subject)?.lacks?.includes('PUT') ? 'PATCH' : 'PUT';
}

/** It comes and goes with its parent, so it needs no adoption. */
export function alwaysExists(subject: Subject): boolean {
  const descriptor = descriptorOf(subject);
  const isGiven = descriptor?.fixedName !== undefined || writeMethod(subject) === 'PATCH';
  const stated = overridesFor(subject.type).alwaysExists ?? (isGiven && descriptor?.undeletable === true);
  return typeof stated === 'boolean'
    ? stated
    : stated.some((name) => name.toLowerCase() === subject.name?.toLowerCase());
}

export function isDeletable(subject: Subject): boolean {
  return !alwaysExists(subject) && !descriptorOf(subject)?.undeletable;
}

/** How the types that keep data end their names: at the top of a namespace, and below another resource. */
const STORE =
  /(accounts|backups|caches|clusters|databases|disks|factories|filesystems|galleries|iothubs|images|instances|ledgers|namespaces|registries|servergroups\w*|servers|snapshots|stores|vaults|volumes|workspaces)$/i;
const PART_OF_STORE =
  /(databases|keyspaces|backups|snapshots|restorepoints|volumes|(sql|capacity|kusto)pools|protecteditems)$|^(collections|containers|disks|filesystems|graphs|queues|repositories|secrets|shares|tables|topics)$/i;

/** Whether losing it loses data that no spec can bring back. Where the overrides do not say, its type's name does. */
export function holdsData({ type }: Subject): boolean {
  const { holdsData: stated, softDelete } = overridesFor(type);
  const [, ...steps] = type.split('/');
  return stated ?? (!!softDelete || (steps.length > 1 ? PART_OF_STORE : STORE).test(steps.at(-1) ?? ''));
}

/** Whether it sits on any scope or resource. ARM's own types, such as locks and deployments, do without a descriptor. */
export function isExtension(type: string): boolean {
  return /^Microsoft\.(Authorization|Resources)\//i.test(type) || !!descriptorOf({ type })?.scopes.includes('resource');
}

export function createOnly(type: string): Path[] {
  return (overridesFor(type).createOnly ?? []).map(parsePath);
}

/** Whether `path` is at or below a field that Azure will not change. */
export function isImmutable(type: string, path: Path): boolean {
  return ['location', ...(overridesFor(type).immutable ?? [])].some((fixed) => covers(parsePath(fixed), path));
}

/** Whether the elements of the list at `path` are resources of their own. */
export function holdsChildren(subject: Subject, path: Path): boolean {
  const listed = overridesFor(subject.type).embeddedChildren ?? [];
  return listed.includes(formatPath(path)) || fieldAt(schemaOf(subject), path)?.children === true;
}
