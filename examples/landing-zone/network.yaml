# A hub and a spoke, with private DNS for the vault and the database.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: connectivity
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
    resourceGroupNameRef: { name: connectivity }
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
    resourceGroupNameRef: { name: connectivity }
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
  name: spoke
spec:
  forProvider:
    resourceGroupNameRef: { name: connectivity }
    location: westeurope
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: nodes
spec:
  forProvider:
    parentIdRef: { name: spoke }
    properties:
      addressPrefix: 10.1.0.0/22
      networkSecurityGroup:
        idRef: { name: spoke }
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: endpoints
spec:
  forProvider:
    parentIdRef: { name: spoke }
    properties:
      addressPrefix: 10.1.4.0/24
      networkSecurityGroup:
        idRef: { name: spoke }
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: data
spec:
  forProvider:
    parentIdRef: { name: spoke }
    properties:
      addressPrefix: 10.1.5.0/24
      networkSecurityGroup:
        idRef: { name: spoke }
      delegations:
        - name: postgres
          properties:
            serviceName: Microsoft.DBforPostgreSQL/flexibleServers
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: PrivateDnsZone
metadata:
  name: vaults
  annotations:
    crossplane.io/external-name: privatelink.vaultcore.azure.net
spec:
  forProvider:
    resourceGroupNameRef: { name: connectivity }
    location: global
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetworkLink
metadata:
  name: vaults-hub
spec:
  forProvider:
    parentIdRef: { name: vaults }
    location: global
    properties:
      registrationEnabled: false
      virtualNetwork:
        idRef: { name: hub }
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetworkLink
metadata:
  name: vaults-spoke
spec:
  forProvider:
    parentIdRef: { name: vaults }
    location: global
    properties:
      registrationEnabled: false
      virtualNetwork:
        idRef: { name: spoke }
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: PrivateDnsZone
metadata:
  name: postgres
  annotations:
    crossplane.io/external-name: corp.private.postgres.database.azure.com
spec:
  forProvider:
    resourceGroupNameRef: { name: connectivity }
    location: global
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetworkLink
metadata:
  name: postgres-hub
spec:
  forProvider:
    parentIdRef: { name: postgres }
    location: global
    properties:
      registrationEnabled: false
      virtualNetwork:
        idRef: { name: hub }
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetworkLink
metadata:
  name: postgres-spoke
spec:
  forProvider:
    parentIdRef: { name: postgres }
    location: global
    properties:
      registrationEnabled: false
      virtualNetwork:
        idRef: { name: spoke }
