# yaml-language-server: $schema=schema.json
VirtualNetwork:
  kind: network/VirtualNetwork
  fields:
    addressSpace: .addressSpace.addressPrefixes
    bgpCommunity: .bgpCommunities.virtualNetworkCommunity
    ddosProtectionPlan: { fields: { enable: .enableDdosProtection, id: .ddosProtectionPlan.id } }
    dnsServers: .dhcpOptions.dnsServers
    edgeZone: &edgeZone { to: extendedLocation.name, set: { extendedLocation.type: EdgeZone } }
    encryption: { to: .encryption, set: { enabled: true }, fields: { enforcement: enforcement } }
    flowTimeoutInMinutes: { to: .flowTimeoutInMinutes, rename: { 0: null } }
    ipAddressPool:
      to: .addressSpace.ipamPoolPrefixAllocations
      each: &ipam { id: { to: pool.id, ref: network/IpamPool }, numberOfIpAddresses: numberOfIpAddresses }
    location: location
    privateEndpointVnetPolicies: { to: .privateEndpointVNetPolicies, default: Disabled }
    subnet: { refuse: 'upjet only reports subnets here, and makes them from objects of the kind Subnet' }
    tags: tags
  status:
    guid: .resourceGuid

VirtualNetworkPeering:
  kind: network/VirtualNetworkPeering
  parent: resourceGroupName/virtualNetworkName
  fields:
    allowForwardedTraffic: { to: .allowForwardedTraffic, default: false }
    allowGatewayTransit: { to: .allowGatewayTransit, default: false }
    allowVirtualNetworkAccess: { to: .allowVirtualNetworkAccess, default: true }
    localSubnetNames: .localSubnetNames
    onlyIpv6PeeringEnabled: .enableOnlyIPv6Peering
    peerCompleteVirtualNetworksEnabled: { to: .peerCompleteVnets, default: true }
    remoteSubnetNames: .remoteSubnetNames
    remoteVirtualNetworkId: .remoteVirtualNetwork.id
    triggers: { warn: 'nothing syncs the peering when an address space changes: run az network vnet peering sync then' }
    useRemoteGateways: { to: .useRemoteGateways, default: false }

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
      each: *ipam
    privateEndpointNetworkPolicies: { to: .privateEndpointNetworkPolicies, default: Disabled }
    privateEndpointNetworkPoliciesEnabled: { to: .privateEndpointNetworkPolicies, as: enabled } # azurerm 3
    privateLinkServiceNetworkPoliciesEnabled: { to: .privateLinkServiceNetworkPolicies, as: enabled, default: true }
    serviceEndpointPolicyIds: .serviceEndpointPolicies[*].id
    serviceEndpoints: .serviceEndpoints[*].service
    sharingScope: .sharingScope

SubnetRouteTableAssociation:
  kind: network/Subnet
  partOf: subnetId
  fields:
    routeTableId: .routeTable.id

SubnetNetworkSecurityGroupAssociation:
  kind: network/Subnet
  partOf: subnetId
  fields:
    networkSecurityGroupId: .networkSecurityGroup.id

SubnetNATGatewayAssociation:
  kind: network/Subnet
  partOf: subnetId
  fields:
    natGatewayId: .natGateway.id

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
          privateConnectionResourceId: { to: .privateLinkServiceId, ref: network/PrivateLinkService }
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

PrivateLinkService:
  kind: network/PrivateLinkService
  fields:
    autoApprovalSubscriptionIds: .autoApproval.subscriptions
    destinationIpAddress: .destinationIPAddress
    enableProxyProtocol: .enableProxyProtocol
    fqdns: .fqdns
    loadBalancerFrontendIpConfigurationIds: .loadBalancerFrontendIpConfigurations[*].id
    location: location
    natIpConfiguration:
      to: .ipConfigurations
      each:
        name: name
        primary: .primary
        privateIpAddress: { to: .privateIPAddress, set: { .privateIPAllocationMethod: Static } }
        privateIpAddressVersion: { to: .privateIPAddressVersion, default: IPv4 }
        subnetId: .subnet.id
    proxyProtocolEnabled: .enableProxyProtocol
    tags: tags
    visibilitySubscriptionIds: .visibility.subscriptions
  status:
    alias: .alias

