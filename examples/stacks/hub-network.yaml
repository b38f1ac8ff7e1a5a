# A hub and a peered spoke. The spoke is closed to the internet, and goes out through a NAT gateway.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: hub
spec:
  forProvider:
    location: westeurope
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetwork
metadata:
  name: hub
spec:
  forProvider:
    resourceGroupNameRef: { name: hub }
    location: westeurope
    properties:
      addressSpace:
        addressPrefixes: [10.0.0.0/16]
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetwork
metadata:
  name: spoke
spec:
  forProvider:
    resourceGroupNameRef: { name: hub }
    location: westeurope
    properties:
      addressSpace:
        addressPrefixes: [10.1.0.0/16]
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetworkPeering
metadata:
  name: hub-to-spoke
spec:
  forProvider:
    parentIdRef: { name: hub }
    properties:
      remoteVirtualNetwork:
        idRef: { name: spoke }
      allowForwardedTraffic: true
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetworkPeering
metadata:
  name: spoke-to-hub
spec:
  forProvider:
    parentIdRef: { name: spoke }
    properties:
      remoteVirtualNetwork:
        idRef: { name: hub }
      allowForwardedTraffic: true
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: NetworkSecurityGroup
metadata:
  name: spoke-apps
spec:
  forProvider:
    resourceGroupNameRef: { name: hub }
    location: westeurope
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: SecurityRule
metadata:
  name: https-from-hub
spec:
  forProvider:
    parentIdRef: { name: spoke-apps }
    properties:
      priority: 100
      direction: Inbound
      access: Allow
      protocol: Tcp
      sourceAddressPrefix: 10.0.0.0/16
      sourcePortRange: '*'
      destinationAddressPrefix: '*'
      destinationPortRange: '443'
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: PublicIPAddress
metadata:
  name: spoke-egress
spec:
  forProvider:
    resourceGroupNameRef: { name: hub }
    location: westeurope
    sku:
      name: Standard
    properties:
      publicIPAllocationMethod: Static
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: NatGateway
metadata:
  name: spoke-egress
spec:
  forProvider:
    resourceGroupNameRef: { name: hub }
    location: westeurope
    sku:
      name: Standard
    properties:
      publicIpAddresses:
        - idRef: { name: spoke-egress }
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: spoke-apps
spec:
  forProvider:
    parentIdRef: { name: spoke }
    properties:
      addressPrefix: 10.1.1.0/24
      networkSecurityGroup:
        idRef: { name: spoke-apps }
      natGateway:
        idRef: { name: spoke-egress }
