import type { ResourceType } from '../../dist/kube/objects.js';

/** A resource in Azure, and the object that stands for it. Both have the same name. */
export interface Member {
  readonly type: ResourceType;
  readonly name: string;
  /** Spelled out here, to check the provider's own derivation. */
  readonly id: string;
  /** The API version for the SDK: one that is long established, rather than the kind's. */
  readonly readVersion: string;
  readonly spec: object;
}

export type Estate = Readonly<
  Record<'group' | 'identity' | 'stranger' | 'firewall' | 'rule' | 'network' | 'subnet', Member>
>;

/** On the group, with the group's own name as its value. */
export const RUN_TAG = 'armature-test';

export const RULE = {
  priority: 100,
  direction: 'Inbound',
  access: 'Deny',
  protocol: 'Tcp',
  sourceAddressPrefix: '*',
  sourcePortRange: '*',
  destinationAddressPrefix: '*',
  destinationPortRange: '23',
};

const READ_VERSIONS = { resources: '2021-04-01', managedidentity: '2023-01-31', network: '2024-05-01' };

/** All that a run makes. None of it costs money, and all of it is in the group. */
export function estateOf(subscriptionId: string, groupName: string, location: string): Estate {
  const groupId = `/subscriptions/${subscriptionId}/resourceGroups/${groupName}`;
  const inGroup = { resourceGroupNameRef: { name: groupName }, location, tags: { stage: 'created' } };

  const identities = `${groupId}/providers/Microsoft.ManagedIdentity/userAssignedIdentities`;
  const identityNamed = (name: string): Member =>
    member('managedidentity/UserAssignedIdentity/userassignedidentities', `${identities}/${name}`, {
      forProvider: inGroup,
    });
  const identity = identityNamed('identity');
  const firewall = member(
    'network/NetworkSecurityGroup/networksecuritygroups',
    `${groupId}/providers/Microsoft.Network/networkSecurityGroups/firewall`,
    { forProvider: inGroup },
  );
  const network = member(
    'network/VirtualNetwork/virtualnetworks',
    `${groupId}/providers/Microsoft.Network/virtualNetworks/network`,
    { forProvider: { ...inGroup, properties: { addressSpace: { addressPrefixes: ['10.20.0.0/16'] } } } },
  );

  return {
    group: member('resources/ResourceGroup/resourcegroups', groupId, {
      forProvider: { location, tags: { [RUN_TAG]: groupName } },
    }),
    identity,
    stranger: identityNamed('stranger'),
    firewall,
    rule: member('network/SecurityRule/securityrules', `${firewall.id}/securityRules/rule`, {
      forProvider: { parentIdRef: { name: firewall.name }, properties: RULE },
      valuesFrom: [
        {
          path: 'properties.description',
          resourceRef: { apiVersion: identity.type.apiVersion, kind: identity.type.kind, name: identity.name },
          fieldPath: 'status.atProvider.properties.principalId',
        },
      ],
    }),
    network,
    subnet: member('network/Subnet/subnets', `${network.id}/subnets/subnet`, {
      forProvider: {
        parentIdRef: { name: network.name },
        properties: { addressPrefix: '10.20.1.0/24', networkSecurityGroup: { idRef: { name: firewall.name } } },
      },
    }),
  };
}

type Service = keyof typeof READ_VERSIONS;

function member(serviceKindPlural: `${Service}/${string}/${string}`, id: string, spec: object): Member {
  const [service, kind, plural] = serviceKindPlural.split('/') as [Service, string, string];
  const type = { apiVersion: `${service}.arm.m.crossplane.io/v1beta1`, kind, plural };
  return { type, name: id.slice(id.lastIndexOf('/') + 1), id, readVersion: READ_VERSIONS[service], spec };
}
