# PostgreSQL with no public address and a generated password.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: orders
spec:
  forProvider:
    location: westeurope
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetwork
metadata:
  name: orders
spec:
  forProvider:
    resourceGroupNameRef: { name: orders }
    location: westeurope
    properties:
      addressSpace:
        addressPrefixes: [10.40.0.0/16]
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: orders-db
spec:
  forProvider:
    parentIdRef: { name: orders }
    properties:
      addressPrefix: 10.40.1.0/24
      delegations:
        - name: postgres
          properties:
            serviceName: Microsoft.DBforPostgreSQL/flexibleServers
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: PrivateDnsZone
metadata:
  name: orders
  annotations:
    crossplane.io/external-name: orders.private.postgres.database.azure.com
spec:
  forProvider:
    resourceGroupNameRef: { name: orders }
    location: global
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetworkLink
metadata:
  name: orders
spec:
  forProvider:
    parentIdRef: { name: orders }
    location: global
    properties:
      registrationEnabled: false
      virtualNetwork:
        idRef: { name: orders }
---
apiVersion: dbforpostgresql.arm.m.crossplane.io/v1beta1
kind: FlexibleServer
metadata:
  name: orders
  annotations:
    # This name is unique in all of Azure, so choose your own.
    crossplane.io/external-name: armature-orders
spec:
  forProvider:
    resourceGroupNameRef: { name: orders }
    location: westeurope
    sku: { name: Standard_B1ms, tier: Burstable }
    properties:
      version: '17'
      storage:
        storageSizeGB: 32
      administratorLogin: shop
      administratorLoginPasswordSecretRef: { name: orders-admin, key: password, generate: true }
      network:
        publicNetworkAccess: Disabled
        delegatedSubnetResourceIdRef: { name: orders-db }
        privateDnsZoneArmResourceIdRef: { name: orders }
  writeConnectionSecretToRef:
    name: orders
---
apiVersion: dbforpostgresql.arm.m.crossplane.io/v1beta1
kind: Database
metadata:
  name: orders
spec:
  forProvider:
    parentIdRef: { name: orders }
    properties:
      charset: UTF8
      collation: en_US.utf8
