# yaml-language-server: $schema=schema.json

Microsoft.Network/applicationGateways:
  secret: ['sslCertificates[*].properties.data']
  refs:
    firewallPolicy.id: Microsoft.Network/ApplicationGatewayWebApplicationFirewallPolicies
  readiness:
    path: properties.operationalState
    usable: [Running]
    busy: [Starting, Stopping]
    advice: start it with `az network application-gateway start`
  derived:
    properties.sslPolicy.policyType:
      [properties.sslPolicy.policyName, properties.sslPolicy.minProtocolVersion, properties.sslPolicy.cipherSuites]
  exclusive:
    - [properties.sku.capacity, properties.autoscaleConfiguration]
    - - properties.backendHttpSettingsCollection[*].properties.hostName
      - properties.backendHttpSettingsCollection[*].properties.pickHostNameFromBackendAddress
    - - properties.probes[*].properties.host
      - properties.probes[*].properties.pickHostNameFromBackendHttpSettings
    - - properties.redirectConfigurations[*].properties.targetListener
      - properties.redirectConfigurations[*].properties.targetUrl
    - - properties.requestRoutingRules[*].properties.redirectConfiguration
      - properties.requestRoutingRules[*].properties.backendAddressPool
    - - properties.requestRoutingRules[*].properties.redirectConfiguration
      - properties.requestRoutingRules[*].properties.backendHttpSettings
  source:
    - '@azure/arm-network 39.2.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003eff0e73d898c2f877565fdbf6aed55ac74ac8/website/docs/r/application_gateway.html.markdown
    - https://github.com/Azure/azure-cli/issues/28160
    - https://github.com/Azure/PSRule.Rules.Azure/issues/2063

Microsoft.Network/applicationSecurityGroups:
  referredToAs: applicationSecurityGroupsId$

Microsoft.Network/azureFirewalls:
  refs: { sourceIpGroups: Microsoft.Network/ipGroups, destinationIpGroups: Microsoft.Network/ipGroups }
  immutable: [properties.sku.name]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0338ab5ebff7d1a920cfcd57f599ee910750e997/internal/services/firewall/firewall_resource.go

Microsoft.Network/bastionHosts:
  # A Basic host shows none of these.
  falseByDefault:
    - properties.disableCopyPaste
    - properties.enableFileCopy
    - properties.enableIpConnect
    - properties.enableKerberos
    - properties.enableSessionRecording
    - properties.enableShareableLink
    - properties.enableTunneling
  source:
    - recorded traffic of Azure/azure-service-operator

Microsoft.Network/connections:
  parts:
    - path: properties.sharedKey
      read: { at: sharedkey }
      write: { method: PUT, at: sharedkey }
      within: value
      carried: true
      when: { path: properties.connectionType, isNot: [ExpressRoute] }
  # Azure says Unknown of a connection that it has not probed.
  readiness:
    path: properties.connectionStatus
    usable: [Connected, Unknown]
    advice: check that the other end is set up, with the same shared key and IPsec policy
  source:
    - '@azure/arm-network 39.2.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/010c27aee505670fb7cc8dcd0887036b33619968/internal/services/network/virtual_network_gateway_connection_resource.go
    - https://github.com/hashicorp/terraform-provider-azurerm/pull/11742

Microsoft.Network/ddosProtectionPlans:
  referredToAs: ^ddosProtectionPlanId$

Microsoft.Network/dnsResolvers/outboundEndpoints:
  referredToAs: ^dnsResolverOutboundEndpointsId$

Microsoft.Network/dnsZones:
  usage: { path: properties.numberOfRecordSets, unit: record sets, empty: 2 }
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/018626bfe3d82764a54e25c4a1d67b9b8e25b109/articles/dns/dns-zones-records.md

Microsoft.Network/dnsZones/A:
  kind: DnsARecord
  isContent: true
  exclusive: [[properties.ARecords, properties.targetResource]]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/04b98c56a71a32325a7a50ebcca1163eb96f79c2/website/docs/r/dns_a_record.html.markdown

