import { allOverrides } from '../../azure/catalog/overrides.js';
import type { Field } from '../../azure/catalog/descriptor.js';
import { isSecretName } from '../../json/secret-name.js';
import type { Path } from '../../json/path.js';
import { SECRET_FIELDS, SECRET_MODELS } from './vocabulary.js';

/** What there is to go on. No schema marks ARM IDs, and only Bicep's mark secrets. */
export interface Clues {
  readonly path: Path;
  readonly description: string;
  /** The names of the models that have the field. */
  readonly owners: readonly string[];
  /** Whether a name can be written beside it. */
  readonly isNamed: boolean;
  readonly writable: boolean;
  readonly sensitive: boolean;
}

const NOT_ARM_IDS = /(client|tenant|principal|object|subscription|application|app|correlation|unique)Ids?$/i;
const SAYS_ARM_ID = /\b(resource|ARM)[ -]?(ID|identifier)s?\b|Resource Manager (ID|identifier)|\/subscriptions\//i;
/** Further on, a description may be about some other ID. */
const BEGINS_AS_ARM_ID = /^([\w-]+ ){0,6}\(?(ARM|resource) IDs?\b/i;

/** Marks a field as a secret or as holding ARM IDs, by the rules that hold for every type. */
export function annotate(field: Field, clues: Clues): Field {
  if (isSecret(field, clues)) return { ...field, secret: true };
  const ref = clues.writable ? referenceOf(field, clues) : undefined;
  return ref === undefined ? field : { ...field, ref };
}

function isSecret(field: Field, { path, owners, sensitive }: Clues): boolean {
  const [name] = namesIn(path);
  if (sensitive || /^(configurationP|p)rotectedSettings$/.test(name)) return true;
  if (!isFreeText(field.type === 'map' ? (field.items ?? field) : field) && field.type !== 'any') return false;
  if (name === 'value') return owners.some((owner) => SECRET_MODELS.test(owner));
  return isSecretName(name) || SECRET_FIELDS.some((pattern) => pattern.test(name));
}

function referenceOf(field: Field, { path, description, isNamed }: Clues): Field['ref'] {
  const [name, holder] = namesIn(path);
  if (name === 'userAssignedIdentities' && field.type === 'map') return targetOf(name);
  if (!isFreeText(field)) return undefined;
  if (name === 'id') {
    // With a name beside it, an ID is that of a child which is being defined here.
    return targetOf(`${holder}Id`) ?? ((!isNamed && SAYS_ARM_ID.test(description)) || undefined);
  }
  const isNamedId = /(Resource|Arm|^resource)I[dD]s?$/.test(name);
  const isDescribedId = /I[dD]s?$/.test(name) && !NOT_ARM_IDS.test(name) && SAYS_ARM_ID.test(description);
  if (!/I[dD]s?$/.test(name) && BEGINS_AS_ARM_ID.test(description)) {
    return targetOf(name) ?? targetOf(`${name}Id`) ?? true;
  }
  const plain = name.replace(/(Arm)?(Resource)?I[dD]s?$/, 'Id');
  return targetOf(plain) ?? targetOf(name) ?? (isNamedId || isDescribedId || undefined);
}

let targets: (readonly [type: string, pattern: RegExp])[] | undefined;

function targetOf(name: string): string | undefined {
  targets ??= allOverrides().flatMap(([type, { referredToAs }]) =>
    referredToAs ? [[type, new RegExp(referredToAs, 'i')] as const] : [],
  );
  return targets.find(([, pattern]) => pattern.test(name))?.[0];
}

/** A string that is no enum, or a list of such. */
function isFreeText(field: Field): boolean {
  const text = field.type === 'array' ? field.items : field;
  return text?.type === 'string' && !text.enum && !text.known;
}

/** The field's name, and that of the nearest field around it that says anything. */
function namesIn(path: Path): [string, string] {
  const [name = '', ...outer] = path.filter((segment) => typeof segment === 'string').reverse();
  return [name, outer.find((segment) => segment !== 'properties') ?? ''];
}
