apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
kind: UserAssignedIdentity
metadata:
  name: shop-identity
spec:
  forProvider:
    resourceGroupNameRef: { name: shop }
    location: westeurope
---
# Its GUID name is derived from the scope, the role and the principal.
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: RoleAssignment
metadata:
  name: shop-reads-assets
spec:
  forProvider:
    parentIdRef:
      apiVersion: storage.arm.m.crossplane.io/v1beta1
      kind: StorageAccount
      name: shop-assets
    properties:
      roleDefinitionName: Storage Blob Data Reader
      principalType: ServicePrincipal
  valuesFrom:
    - path: properties.principalId
      resourceRef:
        apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
        kind: UserAssignedIdentity
        name: shop-identity
      fieldPath: status.atProvider.properties.principalId