Microsoft.Network/dnsZones/AAAA:
  kind: DnsAAAARecord
  isContent: true
  exclusive: [[properties.AAAARecords, properties.targetResource]]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/04b98c56a71a32325a7a50ebcca1163eb96f79c2/website/docs/r/dns_a_record.html.markdown

Microsoft.Network/dnsZones/CAA:
  kind: DnsCAARecord
  isContent: true

Microsoft.Network/dnsZones/CNAME:
  kind: DnsCNAMERecord
  isContent: true
  exclusive: [[properties.CNAMERecord, properties.targetResource]]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/04b98c56a71a32325a7a50ebcca1163eb96f79c2/website/docs/r/dns_a_record.html.markdown

Microsoft.Network/dnsZones/MX:
  kind: DnsMXRecord
  isContent: true

Microsoft.Network/dnsZones/NS:
  kind: DnsNSRecord
  isContent: true
  builtIn: ['@']
  alwaysExists: ['@']
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/018626bfe3d82764a54e25c4a1d67b9b8e25b109/articles/dns/dns-zones-records.md

Microsoft.Network/dnsZones/PTR:
  kind: DnsPTRRecord
  isContent: true

Microsoft.Network/dnsZones/SOA:
  kind: DnsSOARecord
  alwaysExists: true
  defaultName: '@'
  builtIn: ['@']
  immutable: [properties.SOARecord.host]
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/018626bfe3d82764a54e25c4a1d67b9b8e25b109/articles/dns/dns-zones-records.md

Microsoft.Network/dnsZones/SRV:
  kind: DnsSRVRecord
  isContent: true

Microsoft.Network/dnsZones/TXT:
  kind: DnsTXTRecord
  isContent: true

Microsoft.Network/expressRouteGateways/expressRouteConnections:
  refs: { expressRouteCircuitPeering.id: Microsoft.Network/expressRouteCircuits/peerings }

Microsoft.Network/firewallPolicies:
  secret: [pacFile]
  referredToAs: ^(firewall|base)PolicyId$
  falseByDefault: [properties.dnsSettings.enableProxy]
  errors:
    - { code: FirewallPolicyUpdateNotAllowedWhenUpdatingOrDeleting, class: retry }
    - &faulted
      message: faulted referenced firewalls
      class: terminal
      advice: A firewall that uses this has failed, as writes that overlap can make it. See its activity log
  source:
    - recorded traffic of Azure/azure-cli-extensions
    - https://github.com/Azure/ResourceModules/pull/1325
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/19843

Microsoft.Network/firewallPolicies/firewallPolicyDrafts:
  secret: [pacFile]

Microsoft.Network/firewallPolicies/ruleCollectionGroups:
  refs: { sourceIpGroups: Microsoft.Network/ipGroups, destinationIpGroups: Microsoft.Network/ipGroups }
  errors: [{ code: FirewallPolicyRuleCollectionGroupUpdateNotAllowedWhenUpdatingOrDeleting, class: retry }, *faulted]
  source:
    - https://github.com/Azure/ResourceModules/pull/1325
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/19843

Microsoft.Network/ipGroups:
  errors: [*faulted]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/19843

Microsoft.Network/loadBalancers:
  immutable: [sku.name, sku.tier, properties.mode]
  derived:
    properties.frontendIPConfigurations[*].properties.subnet.id:
      ['properties.frontendIPConfigurations[*].properties.privateIPAddress']
  notSentBack:
    - paths: ['properties.probes[*].properties.requestPath']
      when: { path: 'properties.probes[*].properties.protocol', is: [Tcp] }
  source:
    - '@azure/arm-network 39.2.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/03ee5209365f64e74ad341374fc66c5bdc32ba43/website/docs/r/lb.html.markdown

Microsoft.Network/loadBalancers/backendAddressPools:
  referredToAs: ^loadBalancerBackendAddressPoolsId$
  unshownDefaults: { 'properties.loadBalancerBackendAddresses[*].properties.adminState': None }
  source:
    - recorded traffic of Azure/azure-cli