SecurityRule:
  kind: network/SecurityRule
  parent: resourceGroupName/networkSecurityGroupName
  fields: &securityRule
    access: .access
    description: .description
    destinationAddressPrefix: .destinationAddressPrefix
    destinationAddressPrefixes: .destinationAddressPrefixes
    destinationApplicationSecurityGroupIds: .destinationApplicationSecurityGroups[*].id
    destinationPortRange: .destinationPortRange
    destinationPortRanges: .destinationPortRanges
    direction: .direction
    priority: .priority
    protocol: .protocol
    sourceAddressPrefix: .sourceAddressPrefix
    sourceAddressPrefixes: .sourceAddressPrefixes
    sourceApplicationSecurityGroupIds: .sourceApplicationSecurityGroups[*].id
    sourcePortRange: .sourcePortRange
    sourcePortRanges: .sourcePortRanges

SecurityGroup:
  kind: network/NetworkSecurityGroup
  fields:
    location: location
    securityRule: { to: .securityRules, each: { <<: *securityRule, name: name } }
    tags: tags

ApplicationSecurityGroup:
  kind: network/ApplicationSecurityGroup
  fields:
    location: location
    tags: tags

Route:
  kind: network/Route
  parent: resourceGroupName/routeTableName
  fields: &route
    addressPrefix: .addressPrefix
    nextHopInIpAddress: .nextHopIpAddress
    nextHopType: .nextHopType

RouteTable:
  kind: network/RouteTable
  fields:
    bgpRoutePropagationEnabled: { to: .disableBgpRoutePropagation, as: not, default: true }
    disableBgpRoutePropagation: .disableBgpRoutePropagation # azurerm 3
    location: location
    route: { to: .routes, each: { <<: *route, name: name } }
    tags: tags

PublicIP:
  kind: network/PublicIPAddress
  fields:
    allocationMethod: .publicIPAllocationMethod
    ddosProtectionMode: { to: .ddosSettings.protectionMode, default: VirtualNetworkInherited }
    ddosProtectionPlanId: .ddosSettings.ddosProtectionPlan.id
    domainNameLabel: .dnsSettings.domainNameLabel
    domainNameLabelScope: .dnsSettings.domainNameLabelScope
    edgeZone: *edgeZone
    idleTimeoutInMinutes: { to: .idleTimeoutInMinutes, default: 4 }
    ipTags: { to: .ipTags, pairs: [ipTagType, tag] }
    ipVersion: { to: .publicIPAddressVersion, default: IPv4 }
    location: location
    publicIpPrefixId: .publicIPPrefix.id
    reverseFqdn: .dnsSettings.reverseFqdn
    sku: { to: sku.name, default: Standard }
    skuTier: { to: sku.tier, default: Regional }
    tags: tags
    zones: zones
  status:
    fqdn: .dnsSettings.fqdn
    ipAddress: .ipAddress

PublicIPPrefix:
  kind: network/PublicIPPrefix
  fields:
    customIpPrefixId: { to: .customIPPrefix.id, ref: network/CustomIpPrefix }
    ipVersion: { to: .publicIPAddressVersion, default: IPv4 }
    location: location
    prefixLength: { to: .prefixLength, default: 28 }
    sku: { to: sku.name, default: Standard }
    skuTier: { to: sku.tier, default: Regional }
    tags: tags
    zones: zones
  status:
    ipPrefix: .ipPrefix

NATGateway:
  kind: network/NatGateway
  fields:
    idleTimeoutInMinutes: { to: .idleTimeoutInMinutes, default: 4 }
    location: location
    skuName: { to: sku.name, default: Standard }
    tags: tags
    zones: zones
  status:
    resourceGuid: .resourceGuid

NATGatewayPublicIPAssociation:
  kind: network/NatGateway
  partOf: natGatewayId
  fields:
    publicIpAddressId: .publicIpAddresses[*].id

NATGatewayPublicIPPrefixAssociation:
  kind: network/NatGateway
  partOf: natGatewayId
  fields:
    publicIpPrefixId: .publicIpPrefixes[*].id

