/** What the CEL rules and the provider would say of a managed resource. Any value here may be of the wrong type. */
import type { Descriptor } from '../../../azure/catalog/descriptor.js';
import { missingFields } from '../../../azure/catalog/required.js';
import { ofOtherVersions, versionsOf } from '../../../azure/catalog/versions.js';
import { getAt, textIn } from '../../../json/access.js';
import { parsePath } from '../../../json/path.js';
import { isList, isObject, member, type Json, type JsonObject } from '../../../json/value.js';
import { schemaAt, type Schema } from '../../../runtime/crds/strict.js';
import { NAME_PATH } from '../../../runtime/inputs.js';
import { readPolicies, type Policies } from '../../../runtime/managed/policies.js';
import { EXTERNAL_NAME } from '../../../runtime/wire.js';
import { splitType } from '../../../serializers/crossplane.js';
import { defaultName } from '../../../serializers/default-name.js';
import { toPutBody } from '../../../serializers/put-body.js';
import { ARM_ACTION } from '../../../provider/api.js';
import { checkAction } from './action.js';
import { bareTypeOf, fieldAt, FOR_PROVIDER, referenceFieldOf } from './fields.js';
import { attempt, type Finding } from '../finding.js';
import { checkName, checkPlacement, EXTERNAL_NAME_PATH } from './identity.js';
import type { Rules } from '../kinds.js';
import { checkOptions } from './options.js';
import { checkRoleAssignment } from './roles.js';
import { applyValuesFrom } from './values-from.js';

const UNSUPPORTED_POLICIES: Finding = {
  path: ['spec', 'managementPolicies'],
  cause: 'this set of policies is not supported',
  next: 'give "*" alone, or a set with Observe; without Create, the only one with Delete is [Observe, Delete]',
};

export function checkManaged(object: JsonObject, { schema, descriptor: kind }: Rules): Finding[] {
  const { spec } = object;
  const forProvider = member(spec, 'forProvider');
  if (!isObject(spec) || !isObject(forProvider)) return [];

  const apiVersion = member(spec.arm, 'apiVersion');
  // The schema has refused a version that the kind lacks.
  const descriptor = kind && versionsOf(kind).find((each) => (apiVersion ?? each.apiVersion) === each.apiVersion);
  if (kind && !descriptor) return [];

  const policies = policiesOf(spec, schema);
  const isAction = object.kind === ARM_ACTION.kind && !descriptor;
  const { filled, findings } = applyValuesFrom(forProvider, spec.valuesFrom, descriptor || isAction ? [] : ['body']);
  const type = descriptor?.type ?? bareTypeOf(forProvider.type);
  return [
    ...(policies?.problem ? [UNSUPPORTED_POLICIES] : []),
    ...findings,
    ...(kind && descriptor ? ofOtherVersions(kind, descriptor, { ...spec, forProvider: filled }) : []),
    ...checkOptions(spec.arm, type),
    ...(descriptor && policies?.allows('Create') ? checkRequired(descriptor, filled, spec.initProvider) : []),
    ...(isAction ? checkAction(filled) : checkIdentity(object, filled, descriptor)),
  ];
}

/** Nothing, where the schema has refused the list and its meaning is anyone's guess. */
function policiesOf({ managementPolicies: listed = ['*'] }: JsonObject, schema: Schema): Policies | undefined {
  const names = schemaAt(schema, [...UNSUPPORTED_POLICIES.path, 0])?.enum ?? [];
  const isName = (policy: Json): policy is string => typeof policy === 'string' && names.includes(policy);
  return isList(listed) && listed.every(isName) ? readPolicies(listed, true) : undefined;
}

function checkRequired(descriptor: Descriptor, desired: JsonObject, initProvider: Json | undefined): Finding[] {
  const body = toPutBody({ body: desired, initialBody: isObject(initProvider) ? initProvider : {} });
  return missingFields(descriptor.fields, body).map((missing) => {
    const path = parsePath(missing);
    const field = fieldAt(descriptor, path);
    return {
      path: [...FOR_PROVIDER, ...(field?.secret ? referenceFieldOf(path, 'SecretRef') : path)],
      cause: 'a create needs this field',
      next: field?.ref ? 'add it, or a reference in its place' : 'add it',
    };
  });
}

function checkIdentity(object: JsonObject, forProvider: JsonObject, descriptor: Descriptor | undefined): Finding[] {
  const versioned = descriptor ? `${descriptor.type}@${descriptor.apiVersion}` : forProvider.type;
  if (typeof versioned !== 'string') return [];
  const badType = attempt([...FOR_PROVIDER, 'type'], () => splitType(versioned));
  if (badType.length > 0) return badType;

  const { type } = splitType(versioned);
  const externalName = textIn(object, 'metadata', 'annotations', EXTERNAL_NAME) || undefined;
  const isNamedElsewhere = getAt(object, ['spec', 'valuesFrom', { key: 'path', value: NAME_PATH }]) !== undefined;
  const objectName = isNamedElsewhere ? '' : textIn(object, 'metadata', 'name');
  const subject = { type, descriptor, forProvider, externalName };
  const name = externalName ?? descriptor?.fixedName ?? (objectName && defaultName(type, objectName));
  const badName = name ? checkName(subject, name, externalName ? EXTERNAL_NAME_PATH : ['metadata', 'name']) : [];
  const root = descriptor ? [] : ['body'];
  return [
    ...badName,
    // A faulty ID may well have been meant to place the resource.
    ...(badName.length > 0 && name?.startsWith('/')
      ? []
      : checkPlacement(badName.length > 0 ? { ...subject, externalName: undefined } : subject)),
    ...checkRoleAssignment(subject, getAt(forProvider, root), [...FOR_PROVIDER, ...root]),
  ];
}