Microsoft.Network/natGateways:
  referredToAs: ^natGatewayId$
  immutable: [zones]
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/019172f8849fb63e9e8dde83066bf165306d9a10/articles/nat-gateway/faq.yml

Microsoft.Network/networkInterfaces:
  refs:
    applicationGatewayBackendAddressPools[*].id: true
  referredToAs: ^networkInterfacesId$
  derived:
    properties.ipConfigurations[*].properties.subnet.id: ['properties.ipConfigurations[*].properties.privateIPAddress']
  errors:
    - code: NicReservedForAnotherVm
      class: wait
      advice: Azure holds the interface for three minutes after its virtual machine has failed or gone
  falseByDefault: ['properties.ipConfigurations[*].properties.primary']
  source:
    - recorded traffic of Azure/azure-cli
    - https://github.com/Azure/karpenter-provider-azure/issues/92

Microsoft.Network/networkManagers:
  referredToAs: ^networkManagerId$

Microsoft.Network/networkManagers/networkGroups:
  referredToAs: ^networkGroupId$

Microsoft.Network/networkSecurityGroups:
  oneWriteAtATime: true
  referredToAs: ^networkSecurityGroupId$
  exclusive:
    - - properties.securityRules[*].properties.sourceAddressPrefix
      - properties.securityRules[*].properties.sourceAddressPrefixes
      - properties.securityRules[*].properties.sourceApplicationSecurityGroups
    - - properties.securityRules[*].properties.destinationAddressPrefix
      - properties.securityRules[*].properties.destinationAddressPrefixes
      - properties.securityRules[*].properties.destinationApplicationSecurityGroups
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/15279

Microsoft.Network/networkSecurityGroups/securityRules:
  listedWithParent: true
  exclusive:
    - [properties.sourceAddressPrefix, properties.sourceAddressPrefixes, properties.sourceApplicationSecurityGroups]
    - [
        properties.destinationAddressPrefix,
        properties.destinationAddressPrefixes,
        properties.destinationApplicationSecurityGroups,
      ]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/15279

Microsoft.Network/networkWatchers/flowLogs:
  refs:
    storageId: Microsoft.Storage/storageAccounts

Microsoft.Network/privateDnsZones:
  usage: { path: properties.numberOfRecordSets, unit: record sets, empty: 1 }
  referredToAs: ^privateDnsZoneId$
  source:
    - '@azure/arm-privatedns 4.0.0'
    - recorded traffic of Azure/azure-cli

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
  immutable: [properties.soaRecord.host]
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/0185e938dd5412a714faa433fd46cf67302c249b/articles/dns/dns-private-records.md

Microsoft.Network/privateDnsZones/SRV:
  kind: PrivateDnsSRVRecord
  isContent: true

Microsoft.Network/privateDnsZones/TXT:
  kind: PrivateDnsTXTRecord
  isContent: true

Microsoft.Network/privateDnsZones/virtualNetworkLinks:
  immutable: [properties.virtualNetwork.id]
  readiness: { path: properties.virtualNetworkLinkState, usable: [Completed] }
  source: ['@azure/arm-privatedns 4.0.0']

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
  # A target that is new or being updated gives these for a while.
  errors:
    - { code: InvalidPrivateLinkServiceId, class: wait }
    - { code: ConflictError, class: retry }
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go
    - https://github.com/MicrosoftDocs/azure-docs/blob/024c6fae2d45a8a1760a35abf913f49ac2700c1f/articles/private-link/manage-private-endpoint.md
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/00290f3bc4f621c9e571b1d2e311d2e858cc74b5/internal/services/network/private_endpoint_resource.go

Microsoft.Network/privateEndpoints/privateDnsZoneGroups:
  errors:
    - code: UpdatingPrivateDnsZoneIdOnPrivateDnsZoneConfigNotAllowed
      class: terminal
      advice: An entry of privateDnsZoneConfigs cannot move to another zone. Delete the zone group and create it again
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/27559

Microsoft.Network/privateLinkServices:
  refs: { 'loadBalancerFrontendIpConfigurations[*].id': true }

