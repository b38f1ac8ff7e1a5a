apiVersion: network.azure.m.upbound.io/v1beta1
kind: VirtualNetwork
metadata: { name: hub }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    tags: { team: shop }
    addressSpace: [10.0.0.0/16]
    dnsServers: [10.0.0.4]
    flowTimeoutInMinutes: 10
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: Subnet
metadata: { name: apps }
spec:
  forProvider:
    resourceGroupName: shop
    virtualNetworkNameRef: { name: hub }
    addressPrefixes: [10.0.1.0/24]
    serviceEndpoints: [Microsoft.Storage]
    privateLinkServiceNetworkPoliciesEnabled: false
    delegation:
      - name: postgres
        serviceDelegation:
          {
            name: Microsoft.DBforPostgreSQL/flexibleServers,
            actions: [Microsoft.Network/virtualNetworks/subnets/join/action],
          }
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: SecurityGroup
metadata: { name: front }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    tags: { team: shop }
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: SecurityRule
metadata: { name: https }
spec:
  forProvider:
    resourceGroupName: shop
    networkSecurityGroupNameRef: { name: front }
    priority: 100
    direction: Inbound
    access: Allow
    protocol: Tcp
    description: From the office
    sourcePortRange: '*'
    destinationPortRanges: ['443', '8443']
    sourceAddressPrefixes: [203.0.113.0/24]
    destinationAddressPrefix: VirtualNetwork
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: RouteTable
metadata: { name: egress }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    bgpRoutePropagationEnabled: false
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: Route
metadata: { name: firewall }
spec:
  forProvider:
    resourceGroupName: shop
    routeTableNameRef: { name: egress }
    addressPrefix: 0.0.0.0/0
    nextHopType: VirtualAppliance
    nextHopInIpAddress: 10.0.0.4
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: PublicIP
metadata: { name: entry }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    allocationMethod: Static
    domainNameLabel: shop
    idleTimeoutInMinutes: 10
    zones: ['1']
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: NATGateway
metadata: { name: outbound }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    idleTimeoutInMinutes: 10
    zones: ['1']
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: LoadBalancer
metadata: { name: balancer }
spec:
  forProvider:
    resourceGroupName: shop
    location: West Europe
    frontendIpConfiguration: [{ name: entry, publicIpAddressIdRef: { name: entry } }]
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: DNSZone
metadata: { name: shop.example }
spec:
  forProvider:
    resourceGroupName: shop
    tags: { team: shop }
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: DNSARecord
metadata: { name: www }
spec:
  forProvider:
    resourceGroupName: shop
    tags: { team: shop }
    zoneNameRef: { name: shop.example }
    ttl: 300
    records: [203.0.113.1, 203.0.113.2]
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: DNSCNAMERecord
metadata: { name: cdn }
spec:
  forProvider:
    resourceGroupName: shop
    zoneNameRef: { name: shop.example }
    ttl: 60
    record: edge.example
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: PrivateDNSZone
metadata: { name: shop.internal }
spec:
  forProvider:
    resourceGroupName: shop
    tags: { team: shop }
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: PrivateDNSARecord
metadata: { name: db }
spec:
  forProvider:
    resourceGroupName: shop
    zoneNameRef: { name: shop.internal }
    ttl: 10
    records: [10.0.1.4]
---
apiVersion: network.azure.m.upbound.io/v1beta1
kind: PrivateDNSZoneVirtualNetworkLink
metadata: { name: hub-link }
spec:
  forProvider:
    resourceGroupName: shop
    privateDnsZoneNameRef: { name: shop.internal }
    virtualNetworkIdRef: { name: hub }
    registrationEnabled: true
