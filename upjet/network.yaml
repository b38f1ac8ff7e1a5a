# yaml-language-server: $schema=schema.json
Subnet:
  kind: network/Subnet
  parent: resourceGroupName/virtualNetworkName
  fields:
    addressPrefixes: .addressPrefixes
    defaultOutboundAccessEnabled: { to: .defaultOutboundAccess, default: true }
    delegation:
      to: .delegations
      each:
        name: name
        serviceDelegation:
          fields:
            actions: { ignore: Azure derives them from the service }
            name: .serviceName
    ipAddressPool:
      to: .ipamPoolPrefixAllocations
      each: { id: pool.id, numberOfIpAddresses: numberOfIpAddresses }
    privateEndpointNetworkPolicies: { to: .privateEndpointNetworkPolicies, default: Disabled }
    privateLinkServiceNetworkPoliciesEnabled: { to: .privateLinkServiceNetworkPolicies, as: enabled, default: true }
    serviceEndpointPolicyIds: .serviceEndpointPolicies[*].id
    serviceEndpoints: .serviceEndpoints[*].service
    sharingScope: .sharingScope

SubnetRouteTableAssociation:
  kind: network/Subnet
  partOf: subnetId
  fields:
    routeTableId: .routeTable.id

PrivateEndpoint:
  kind: network/PrivateEndpoint
  fields:
    customNetworkInterfaceName: .customNetworkInterfaceName
    ipConfiguration:
      to: .ipConfigurations
      each:
        name: name
        memberName: .memberName
        privateIpAddress: .privateIPAddress
        subresourceName: [.groupId, { to: .memberName, unless: memberName }]
    location: location
    privateDnsZoneGroup:
      object: network/PrivateDnsZoneGroup
      name: '{name}'
      fields:
        name: { ignore: it names the object }
        privateDnsZoneIds:
          - { to: '.privateDnsZoneConfigs[*].name', as: name, ref: network/PrivateDnsZone }
          - .privateDnsZoneConfigs[*].properties.privateDnsZoneId
    privateServiceConnection:
      - to: .privateLinkServiceConnections
        unless: privateServiceConnection.isManualConnection
        each: &connection
          isManualConnection: { ignore: it chooses the list }
          name: name
          privateConnectionResourceAlias: .privateLinkServiceId
          privateConnectionResourceId: .privateLinkServiceId
          requestMessage: .requestMessage
          subresourceNames: .groupIds
      - to: .manualPrivateLinkServiceConnections
        when: privateServiceConnection.isManualConnection
        each: *connection
    subnetId: .subnet.id
    tags: tags
  status:
    customDnsConfigs: { to: .customDnsConfigs, each: { fqdn: fqdn, ipAddresses: ipAddresses } }
    networkInterface: { to: .networkInterfaces, each: { id: id } }