Microsoft.Network/publicIPAddresses:
  immutable: [properties.publicIPAddressVersion, properties.publicIPPrefix.id]
  referredToAs: publicIP(Address|Addresses|AddressesV6|s)Id$
  derived:
    properties.dnsSettings.domainNameLabel: [properties.dnsSettings.fqdn]
    properties.ddosSettings.protectionMode: [properties.ddosSettings.ddosProtectionPlan]
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go
    - '@azure/arm-network 39.2.0'
    - https://github.com/Azure/azure-sdk-for-java/issues/9852

Microsoft.Network/publicIPPrefixes:
  immutable: [properties.prefixLength, properties.publicIPAddressVersion]
  referredToAs: publicIPPrefix(es|esV6)?Id$
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/03913e724e0d20628378e4f9322233a7c0a51c07/website/docs/r/public_ip_prefix.html.markdown

Microsoft.Network/routeTables:
  oneWriteAtATime: true
  derived:
    properties.routes[*].properties.nextHopType: ['properties.routes[*].properties.nextHopIpAddress']
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/07c381936534e025cf6a2526b219b7dee84c1678/website/docs/r/route.html.markdown

Microsoft.Network/routeTables/routes:
  listedWithParent: true
  derived:
    properties.nextHopType: [properties.nextHopIpAddress]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/07c381936534e025cf6a2526b219b7dee84c1678/website/docs/r/route.html.markdown

Microsoft.Network/trafficmanagerprofiles/AzureEndpoints:
  kind: TrafficManagerAzureEndpoint

Microsoft.Network/trafficmanagerprofiles/ExternalEndpoints:
  kind: TrafficManagerExternalEndpoint

Microsoft.Network/trafficmanagerprofiles/NestedEndpoints:
  kind: TrafficManagerNestedEndpoint

Microsoft.Network/virtualHubs:
  referredToAs: ^virtualHubId$
  # A route server's hub says None until it has an IP configuration.
  readiness: { path: properties.routingState, usable: [Provisioned, None], busy: [Provisioning] }
  source: ['@azure/arm-network 39.2.0']

Microsoft.Network/virtualNetworkGateways:
  immutable: [properties.gatewayType, properties.vpnType]
  errors:
    - code: VpnClientConfigurationRadiusServerSecretIsInvalid
      class: terminal
      advice: Azure does not show a RADIUS secret, so the spec has to give each one from a Secret
    - code: CrossSeriesOrCrossGatewayGenenrationResizeNotSupported
      class: terminal
      advice: Go back to the gateway's sku, or make a new gateway
  source:
    - '@azure/arm-network 39.2.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/04854624794a2adc8a15e48959723240d680bc5d/website/docs/r/virtual_network_gateway.html.markdown
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/5535
    - https://github.com/Azure/azure-powershell/issues/11605

Microsoft.Network/virtualNetworks:
  oneWriteAtATime: true
  falseByDefault: [properties.enableVmProtection]
  referredToAs: ^(remote|source|registration|resolution)?virtualNetworks?Id$
  source: [recorded traffic of Azure/azure-cli]

Microsoft.Network/virtualNetworks/subnets:
  listedWithParent: true
  referredToAs: subnetId$|^(customerSubnet|virtualNetworkRulesId)$
  # Azure shows a single range in whichever of the two fields it was last given.
  shownAt: { 'properties.addressPrefixes[0]': properties.addressPrefix }
  errors:
    - code: SubnetDelegationsCannotChangeWhenSubnetUsedByResource
      class: wait
      advice: Move that resource out of the subnet, or delegate an empty subnet
    - message: requires any of the following delegation
      class: wait
      advice: Keep the delegation until the service that uses the subnet has left it
  source:
    - https://github.com/MicrosoftDocs/azure-docs/issues/39112
    - https://github.com/MicrosoftDocs/azure-docs/issues/92894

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
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/06a7088c68e9899632c82a31c5e383cc951a51b3/internal/services/network/virtual_network_peering_resource.go

Microsoft.Network/virtualWans:
  referredToAs: ^virtualWanId$

Microsoft.Network/vpnSites:
  referredToAs: ^remoteVpnSiteId$
