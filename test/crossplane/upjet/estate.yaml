# Live objects of both scopes, with an association and a generated password.
apiVersion: azure.upbound.io/v1beta1
kind: ResourceGroup
metadata: { name: estate, labels: { team: orders } }
spec:
  deletionPolicy: Orphan
  forProvider: { location: westeurope }
---
apiVersion: network.azure.upbound.io/v1beta2
kind: VirtualNetwork
metadata: { name: hub }
spec:
  forProvider: { resourceGroupNameRef: { name: estate }, location: westeurope, addressSpace: [10.0.0.0/16] }
---
apiVersion: network.azure.upbound.io/v1beta2
kind: Subnet
metadata: { name: apps }
spec:
  forProvider:
    resourceGroupNameRef: { name: estate }
    virtualNetworkNameRef: { name: hub }
    addressPrefixes: [10.0.1.0/24]
---
apiVersion: network.azure.upbound.io/v1beta1
kind: SecurityGroup
metadata: { name: apps }
spec:
  forProvider: { resourceGroupNameRef: { name: estate }, location: westeurope }
---
apiVersion: network.azure.upbound.io/v1beta1
kind: SubnetNetworkSecurityGroupAssociation
metadata: { name: apps }
spec:
  forProvider: { subnetIdRef: { name: apps }, networkSecurityGroupIdRef: { name: apps } }
---
apiVersion: dbforpostgresql.azure.m.upbound.io/v1beta1
kind: FlexibleServer
metadata: { name: estate-orders, namespace: platform }
spec:
  forProvider:
    resourceGroupNameRef: { name: estate }
    location: westeurope
    version: '16'
    skuName: B_Standard_B1ms
    storageMb: 32768
    administratorLogin: shop
    autoGeneratePassword: true
    administratorPasswordSecretRef: { name: orders-admin, key: password }
  writeConnectionSecretToRef: { name: orders }
