apiVersion: arm.m.crossplane.io/v1beta1
kind: ArmResource
metadata:
  name: shop-identity
spec:
  forProvider:
    type: Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31
    parentIdRef:
      name: shop
    body:
      location: westeurope
---
# Lets the identity read the account's blobs. Its GUID name is derived from the scope, the role and the principal.
apiVersion: arm.m.crossplane.io/v1beta1
kind: ArmResource
metadata:
  name: shop-reads-assets
spec:
  forProvider:
    type: Microsoft.Authorization/roleAssignments@2022-04-01
    parentIdRef:
      name: shop-assets
    body:
      properties:
        # Storage Blob Data Reader
        roleDefinitionId: /providers/Microsoft.Authorization/roleDefinitions/2a2b9908-6ea1-4ae2-8e65-a410df84e7d1
        principalType: ServicePrincipal
  valuesFrom:
    - path: properties.principalId
      resourceRef:
        name: shop-identity
      fieldPath: status.atProvider.properties.principalId
