/** Works out what a user meant by a field that the schema does not have. */
import { formatPath, type Path } from '../../../json/path.js';
import { listSome } from '../../../json/text.js';
import { schemaAt, type Schema } from '../../../runtime/crds/strict.js';
import { EXTERNAL_NAME } from '../../../runtime/wire.js';
import { fieldAt, FOR_PROVIDER, referenceFieldOf } from './fields.js';
import type { Finding } from '../finding.js';
import type { Rules } from '../kinds.js';
import { closest } from '../suggest.js';

type Advice = Omit<Finding, 'path'>;

const UNKNOWN = 'unknown field';
const SEARCH_DEPTH = 3;
const NAMING = `Azure's name is metadata.name, or else the annotation ${EXTERNAL_NAME}`;

/** Habits from ARM templates and from other providers. */
const HABITS = new Map([
  ['spec.forProvider.name', `remove it: ${NAMING}`],
  ['spec.forProvider.id', `to take over a resource, put its ID in the annotation ${EXTERNAL_NAME}`],
  ['spec.forProvider.type', 'remove it: the kind says which ARM type this is'],
  ['spec.forProvider.apiVersion', 'remove it: a kind has its ARM API version, and an ArmResource has it in type'],
  ['spec.deletionPolicy', 'to keep the resource when the object goes, leave Delete out of spec.managementPolicies'],
  ['spec.writeConnectionSecretToRef.namespace', "remove it: the Secret goes into the object's own namespace"],
]);

export function strayField(holder: Path, name: string, rules: Rules): Finding {
  const path = [...holder, name];
  const habit = HABITS.get(formatPath(path));
  const advice = habit ? { cause: UNKNOWN, next: habit } : (unwritable(path, rules) ?? guess(holder, name, rules));
  return { path, ...advice };
}

/** A field that Azure has, but a manifest must not. */
function unwritable(path: Path, { descriptor }: Rules): Advice | undefined {
  const [top, section, ...inBody] = path;
  const isBody = top === 'spec' && (section === 'forProvider' || section === 'initProvider');
  const field = descriptor && isBody ? fieldAt(descriptor, inBody) : undefined;
  if (field?.readOnly)
    return { cause: 'this field is read-only', next: 'remove it: Azure sets it, and status.atProvider shows it' };
  return field?.secret ? plainSecret([...FOR_PROVIDER, ...inBody]) : undefined;
}

function plainSecret(field: Path): Advice {
  const referenceField = referenceFieldOf(field, 'SecretRef');
  const next = `put the value in a Secret, and give its name and key in ${formatPath(referenceField)}`;
  return { cause: 'a secret cannot be written in a manifest', next, meant: referenceField };
}

function guess(holder: Path, name: string, { schema, descriptor }: Rules): Advice {
  const siblings = Object.keys(schemaAt(schema, holder)?.properties ?? {});
  const misspelt = (meant: string): Advice => ({
    cause: UNKNOWN,
    next: `did you mean ${meant}?`,
    meant: [...holder, meant],
  });
  const respelt = siblings.find((sibling) => letters(sibling) === letters(name));
  if (respelt) return misspelt(respelt);

  const home = homesNear(schema, holder).find((at) => [name, `${name}SecretRef`].some((key) => lists(schema, at, key)));
  if (home && !lists(schema, home, name)) return plainSecret([...home, name]);
  if (home) {
    const next = `move it ${home.length > 0 ? `under ${formatPath(home)}` : 'to the top level'}`;
    return { cause: 'this field is at the wrong level', next, meant: [...home, name] };
  }

  const near =
    closest(name, siblings) ??
    closestSecret(name, siblings) ??
    siblings.find((sibling) => name.length > 4 && sibling.startsWith(name));
  if (near) return misspelt(near);
  if (!descriptor && siblings.includes('body')) {
    return { cause: UNKNOWN, next: `if it is ARM's, move it under ${formatPath([...holder, 'body'])}` };
  }
  const inner = [...holder, 'properties'];
  const below = closest(name, Object.keys(schemaAt(schema, inner)?.properties ?? {}));
  if (below) return { cause: UNKNOWN, next: `did you mean properties.${below}?`, meant: [...inner, below] };
  return {
    cause: UNKNOWN,
    next: `remove it${siblings.length > 0 ? `; the fields here are ${listSome(siblings, 12)}` : ''}`,
  };
}

/** The objects that a field could have strayed from, the likeliest first. */
function homesNear(root: Schema, holder: Path): Path[] {
  const inForProvider = holder[1] === 'initProvider' ? [[...FOR_PROVIDER, ...holder.slice(2)]] : [];
  const above = holder.map((_, depth) => holder.slice(0, depth)).reverse();
  const homes: Path[] = [[...holder, 'properties'], ...inForProvider, ...above.slice(0, 1)];
  let level = [holder];
  for (let depth = 0; depth < SEARCH_DEPTH; depth++) {
    level = level.flatMap((at) => Object.keys(schemaAt(root, at)?.properties ?? {}).map((name) => [...at, name]));
    // Every reference has a name and a kind, which says nothing about where a stray one belongs.
    level = level.filter((at) => !/(Refs?|Selector|^initProvider)$/.test(at.at(-1) as string));
    homes.push(...level);
  }
  return [...homes, ...above.slice(1, 3)];
}

function closestSecret(name: string, siblings: readonly string[]): string | undefined {
  const secrets = siblings.flatMap((sibling) => /^(.+)SecretRef$/.exec(sibling)?.[1] ?? []);
  const secret = closest(name, secrets);
  return secret && `${secret}SecretRef`;
}

function lists(root: Schema, holder: Path, name: string): boolean {
  return Object.hasOwn(schemaAt(root, holder)?.properties ?? {}, name);
}

function letters(name: string): string {
  return name.replace(/[-_\s]/g, '').toLowerCase();
}
