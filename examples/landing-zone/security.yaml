# A private vault, and a storage account that is encrypted with a key from it.
apiVersion: resources.arm.m.crossplane.io/v1beta1
kind: ResourceGroup
metadata:
  name: security
spec:
  forProvider:
    location: westeurope
---
apiVersion: keyvault.arm.m.crossplane.io/v1beta1
kind: Vault
metadata:
  name: keys
  annotations:
    # This name is unique in all of Azure, so choose your own.
    crossplane.io/external-name: armature-corp-keys
spec:
  forProvider:
    resourceGroupNameRef: { name: security }
    location: westeurope
    properties:
      sku: { family: A, name: standard }
      enableRbacAuthorization: true
      enablePurgeProtection: true
      networkAcls: { defaultAction: Deny, bypass: AzureServices }
  valuesFrom:
    - path: properties.tenantId
      template: ${config.tenantId}
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: PrivateEndpoint
metadata:
  name: keys
spec:
  forProvider:
    resourceGroupNameRef: { name: security }
    location: westeurope
    properties:
      subnet:
        idRef: { name: endpoints }
      privateLinkServiceConnections:
        - name: vault
          properties:
            privateLinkServiceIdRef: { apiVersion: keyvault.arm.m.crossplane.io/v1beta1, kind: Vault, name: keys }
            groupIds: [vault]
---
apiVersion: network.arm.m.crossplane.io/v1beta1
kind: PrivateDnsZoneGroup
metadata:
  name: keys
spec:
  forProvider:
    parentIdRef: { name: keys }
    properties:
      privateDnsZoneConfigs:
        - name: vault
          properties:
            privateDnsZoneIdRef: { name: vaults }
---
apiVersion: keyvault.arm.m.crossplane.io/v1beta1
kind: Key
metadata:
  name: audit
spec:
  forProvider:
    parentIdRef: { name: keys }
    properties:
      kty: RSA
      keySize: 3072
---
# It is created without the key, and given it once the role below holds.
apiVersion: storage.arm.m.crossplane.io/v1beta1
kind: StorageAccount
metadata:
  name: audit
  annotations:
    # This name is unique in all of Azure, so choose your own.
    crossplane.io/external-name: armaturecorpaudit
spec:
  forProvider:
    resourceGroupNameRef: { name: security }
    location: westeurope
    kind: StorageV2
    sku: { name: Standard_ZRS }
    identity: { type: SystemAssigned }
    properties:
      minimumTlsVersion: TLS1_2
      encryption:
        keySource: Microsoft.Keyvault
  valuesFrom:
    - path: properties.encryption.keyvaultproperties.keyvaulturi
      resourceRef: { apiVersion: keyvault.arm.m.crossplane.io/v1beta1, kind: Vault, name: keys }
      fieldPath: status.atProvider.properties.vaultUri
    - path: properties.encryption.keyvaultproperties.keyname
      resourceRef: { apiVersion: keyvault.arm.m.crossplane.io/v1beta1, kind: Key, name: audit }
      fieldPath: status.atProvider.name
---
apiVersion: authorization.arm.m.crossplane.io/v1beta1
kind: RoleAssignment
metadata:
  name: audit-unwraps
spec:
  forProvider:
    parentIdRef: { apiVersion: keyvault.arm.m.crossplane.io/v1beta1, kind: Vault, name: keys }
    properties:
      roleDefinitionName: Key Vault Crypto Service Encryption User
      principalType: ServicePrincipal
  valuesFrom:
    - path: properties.principalId
      resourceRef: { apiVersion: storage.arm.m.crossplane.io/v1beta1, kind: StorageAccount, name: audit }
      fieldPath: status.atProvider.identity.principalId