NetworkInterface:
  kind: network/NetworkInterface
  fields:
    acceleratedNetworkingEnabled:
      { to: .enableAcceleratedNetworking, default: false, formerly: enableAcceleratedNetworking }
    auxiliaryMode: .auxiliaryMode
    auxiliarySku: .auxiliarySku
    dnsServers: .dnsSettings.dnsServers
    edgeZone: *edgeZone
    internalDnsNameLabel: .dnsSettings.internalDnsNameLabel
    ipConfiguration:
      to: .ipConfigurations
      each:
        gatewayLoadBalancerFrontendIpConfigurationId: .gatewayLoadBalancer.id
        name: name
        primary: .primary
        privateIpAddress: { to: .privateIPAddress, unless: { privateIpAddressAllocation: Dynamic } }
        privateIpAddressAllocation: .privateIPAllocationMethod
        privateIpAddressVersion: { to: .privateIPAddressVersion, default: IPv4 }
        publicIpAddressId: .publicIPAddress.id
        subnetId: .subnet.id
    ipForwardingEnabled: { to: .enableIPForwarding, default: false, formerly: enableIpForwarding }
    location: location
    tags: tags
  status:
    appliedDnsServers: .dnsSettings.appliedDnsServers
    internalDomainNameSuffix: .dnsSettings.internalDomainNameSuffix
    macAddress: .macAddress
    privateIpAddress: .ipConfigurations[0].properties.privateIPAddress
    virtualMachineId: .virtualMachine.id

NetworkInterfaceSecurityGroupAssociation:
  kind: network/NetworkInterface
  partOf: networkInterfaceId
  fields:
    networkSecurityGroupId: .networkSecurityGroup.id

LoadBalancer:
  kind: network/LoadBalancer
  fields:
    edgeZone: *edgeZone
    frontendIpConfiguration:
      to: .frontendIPConfigurations
      each:
        gatewayLoadBalancerFrontendIpConfigurationId: .gatewayLoadBalancer.id
        name: name
        privateIpAddress: { to: .privateIPAddress, unless: { privateIpAddressAllocation: Dynamic } }
        privateIpAddressAllocation: .privateIPAllocationMethod
        privateIpAddressVersion: .privateIPAddressVersion
        publicIpAddressId: .publicIPAddress.id
        publicIpPrefixId: .publicIPPrefix.id
        subnetId: .subnet.id
        zones: zones
    location: location
    publicIpAddressId: &unsent { ignore: azurerm sends only that of a frontend }
    sku: { to: sku.name, default: Standard }
    skuTier: { to: sku.tier, default: Regional }
    subnetId: *unsent
    tags: tags
  status:
    frontendIpConfiguration: { to: .frontendIPConfigurations, each: { id: id, privateIpAddress: .privateIPAddress } }
    privateIpAddress: .frontendIPConfigurations[0].properties.privateIPAddress

LoadBalancerBackendAddressPool:
  kind: network/BackendAddressPool
  parent: loadbalancerId
  fields:
    synchronousMode: .syncMode
    tunnelInterface:
      to: .tunnelInterfaces
      each: { identifier: identifier, port: port, protocol: protocol, type: type }
    virtualNetworkId: .virtualNetwork.id

LoadBalancerProbe:
  kind: network/LoadBalancer
  partOf: loadbalancerId
  to: .probes
  set: { name: '{$name}' }
  fields:
    intervalInSeconds: { to: .intervalInSeconds, default: 15 }
    numberOfProbes: { to: .numberOfProbes, default: 2 }
    port: .port
    probeThreshold: { to: .probeThreshold, default: 1 }
    protocol: { to: .protocol, default: Tcp }
    requestPath: .requestPath

LoadBalancerRule:
  kind: network/LoadBalancer
  partOf: loadbalancerId
  to: .loadBalancingRules
  set: { name: '{$name}' }
  fields:
    backendAddressPoolIds: .backendAddressPools[*].id
    backendPort: .backendPort
    disableOutboundSnat: { to: .disableOutboundSnat, default: false }
    enableFloatingIp: .enableFloatingIP
    enableTcpReset: .enableTcpReset
    floatingIpEnabled: { to: .enableFloatingIP, default: false }
    frontendIpConfigurationName: { to: .frontendIPConfiguration.id, format: '{$id}/frontendIPConfigurations/{}' }
    frontendPort: .frontendPort
    idleTimeoutInMinutes: { to: .idleTimeoutInMinutes, default: 4 }
    loadDistribution: { to: .loadDistribution, default: Default }
    probeId: .probe.id
    protocol: .protocol
    tcpResetEnabled: .enableTcpReset

DNSZone:
  kind: network/DnsZone
  set: { location: global }
  fields:
    soaRecord:
      object: network/DnsSOARecord
      name: '@'
      fields:
        email: .SOARecord.email
        expireTime: { to: .SOARecord.expireTime, default: 2419200 }
        minimumTtl: { to: .SOARecord.minimumTTL, default: 300 }
        refreshTime: { to: .SOARecord.refreshTime, default: 3600 }
        retryTime: { to: .SOARecord.retryTime, default: 300 }
        serialNumber: { to: .SOARecord.serialNumber, default: 1 }
        tags: .metadata
        ttl: { to: .TTL, default: 3600 }
    tags: tags
  status:
    maxNumberOfRecordSets: .maxNumberOfRecordSets
    nameServers: .nameServers
    numberOfRecordSets: .numberOfRecordSets

