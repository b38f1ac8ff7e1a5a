# yaml-language-server: $schema=schema.json

Microsoft.Network/applicationGateways:
  secret: ['sslCertificates[*].properties.data']
  refs:
    firewallPolicy.id: Microsoft.Network/ApplicationGatewayWebApplicationFirewallPolicies

Microsoft.Network/applicationSecurityGroups:
  referredToAs: applicationSecurityGroupsId$

Microsoft.Network/ddosProtectionPlans:
  referredToAs: ^ddosProtectionPlanId$

Microsoft.Network/dnsZones:
  usage: { path: properties.numberOfRecordSets, unit: record sets, empty: 2 }

Microsoft.Network/dnsZones/A:
  kind: DnsARecord
  isContent: true

Microsoft.Network/dnsZones/AAAA:
  kind: DnsAAAARecord
  isContent: true

Microsoft.Network/dnsZones/CAA:
  kind: DnsCAARecord
  isContent: true

Microsoft.Network/dnsZones/CNAME:
  kind: DnsCNAMERecord
  isContent: true

Microsoft.Network/dnsZones/MX:
  kind: DnsMXRecord
  isContent: true

Microsoft.Network/dnsZones/NS:
  kind: DnsNSRecord
  isContent: true
  builtIn: ['@']

Microsoft.Network/dnsZones/PTR:
  kind: DnsPTRRecord
  isContent: true

Microsoft.Network/dnsZones/SOA:
  kind: DnsSOARecord
  alwaysExists: true
  defaultName: '@'
  builtIn: ['@']

Microsoft.Network/dnsZones/SRV:
  kind: DnsSRVRecord
  isContent: true

Microsoft.Network/dnsZones/TXT:
  kind: DnsTXTRecord
  isContent: true

Microsoft.Network/firewallPolicies:
  secret: [pacFile]
  referredToAs: ^(firewall|base)PolicyId$

Microsoft.Network/firewallPolicies/firewallPolicyDrafts:
  secret: [pacFile]

Microsoft.Network/loadBalancers/backendAddressPools:
  referredToAs: ^loadBalancerBackendAddressPoolsId$

Microsoft.Network/natGateways:
  referredToAs: ^natGatewayId$

Microsoft.Network/networkInterfaces:
  refs:
    applicationGatewayBackendAddressPools[*].id: true
  referredToAs: ^networkInterfacesId$

Microsoft.Network/networkManagers:
  referredToAs: ^networkManagerId$

Microsoft.Network/networkManagers/networkGroups:
  referredToAs: ^networkGroupId$

Microsoft.Network/networkSecurityGroups:
  referredToAs: ^networkSecurityGroupId$

Microsoft.Network/networkWatchers/flowLogs:
  refs:
    storageId: Microsoft.Storage/storageAccounts

Microsoft.Network/privateDnsZones:
  usage: { path: properties.numberOfRecordSets, unit: record sets, empty: 1 }
  referredToAs: ^privateDnsZoneId$

Microsoft.Network/privateDnsZones/A:
  kind: PrivateDnsARecord
  isContent: true

Microsoft.Network/privateDnsZones/AAAA:
  kind: PrivateDnsAAAARecord
  isContent: true

Microsoft.Network/privateDnsZones/CNAME:
  kind: PrivateDnsCNAMERecord
  isContent: true

Microsoft.Network/privateDnsZones/MX:
  kind: PrivateDnsMXRecord
  isContent: true

Microsoft.Network/privateDnsZones/PTR:
  kind: PrivateDnsPTRRecord
  isContent: true

Microsoft.Network/privateDnsZones/SOA:
  kind: PrivateDnsSOARecord
  alwaysExists: true
  defaultName: '@'
  builtIn: ['@']

Microsoft.Network/privateDnsZones/SRV:
  kind: PrivateDnsSRVRecord
  isContent: true

Microsoft.Network/privateDnsZones/TXT:
  kind: PrivateDnsTXTRecord
  isContent: true

Microsoft.Network/privateDnsZones/virtualNetworkLinks:
  immutable: [properties.virtualNetwork.id]

Microsoft.Network/privateEndpoints:
  immutable: [properties.subnet.id, properties.customNetworkInterfaceName]
  referredToAs: ^privateEndpointId$
  readiness:
    - path: properties.privateLinkServiceConnections[*].properties.privateLinkServiceConnectionState.status
      usable: [Approved]
      advice: &approval the target's owner must approve a pending connection, and an endpoint that was rejected or disconnected must be deleted and created again
    - path: properties.manualPrivateLinkServiceConnections[*].properties.privateLinkServiceConnectionState.status
      usable: [Approved]
      advice: *approval
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go
    - https://github.com/MicrosoftDocs/azure-docs/blob/024c6fae2d45a8a1760a35abf913f49ac2700c1f/articles/private-link/manage-private-endpoint.md

Microsoft.Network/publicIPAddresses:
  immutable: [properties.publicIPAddressVersion, properties.publicIPPrefix.id]
  referredToAs: publicIP(Address|Addresses|AddressesV6|s)Id$
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go

Microsoft.Network/publicIPPrefixes:
  immutable: [properties.prefixLength, properties.publicIPAddressVersion]
  referredToAs: publicIPPrefix(es|esV6)?Id$

Microsoft.Network/virtualHubs:
  referredToAs: ^virtualHubId$

Microsoft.Network/virtualNetworkGateways:
  immutable: [properties.gatewayType]

Microsoft.Network/virtualNetworks:
  falseByDefault: [properties.enableVmProtection]
  referredToAs: ^(remote|source|registration|resolution)?virtualNetworks?Id$

Microsoft.Network/virtualNetworks/subnets:
  referredToAs: subnetId$|^(customerSubnet|virtualNetworkRulesId)$

Microsoft.Network/virtualNetworks/virtualNetworkPeerings:
  immutable: [properties.remoteVirtualNetwork.id]
  readiness:
    - path: properties.peeringState
      usable: [Connected]
      advice: an initiated peering needs one from the other network, and a disconnected one must be deleted and created again
    - path: properties.peeringSyncLevel
      usable: [FullyInSync]
      advice: an address space has changed, so run `az network vnet peering sync` on the side that is not in sync
  requests:
    update: { query: { syncRemoteAddressSpace: 'true' } }
  source:
    - '@azure/arm-network 39.2.0'
    - https://learn.microsoft.com/azure/virtual-network/virtual-network-manage-peering

Microsoft.Network/virtualWans:
  referredToAs: ^virtualWanId$

Microsoft.Network/vpnSites:
  referredToAs: ^remoteVpnSiteId$
