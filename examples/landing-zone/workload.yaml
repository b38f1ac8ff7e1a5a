# AKS and PostgreSQL in the spoke.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: workload
spec:
  forProvider:
    location: westeurope
---
apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
kind: UserAssignedIdentity
metadata:
  name: apps
spec:
  forProvider:
    resourceGroupNameRef: { name: workload }
    location: westeurope
---
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: RoleAssignment
metadata:
  name: apps-joins-nodes
spec:
  forProvider:
    parentIdRef: { apiVersion: network.arm.m.crossplane.io/v1beta1, kind: Subnet, name: nodes }
    properties:
      roleDefinitionName: Network Contributor
      principalType: ServicePrincipal
  valuesFrom:
    - path: properties.principalId
      resourceRef: { apiVersion: managedidentity.arm.m.crossplane.io/v1beta1, kind: UserAssignedIdentity, name: apps }
      fieldPath: status.atProvider.properties.principalId
---
apiVersion: containerservice.arm.m.crossplane.io/v1beta1
kind: ManagedCluster
metadata:
  name: apps
spec:
  forProvider:
    resourceGroupNameRef: { name: workload }
    location: westeurope
    identity:
      type: UserAssigned
      userAssignedIdentitiesRefs:
        - name: apps
    properties:
      dnsPrefix: apps
      networkProfile: { networkPlugin: azure, serviceCidr: 172.16.0.0/16, dnsServiceIP: 172.16.0.10 }
      agentPoolProfiles:
        - name: system
          mode: System
          vmSize: Standard_D2s_v5
          count: 2
          vnetSubnetIDRef: { name: nodes }
  arm:
    dependsOn:
      - { apiVersion: authorization.arm.m.crossplane.io/v1beta1, kind: RoleAssignment, name: apps-joins-nodes }
  writeConnectionSecretToRef:
    name: apps
---
apiVersion: dbforpostgresql.arm.m.crossplane.io/v1beta1
kind: FlexibleServer
metadata:
  name: orders
  annotations:
    # This name is unique in all of Azure, so choose your own.
    crossplane.io/external-name: armature-corp-orders
spec:
  forProvider:
    resourceGroupNameRef: { name: workload }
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
        delegatedSubnetResourceIdRef: { name: data }
        privateDnsZoneArmResourceIdRef: { name: postgres }
  arm:
    dependsOn:
      - { apiVersion: network.arm.m.crossplane.io/v1beta1, kind: VirtualNetworkLink, name: postgres-spoke }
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