DNSARecord:
  kind: network/DnsARecord
  parent: resourceGroupName/zoneName
  fields:
    records: .ARecords[*].ipv4Address
    tags: .metadata
    targetResourceId: { to: .targetResource.id, ref: network/PublicIPAddress }
    ttl: .TTL
  status: &record
    fqdn: .fqdn

DNSCNAMERecord:
  kind: network/DnsCNAMERecord
  parent: resourceGroupName/zoneName
  fields:
    record: .CNAMERecord.cname
    tags: .metadata
    targetResourceId: { to: .targetResource.id, ref: network/DnsCNAMERecord }
    ttl: .TTL
  status: *record

PrivateDNSZone:
  kind: network/PrivateDnsZone
  set: { location: global }
  fields:
    soaRecord:
      object: network/PrivateDnsSOARecord
      name: '@'
      fields:
        email: .soaRecord.email
        expireTime: { to: .soaRecord.expireTime, default: 2419200 }
        minimumTtl: { to: .soaRecord.minimumTtl, default: 10 }
        refreshTime: { to: .soaRecord.refreshTime, default: 3600 }
        retryTime: { to: .soaRecord.retryTime, default: 300 }
        tags: .metadata
        ttl: { to: .ttl, default: 3600 }
    tags: tags
  status:
    maxNumberOfRecordSets: .maxNumberOfRecordSets
    maxNumberOfVirtualNetworkLinks: .maxNumberOfVirtualNetworkLinks
    maxNumberOfVirtualNetworkLinksWithRegistration: .maxNumberOfVirtualNetworkLinksWithRegistration
    numberOfRecordSets: .numberOfRecordSets

PrivateDNSARecord:
  kind: network/PrivateDnsARecord
  parent: resourceGroupName/zoneName
  fields:
    records: .aRecords[*].ipv4Address
    tags: .metadata
    ttl: .ttl
  status: *record

PrivateDNSCNAMERecord:
  kind: network/PrivateDnsCNAMERecord
  parent: resourceGroupName/zoneName
  fields:
    record: .cnameRecord.cname
    tags: .metadata
    ttl: .ttl
  status: *record

PrivateDNSZoneVirtualNetworkLink:
  kind: network/VirtualNetworkLink
  parent: resourceGroupName/privateDnsZoneName
  set: { location: global }
  fields:
    registrationEnabled: { to: .registrationEnabled, default: false }
    resolutionPolicy: .resolutionPolicy
    tags: tags
    virtualNetworkId: .virtualNetwork.id

