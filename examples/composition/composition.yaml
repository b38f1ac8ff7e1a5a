# No resource here has a name. Crossplane generates them, and the provider fits them to Azure's rules.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: workspaces.platform.example.org
spec:
  compositeTypeRef: { apiVersion: platform.example.org/v1alpha1, kind: Workspace }
  mode: Pipeline
  pipeline:
    - step: resources
      functionRef: { name: function-patch-and-transform }
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        # Gathers the connection details below in a Secret that is named after the Workspace.
        writeConnectionSecretToRef:
          patches:
            - { type: FromCompositeFieldPath, fromFieldPath: metadata.name, toFieldPath: name }
        patchSets:
          - name: location
            patches:
              - { fromFieldPath: spec.location, toFieldPath: spec.forProvider.location }
        resources:
          - name: group
            base:
              apiVersion: resources.arm.m.crossplane.io/v1beta1
              kind: ResourceGroup
            patches:
              - { type: PatchSet, patchSetName: location }

          - name: files
            base:
              apiVersion: storage.arm.m.crossplane.io/v1beta1
              kind: StorageAccount
              spec:
                forProvider:
                  resourceGroupNameSelector: { matchControllerRef: true }
                  kind: StorageV2
                  properties: { minimumTlsVersion: TLS1_2, allowBlobPublicAccess: false }
            patches:
              - { type: PatchSet, patchSetName: location }
              - fromFieldPath: spec.redundancy
                toFieldPath: spec.forProvider.sku.name
                transforms: [{ type: string, string: { type: Format, fmt: Standard_%s } }]
              - fromFieldPath: metadata.name
                toFieldPath: spec.writeConnectionSecretToRef.name
                transforms: [{ type: string, string: { type: Format, fmt: '%s-files' } }]
              - type: ToCompositeFieldPath
                fromFieldPath: status.atProvider.properties.primaryEndpoints.blob
                toFieldPath: status.blobEndpoint
            connectionDetails:
              - { name: account, type: FromConnectionSecretKey, fromConnectionSecretKey: username }
              - { name: key, type: FromConnectionSecretKey, fromConnectionSecretKey: password }

          - name: identity
            base:
              apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
              kind: UserAssignedIdentity
              spec:
                forProvider:
                  resourceGroupNameSelector: { matchControllerRef: true }
            patches:
              - { type: PatchSet, patchSetName: location }

          - name: secrets
            base:
              apiVersion: keyvault.arm.m.crossplane.io/v1beta1
              kind: Vault
              spec:
                forProvider:
                  resourceGroupNameSelector: { matchControllerRef: true }
                  properties:
                    sku: { family: A, name: standard }
                    enableRbacAuthorization: true
                valuesFrom:
                  - path: properties.tenantId
                    resourceSelector: &identity
                      apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
                      kind: UserAssignedIdentity
                      matchControllerRef: true
                    fieldPath: status.atProvider.properties.tenantId
            patches:
              - { type: PatchSet, patchSetName: location }
              - type: ToCompositeFieldPath
                fromFieldPath: status.atProvider.properties.vaultUri
                toFieldPath: status.vaultUri

          - name: images
            base:
              apiVersion: containerregistry.arm.m.crossplane.io/v1beta1
              kind: Registry
              spec:
                forProvider:
                  resourceGroupNameSelector: { matchControllerRef: true }
                  sku: { name: Basic }
            patches:
              - { type: PatchSet, patchSetName: location }
              - type: ToCompositeFieldPath
                fromFieldPath: status.atProvider.properties.loginServer
                toFieldPath: status.loginServer

          - name: identity-pulls-images
            base:
              apiVersion: authorization.arm.m.crossplane.io/v1beta1
              kind: RoleAssignment
              spec:
                forProvider:
                  parentIdSelector:
                    apiVersion: containerregistry.arm.m.crossplane.io/v1beta1
                    kind: Registry
                    matchControllerRef: true
                  properties: { roleDefinitionName: AcrPull, principalType: ServicePrincipal }
                valuesFrom:
                  - path: properties.principalId
                    resourceSelector: *identity
                    fieldPath: status.atProvider.properties.principalId

          # The identity cannot be deleted while its role assignment is there.
          - name: identity-in-use
            base:
              apiVersion: protection.crossplane.io/v1beta1
              kind: Usage
              spec:
                replayDeletion: true
                of:
                  apiVersion: managedidentity.arm.m.crossplane.io/v1beta1
                  kind: UserAssignedIdentity
                  resourceSelector: { matchControllerRef: true }
                by:
                  apiVersion: authorization.arm.m.crossplane.io/v1beta1
                  kind: RoleAssignment
                  resourceSelector: { matchControllerRef: true }
