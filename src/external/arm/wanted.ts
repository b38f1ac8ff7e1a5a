import { isWithin, passes, selected } from '../../azure/catalog/conditions.js';
import { schemaOf } from '../../azure/catalog/facts.js';
import { carry } from '../../azure/drift/update/carry.js';
import { overlay } from '../../azure/drift/update/overlay.js';
import { overridesFor } from '../../azure/catalog/overrides.js';
import { ignoredPatterns, ignoring, specDigest, type Desired, type Unmanaged } from '../../azure/drift/drift.js';
import { secretTextsIn } from '../../azure/drift/secrecy.js';
import { parseArmId } from '../../identifiers/parse.js';
import { covers, getAt, removeAll } from '../../json/access.js';
import { parsePath, type Path } from '../../json/path.js';
import { digest, member, type JsonObject } from '../../json/value.js';
import { fromCrossplane, toBodyPath } from '../../serializers/crossplane.js';
import { toPutBody } from '../../serializers/put-body.js';
import type { ArmRequest, ArmTarget } from '../../serializers/request.js';
import { ownerTagFor, withOwnerTag } from './owner-tag.js';
import type { ArmCall } from './spec.js';

/** Everything that a call asks of Azure, worked out with no request. */
export interface Wanted extends ArmTarget, Omit<Desired, 'apiVersion'>, Unmanaged {
  /** The last segment of the ID. */
  readonly name: string;
  readonly inputs: Inputs;
  /** Differs whenever a write would have a new chance. */
  readonly attempt: string;
  /** All that no message may show: the secret inputs, and the secrets that are written into the spec itself. */
  readonly secrets: readonly string[];
  readonly omitted: readonly string[];
  /** The paths of `spec.arm.afterCreate` that have a value. */
  readonly afterCreate: readonly Path[];
  readonly partsRead?: readonly string[];
  /** Those that Azure would not show, and keeps if a write leaves them out. */
  readonly partsUnread?: readonly string[];
}

/** Stands for what a write gives Azure, and may be stored. */
export interface Inputs {
  /** A digest. */
  readonly spec: string;
  /** The fingerprints of the secret inputs, by body path. */
  readonly secrets: Readonly<Record<string, string>>;
}

/** What the provider config adds to a call. */
export interface ConfigValues {
  /** Where a resource goes when its placement names no subscription. */
  readonly subscriptionId: string;
  /** @internal */
  readonly tenantId?: string | undefined;
  /** Names this control plane in a tag on its resources, by which a rebuilt one finds them, and others keep off. */
  readonly ownerId?: string | undefined;
  /** @internal The `ownerId` of the control plane that is to have the resources from now on. */
  readonly handOverTo?: string | undefined;
}

export function wantedBy(call: ArmCall, config: ConfigValues): Wanted {
  const { subscriptionId, ownerId, handOverTo } = config;
  const { spec, descriptor, secrets: secretInputs = [] } = call;
  const { id, type, apiVersion, body, initialBody, secretPaths } = requestOf(call, subscriptionId);
  const { ignoreChanges = [], omit: omitted = [], afterCreate = [] } = spec.arm ?? {};
  const subject = { type, name: parseArmId(id).name, descriptor };
  const owner = handOverTo ?? ownerId;
  const tagged = withOwnerTag(subject, body, owner && ownerTagFor(owner, call.object));
  const ignoredPaths = [...ignoreChanges, ...omitted];
  const desired = { ...subject, desired: tagged, secretPaths, ignoredPaths, initial: initialBody };

  const fingerprints = secretInputs.map(({ path, fingerprint }) => [toBodyPath(path), fingerprint] as const);
  const inputs = { spec: specDigest(desired), secrets: Object.fromEntries(fingerprints) };
  const attempt = digest([id, apiVersion, inputs, initialBody, spec.arm, call.requestToken]);
  const schema = schemaOf(subject);
  const literal = [body, initialBody].flatMap((each) => secretTextsIn(each, { schema, desired: each }));
  const secrets = [...secretInputs.flatMap(({ texts }) => texts), ...literal];
  return { ...desired, id, apiVersion, inputs, attempt, secrets, omitted, afterCreate: selected(afterCreate, body) };
}

export function createBody(wanted: Wanted): JsonObject {
  const { type, desired, initial = {}, afterCreate } = wanted;
  const body = toPutBody({ body: removeAll(desired, afterCreate), initialBody: initial });
  const { paths, meanwhile } = leftToUpdate({ type, desired: body });
  const beneath = overlay(overridesFor(type).alwaysSent ?? {}, meanwhile);
  return withoutOmitted(wanted, overlay(beneath, removeAll(body, paths)));
}

/** What of a body its type takes only once the resource exists, and what the create sends in its place. */
export function leftToUpdate({ type, desired }: Pick<Wanted, 'type' | 'desired'>): {
  paths: Path[];
  meanwhile: JsonObject;
} {
  const entries = (overridesFor(type).afterCreate ?? [])
    .map((entry) => (typeof entry === 'string' ? { paths: [entry], when: [] } : entry))
    .filter(({ when }) => when.every((test) => passes(test, desired)));
  return {
    paths: selected(
      entries.flatMap(({ paths }) => paths),
      desired,
    ),
    meanwhile: entries.reduce<JsonObject>((all, { meanwhile = {} }) => overlay(all, meanwhile), {}),
  };
}

/** The paths of the secret inputs that Azure has not been given as they are now. */
export function rotatedSecrets(wanted: Wanted, sent: Inputs['secrets']): string[] {
  const isIgnored = ignoring(wanted);
  const secrets = Object.entries(wanted.inputs.secrets);
  return secrets.flatMap(([path, print]) => (member(sent, path) === print || isIgnored(parsePath(path)) ? [] : [path]));
}

/** Less what the user omits. Azure refuses `false` for a switch that can only be turned on, and is off if left out. */
export function withoutOmitted({ type, omitted }: Wanted, body: JsonObject): JsonObject {
  const { oneWay, falseByDefault = [] } = overridesFor(type);
  const off = falseByDefault.map(parsePath).filter((path) => isWithin(oneWay, path) && getAt(body, path) === false);
  return removeAll(body, [...omitted.map(parsePath), ...off]);
}

/** A secret that a write leaves out must not be recorded as given to Azure, or it would be published as the password. */
export function inputsSent({ inputs }: Wanted, isSent: (path: Path) => boolean): Inputs {
  const secrets = Object.entries(inputs.secrets).filter(([path]) => isSent(parsePath(path)));
  return { ...inputs, secrets: Object.fromEntries(secrets) };
}

/** The part of an up-to-date spec that Azure is known to have been given. An ignored path may have been edited since. */
export function givenToAzure(wanted: Wanted, sent: Inputs['secrets']): JsonObject {
  const given = Object.entries(wanted.inputs.secrets).filter(([path, print]) => member(sent, path) === print);
  const isGiven = (path: Path): boolean => given.some(([secret]) => covers(parsePath(secret), path));
  return carry(removeAll(wanted.desired, ignoredPatterns(wanted)), wanted.desired, isGiven);
}

export function requestOf(
  { object, externalName, pin, spec, secrets = [] }: ArmCall,
  subscriptionId: string,
): ArmRequest {
  return fromCrossplane({
    name: object.name,
    // A derived name must not move between the first write and the moment it is stored as the external name.
    externalName: externalName ?? (pin?.owned ? parseArmId(pin.resourceId).name : undefined),
    forProvider: spec.forProvider,
    initProvider: spec.initProvider,
    secretPaths: secrets.map(({ path }) => path),
    subscriptionId,
  });
}