ApplicationGateway:
  kind: network/ApplicationGateway
  fields:
    authenticationCertificate: { to: .authenticationCertificates, each: { data: .data, name: name } }
    autoscaleConfiguration:
      to: .autoscaleConfiguration
      fields: { maxCapacity: { to: maxCapacity, rename: { 0: null } }, minCapacity: minCapacity }
    backend:
      to: .backendSettingsCollection
      each:
        clientIpPreservationEnabled: .enableL4ClientIpPreservation
        hostName: .hostName
        name: name
        port: .port
        probeName: &probe { to: .probe.id, format: '{$id}/probes/{}' }
        protocol: .protocol
        timeoutInSeconds: { to: .timeout, default: 30 }
        trustedRootCertificateNames:
          &roots { to: '.trustedRootCertificates[*].id', format: '{$id}/trustedRootCertificates/{}' }
    backendAddressPool:
      to: .backendAddressPools
      each:
        fqdns: .backendAddresses[*].fqdn
        ipAddresses: .backendAddresses[*].ipAddress
        name: name
    backendHttpSettings:
      to: .backendHttpSettingsCollection
      each:
        affinityCookieName: .affinityCookieName
        authenticationCertificate:
          to: .authenticationCertificates
          each: { name: { to: id, format: '{$id}/authenticationCertificates/{}' } }
        certificateChainValidationEnabled: .validateCertChainAndExpiry
        connectionDraining:
          { to: .connectionDraining, fields: { drainTimeoutSec: drainTimeoutInSec, enabled: enabled } }
        cookieBasedAffinity: .cookieBasedAffinity
        dedicatedBackendConnectionEnabled: .dedicatedBackendConnection
        hostName: .hostName
        name: name
        path: .path
        pickHostNameFromBackendAddress: { to: .pickHostNameFromBackendAddress, default: false }
        port: .port
        probeName: *probe
        protocol: .protocol
        requestTimeout: { to: .requestTimeout, default: 30 }
        sniName: .sniName
        sniValidationEnabled: .validateSNI
        trustedRootCertificateNames: *roots
    customErrorConfiguration: &errors
      to: .customErrorConfigurations
      each: { customErrorPageUrl: customErrorPageUrl, statusCode: statusCode }
    enableHttp2: .enableHttp2
    fipsEnabled: .enableFips
    firewallPolicyId: .firewallPolicy.id
    forceFirewallPolicyAssociation: .forceFirewallPolicyAssociation
    frontendIpConfiguration:
      to: .frontendIPConfigurations
      each:
        name: name
        privateIpAddress: .privateIPAddress
        privateIpAddressAllocation: { to: .privateIPAllocationMethod, default: Dynamic }
        privateLinkConfigurationName: { to: .privateLinkConfiguration.id, format: '{$id}/privateLinkConfigurations/{}' }
        publicIpAddressId: .publicIPAddress.id
        subnetId: .subnet.id
    frontendPort: { to: .frontendPorts, each: { name: name, port: .port } }
    gatewayIpConfiguration: { to: .gatewayIPConfigurations, each: { name: name, subnetId: .subnet.id } }
    global:
      to: .globalConfiguration
      fields: { requestBufferingEnabled: enableRequestBuffering, responseBufferingEnabled: enableResponseBuffering }
    http2Enabled: .enableHttp2
    httpListener:
      to: .httpListeners
      each:
        <<: &listener
          frontendIpConfigurationName: { to: .frontendIPConfiguration.id, format: '{$id}/frontendIPConfigurations/{}' }
          frontendPortName: { to: .frontendPort.id, format: '{$id}/frontendPorts/{}' }
          hostNames: .hostNames
          name: name
          protocol: .protocol
          sslCertificateName: { to: .sslCertificate.id, format: '{$id}/sslCertificates/{}' }
          sslProfileName: { to: .sslProfile.id, format: '{$id}/sslProfiles/{}' }
        customErrorConfiguration: *errors
        firewallPolicyId: .firewallPolicy.id
        hostName: .hostName
        requireSni: .requireServerNameIndication
    identity: { to: identity, fields: { type: type, identityIds: userAssignedIdentities } }
    listener: { to: .listeners, each: *listener }
    location: location
    privateLinkConfiguration:
      to: .privateLinkConfigurations
      each:
        ipConfiguration:
          to: .ipConfigurations
          each:
            name: name
            primary: .primary
            privateIpAddress: .privateIPAddress
            privateIpAddressAllocation: .privateIPAllocationMethod
            subnetId: .subnet.id
        name: name
    probe:
      to: .probes
      each:
        host: .host
        interval: .interval
        match: { to: .match, fields: { body: body, statusCode: statusCodes } }
        minimumServers: .minServers
        name: name
        path: .path
        pickHostNameFromBackendHttpSettings: .pickHostNameFromBackendHttpSettings
        port: { to: .port, rename: { 0: null } }
        protocol: .protocol
        proxyProtocolHeaderEnabled: .enableProbeProxyProtocolHeader
        timeout: .timeout
        unhealthyThreshold: .unhealthyThreshold
    redirectConfiguration:
      to: .redirectConfigurations
      each:
        includePath: { to: .includePath, default: false }
        includeQueryString: { to: .includeQueryString, default: false }
        name: name
        redirectType: .redirectType
        targetListenerName: { to: .targetListener.id, format: '{$id}/httpListeners/{}' }
        targetUrl: .targetUrl
    requestRoutingRule:
      to: .requestRoutingRules
      each:
        <<: &destination
          backendAddressPoolName: &pool { to: .backendAddressPool.id, format: '{$id}/backendAddressPools/{}' }
          backendHttpSettingsName: { to: .backendHttpSettings.id, format: '{$id}/backendHttpSettingsCollection/{}' }
          name: name
          redirectConfigurationName: { to: .redirectConfiguration.id, format: '{$id}/redirectConfigurations/{}' }
          rewriteRuleSetName: { to: .rewriteRuleSet.id, format: '{$id}/rewriteRuleSets/{}' }
        httpListenerName: { to: .httpListener.id, format: '{$id}/httpListeners/{}' }
        priority: { to: .priority, rename: { 0: null } }
        ruleType: .ruleType
        urlPathMapName: { to: .urlPathMap.id, format: '{$id}/urlPathMaps/{}' }
    rewriteRuleSet:
      to: .rewriteRuleSets
      each:
        name: name
        rewriteRule:
          to: .rewriteRules
          each:
            condition:
              to: conditions
              each:
                ignoreCase: { to: ignoreCase, default: false }
                negate: { to: negate, default: false }
                pattern: pattern
                variable: variable
            name: name
            requestHeaderConfiguration:
              to: actionSet.requestHeaderConfigurations
              # An empty value removes the header.
              each: &header { headerName: headerName, headerValue: { to: headerValue, default: '' } }
            responseHeaderConfiguration: { to: actionSet.responseHeaderConfigurations, each: *header }
            ruleSequence: ruleSequence
            url:
              to: actionSet.urlConfiguration
              fields:
                components: { ignore: it says which of the two others are sent }
                path: { to: modifiedPath, default: '', unless: { components: query_string_only } }
                queryString: { to: modifiedQueryString, default: '', unless: { components: path_only } }
                reroute: { to: reroute, default: false }
    routingRule:
      to: .routingRules
      set: { .ruleType: Basic }
      each:
        backendAddressPoolName: *pool
        backendName: { to: .backendSettings.id, format: '{$id}/backendSettingsCollection/{}' }
        listenerName: { to: .listener.id, format: '{$id}/listeners/{}' }
        name: name
        priority: .priority
    sku: { to: .sku, fields: { capacity: { to: capacity, rename: { 0: null } }, name: name, tier: tier } }
    sslCertificate:
      to: .sslCertificates
      each: { data: .data, keyVaultSecretId: .keyVaultSecretId, name: name, password: .password }
    sslPolicy: &sslPolicy
      to: .sslPolicy
      fields:
        cipherSuites: cipherSuites
        disabledProtocols: disabledSslProtocols
        minProtocolVersion: minProtocolVersion
        policyName: policyName
        policyType: policyType
    sslProfile:
      to: .sslProfiles
      each:
        name: name
        sslPolicy: *sslPolicy
        trustedClientCertificateNames:
          { to: '.trustedClientCertificates[*].id', format: '{$id}/trustedClientCertificates/{}' }
        verifyClientCertIssuerDn: .clientAuthConfiguration.verifyClientCertIssuerDN
        verifyClientCertificateIssuerDn: .clientAuthConfiguration.verifyClientCertIssuerDN
        verifyClientCertificateRevocation: .clientAuthConfiguration.verifyClientRevocation
    tags: tags
    trustedClientCertificate: { to: .trustedClientCertificates, each: { data: .data, name: name } }
    trustedRootCertificate:
      to: .trustedRootCertificates
      each: { data: .data, keyVaultSecretId: .keyVaultSecretId, name: name }
    urlPathMap:
      to: .urlPathMaps
      each:
        defaultBackendAddressPoolName: { to: .defaultBackendAddressPool.id, format: '{$id}/backendAddressPools/{}' }
        defaultBackendHttpSettingsName:
          { to: .defaultBackendHttpSettings.id, format: '{$id}/backendHttpSettingsCollection/{}' }
        defaultRedirectConfigurationName:
          { to: .defaultRedirectConfiguration.id, format: '{$id}/redirectConfigurations/{}' }
        defaultRewriteRuleSetName: { to: .defaultRewriteRuleSet.id, format: '{$id}/rewriteRuleSets/{}' }
        name: name
        pathRule:
          to: .pathRules
          each: { <<: *destination, firewallPolicyId: .firewallPolicy.id, paths: .paths }
    wafConfiguration:
      to: .webApplicationFirewallConfiguration
      fields:
        disabledRuleGroup: { to: disabledRuleGroups, each: { ruleGroupName: ruleGroupName, rules: rules } }
        enabled: enabled
        exclusion:
          to: exclusions
          each:
            matchVariable: matchVariable
            selector: { to: selector, default: '' }
            selectorMatchOperator: { to: selectorMatchOperator, default: '' }
        fileUploadLimitMb: { to: fileUploadLimitInMb, default: 100 }
        firewallMode: firewallMode
        maxRequestBodySizeKb: { to: maxRequestBodySizeInKb, default: 128 }
        requestBodyCheck: { to: requestBodyCheck, default: true }
        ruleSetType: { to: ruleSetType, default: OWASP }
        ruleSetVersion: ruleSetVersion
    zones: zones
