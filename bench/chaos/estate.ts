/** What the user asks for and what strangers own, worked out with none of the provider's code. */
import { randomBytes, randomUUID } from 'node:crypto';
import type { ResourceType } from '../../dist/kube/objects.js';

const kind = (service: string, name: string, plural = `${name.toLowerCase()}s`): ResourceType => ({
  apiVersion: `${service}arm.m.crossplane.io/v1beta1`,
  kind: name,
  plural,
});

export const KINDS = {
  group: kind('resources.', 'ResourceGroup'),
  network: kind('network.', 'VirtualNetwork'),
  subnet: kind('network.', 'Subnet'),
  rules: kind('network.', 'NetworkSecurityGroup'),
  account: kind('storage.', 'StorageAccount'),
  container: kind('storage.', 'Container'),
  identity: kind('managedidentity.', 'UserAssignedIdentity', 'userassignedidentities'),
  grant: kind('authorization.', 'RoleAssignment'),
  server: kind('dbforpostgresql.', 'FlexibleServer'),
  database: kind('dbforpostgresql.', 'Database'),
  any: kind('', 'ArmResource'),
};

/** A field that users and strangers both change. */
interface Dial {
  readonly path: string;
  readonly values: readonly string[];
  /** Azure takes other values too. */
  readonly isFreeText?: true;
}

export interface Member {
  readonly type: ResourceType;
  readonly metadata: { namespace: string; name: string; labels?: object; annotations?: Record<string, string> };
  /** Where its resource belongs. The provider chooses a role assignment's name, so that is `*`. */
  readonly id: string;
  readonly spec: object;
  /** What it refers to. */
  readonly needs: readonly Member[];
  /**
   * - `owner`: creates its resource, and deletes it.
   * - `rival`: one of two that are told to adopt one resource, and may not delete it.
   * - `observer`: may only read a stranger's resource.
   * - `latecomer`: finds a stranger's resource under its name.
   */
  readonly part: 'owner' | 'rival' | 'observer' | 'latecomer';
  /** It must not be made anew unasked, once it has vanished. */
  readonly holdsData: boolean;
  readonly dial?: Dial;
  /** Paths of its resource, and where their values come from. */
  readonly inputs?: Readonly<Record<string, Source>>;
  /** The path of its resource whose value its connection Secret must have as `password`. */
  readonly publishes?: string;
}

type Source = { readonly of: Member; readonly path: string } | { readonly secret: string };

/** One application: a resource group and what is in it, and four objects in a group that is not theirs. */
export interface Stack {
  readonly namespace: string;
  readonly members: readonly Member[];
  readonly group: Member;
  readonly network: Member;
  /** The user's Secret that the stack reads. */
  readonly secret: string;
}

export const STACK_SIZE = 19;
export const WIDGET = 'Microsoft.Example/widgets';
export const GADGET = 'Microsoft.Example/gadgets';
export const location = 'westeurope';

const TAG: Dial = { path: 'tags.colour', values: ['red', 'green', 'blue', 'grey', 'gold'], isFreeText: true };
const POLICIES: Dial = {
  path: 'properties.privateEndpointNetworkPolicies',
  values: ['Enabled', 'Disabled', 'RouteTableEnabled', 'NetworkSecurityGroupEnabled'],
};

export const newPassword = (): string => randomBytes(16).toString('hex');
export const commonsIn = (subscription: string): string => `${subscription}/resourceGroups/commons`;

