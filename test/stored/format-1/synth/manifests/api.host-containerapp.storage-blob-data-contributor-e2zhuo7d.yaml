# Written by armature synth, which keeps your edits and comments.
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: RoleAssignment
metadata:
  name: shop.api.host-containerapp.storage-blob-data-contributor-e2zhuo7d
  namespace: shop
  labels:
    armature.crossplane.io/app: shop
    armature.crossplane.io/entry: api
spec:
  forProvider:
    parentIdRef:
      apiVersion: storage.arm.m.crossplane.io/v1beta1
      kind: StorageAccount
      name: shop.files.storage.account
    properties:
      roleDefinitionName: Storage Blob Data Contributor
      principalType: ServicePrincipal
  valuesFrom:
    - path: properties.principalId
      resourceRef:
        apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
        kind: UserAssignedIdentity
        name: shop.api.host-containerapp.identity
      fieldPath: status.atProvider.properties.principalId
