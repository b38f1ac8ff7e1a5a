# A cluster whose pods, under the service account shop/api, act as an Azure identity with no secret.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: aks
spec:
  forProvider:
    location: westeurope
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: VirtualNetwork
metadata:
  name: aks
spec:
  forProvider:
    resourceGroupNameRef: { name: aks }
    location: westeurope
    properties:
      addressSpace:
        addressPrefixes: [10.30.0.0/16]
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: Subnet
metadata:
  name: aks-nodes
spec:
  forProvider:
    parentIdRef: { name: aks }
    properties:
      addressPrefix: 10.30.0.0/22
---
apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
kind: UserAssignedIdentity
metadata:
  name: aks-control-plane
spec:
  forProvider:
    resourceGroupNameRef: { name: aks }
    location: westeurope
---
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: RoleAssignment
metadata:
  name: aks-joins-nodes
spec:
  forProvider:
    parentIdRef:
      apiVersion: network.arm.m.crossplane.io/v1beta1
      kind: Subnet
      name: aks-nodes
    properties:
      roleDefinitionName: Network Contributor
      principalType: ServicePrincipal
  valuesFrom:
    - path: properties.principalId
      resourceRef:
        apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
        kind: UserAssignedIdentity
        name: aks-control-plane
      fieldPath: status.atProvider.properties.principalId
---
apiVersion: containerservice.arm.m.crossplane.io/v1beta1
kind: ManagedCluster
metadata:
  name: aks
spec:
  forProvider:
    resourceGroupNameRef: { name: aks }
    location: westeurope
    identity:
      type: UserAssigned
      userAssignedIdentitiesRefs:
        - name: aks-control-plane
    properties:
      dnsPrefix: shop
      oidcIssuerProfile:
        enabled: true
      securityProfile:
        workloadIdentity:
          enabled: true
      agentPoolProfiles:
        - name: system
          mode: System
          vmSize: Standard_D2s_v5
          enableAutoScaling: true
          minCount: 2
          maxCount: 5
          vnetSubnetIDRef: { name: aks-nodes }
  # The autoscaler owns the count once the cluster exists.
  initProvider:
    properties:
      agentPoolProfiles:
        - name: system
          count: 2
  writeConnectionSecretToRef:
    name: aks
---
apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
kind: UserAssignedIdentity
metadata:
  name: aks-api
spec:
  forProvider:
    resourceGroupNameRef: { name: aks }
    location: westeurope
---
apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
kind: FederatedIdentityCredential
metadata:
  name: aks-api
spec:
  forProvider:
    parentIdRef: { name: aks-api }
    properties:
      subject: system:serviceaccount:shop:api
      audiences: [api://AzureADTokenExchange]
  valuesFrom:
    - path: properties.issuer
      resourceRef:
        apiVersion: containerservice.arm.m.crossplane.io/v1beta1
        kind: ManagedCluster
        name: aks
      fieldPath: status.atProvider.properties.oidcIssuerProfile.issuerURL