export function stack(subscription: string, index: number): Stack {
  const [namespace, app] = [`team-${index % 4}`, `app${index}`];
  const secret = `${app}-input`;
  const members: Member[] = [];
  const ref = ({ metadata }: Member) => ({ name: metadata.name });
  const typedRef = (member: Member) => ({ ...ref(member), apiVersion: member.type.apiVersion, kind: member.type.kind });

  type Details = Partial<Pick<Member, 'needs' | 'part' | 'dial' | 'inputs' | 'publishes'>> & { spec?: object };
  function add(type: ResourceType, role: string, collection: string, forProvider: object, details: Details): Member {
    const name = `${app}${role}`;
    const isNamedLikeRival = details.part === 'rival';
    const azureName = type === KINDS.grant ? '*' : isNamedLikeRival ? `${app}prize` : name;
    const annotations = isNamedLikeRival ? { 'crossplane.io/external-name': azureName } : undefined;
    const output = details.publishes && { writeConnectionSecretToRef: { name } };
    const member: Member = {
      needs: [],
      part: 'owner',
      holdsData: [KINDS.account, KINDS.container, KINDS.server, KINDS.database].includes(type),
      ...details,
      type,
      metadata: { namespace, name, labels: { app }, annotations },
      id: `${collection}/${azureName}`,
      spec: { forProvider, ...output, ...details.spec },
    };
    members.push(member);
    return member;
  }

  const group = add(KINDS.group, '', `${subscription}/resourceGroups`, { location }, { dial: TAG });
  const inGroup = (type: ResourceType, role: string, armType: string, fields: object, details: Details = {}): Member =>
    add(
      type,
      role,
      `${group.id}/providers/${armType}`,
      { resourceGroupNameRef: ref(group), ...fields },
      { dial: TAG, ...details, needs: [group, ...(details.needs ?? [])] },
    );
  const under = (
    parent: Member,
    type: ResourceType,
    role: string,
    path: string,
    fields: object,
    details: Details = {},
  ): Member =>
    add(
      type,
      role,
      `${parent.id}/${path}`,
      { parentIdRef: typedRef(parent), ...fields },
      { ...details, needs: [parent, ...(details.needs ?? [])] },
    );

  const network = inGroup(KINDS.network, 'net', 'Microsoft.Network/virtualNetworks', {
    location,
    properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] } },
  });
  const rules = inGroup(KINDS.rules, 'rules', 'Microsoft.Network/networkSecurityGroups', { location });
  under(network, KINDS.subnet, 'back', 'subnets', { properties: { addressPrefix: '10.0.1.0/24' } }, { dial: POLICIES });
  under(
    network,
    KINDS.subnet,
    'front',
    'subnets',
    { properties: { addressPrefix: '10.0.2.0/24', networkSecurityGroup: { idSelector: { matchLabels: { app } } } } },
    { dial: POLICIES, needs: [rules], inputs: { 'properties.networkSecurityGroup.id': { of: rules, path: 'id' } } },
  );

  const account = inGroup(
    KINDS.account,
    'files',
    'Microsoft.Storage/storageAccounts',
    { location, kind: 'StorageV2', sku: { name: 'Standard_LRS' } },
    { publishes: 'keys.key1' },
  );
  for (const role of ['logs', 'media']) {
    under(
      account,
      KINDS.container,
      role,
      'blobServices/default/containers',
      {},
      { dial: { ...TAG, path: 'properties.metadata.colour' } },
    );
  }
  under(
    account,
    KINDS.grant,
    'grant',
    'providers/Microsoft.Authorization/roleAssignments',
    { properties: { principalId: randomUUID(), roleDefinitionName: 'Reader' } },
    { dial: { ...TAG, path: 'properties.description' } },
  );

  const password = 'properties.administratorLoginPassword';
  const generate = index % 2 === 0;
  const admin = generate ? `${app}-generated` : secret;
  const server = inGroup(
    KINDS.server,
    'sql',
    'Microsoft.DBforPostgreSQL/flexibleServers',
    {
      location,
      properties: {
        administratorLogin: 'app',
        administratorLoginPasswordSecretRef: { name: admin, key: 'password', generate },
      },
    },
    { inputs: { [password]: { secret: admin } }, publishes: password },
  );
  under(server, KINDS.database, 'orders', 'databases', { properties: { charset: 'utf8' } });

  // Azure shows a widget's `motto` in every answer, and its name does not look secret.
  const identity = inGroup(KINDS.identity, 'identity', 'Microsoft.ManagedIdentity/userAssignedIdentities', {
    location,
  });
  const valuesFrom = [
    { path: 'properties.motto', secretKeyRef: { name: secret, key: 'password' } },
    { path: 'properties.user', resourceRef: typedRef(identity), fieldPath: 'status.atProvider.properties.principalId' },
  ];
  const inputs = {
    'properties.motto': { secret },
    'properties.user': { of: identity, path: 'properties.principalId' },
  };
  const widget = { type: `${WIDGET}@2026-01-01`, body: { location } };
  for (const via of ['Direct', 'Deployment']) {
    inGroup(KINDS.any, via.toLowerCase(), WIDGET, widget, {
      needs: [identity],
      inputs,
      spec: { valuesFrom, arm: { via } },
    });
  }
  // A policy overrules this tag, so Azure never shows what the spec says.
  inGroup(KINDS.any, 'gadget', GADGET, { type: `${GADGET}@2026-01-01`, body: { location, tags: { billing: app } } });

  const inCommons = (role: string, part: Member['part'], spec?: object): Member =>
    add(
      KINDS.any,
      role,
      `${commonsIn(subscription)}/providers/${WIDGET}`,
      { ...widget, resourceGroupName: 'commons' },
      { part, dial: TAG, spec },
    );
  inCommons('latecomer', 'latecomer');
  inCommons('observer', 'observer', { managementPolicies: ['Observe'] });
  for (const role of ['left', 'right']) {
    inCommons(role, 'rival', { arm: { adopt: true }, managementPolicies: ['Observe', 'Create', 'Update'] });
  }
  return { namespace, members, group, network, secret };
}

/** Where a path of its resource lies in a member's spec. */
export function inSpec({ type }: Member, path: string): string {
  return `forProvider.${type === KINDS.any ? 'body.' : ''}${path}`;
}

/** The member, and all that refers to it, however indirectly. */
export function withDependants({ members }: Stack, member: Member): Member[] {
  const leansOn = (each: Member): boolean => each === member || each.needs.some(leansOn);
  return members.filter(leansOn);
}

export function nameOf({ type, metadata }: Member): string {
  return `${type.kind} ${metadata.namespace}/${metadata.name}`;
}

/** One spelling for an ID, by which it equals the `id` of its member. */
export function placeOf(id: string): string {
  return id.toLowerCase().replace(/(\/roleassignments\/)[^/]+$/, '$1*');
}

export function isWithin(id: string, ancestor: string): boolean {
  return `${placeOf(id)}/`.startsWith(`${placeOf(ancestor)}/`);
}
