# yaml-language-server: $schema=schema.json

Microsoft.KeyVault/managedHSMs:
  names: { maxLength: 24 }
  createOnly: [properties.createMode]
  softDelete:
    records: deletedManagedHSMs
    formerId: properties.mhsmId
    recoveredBy: { path: properties.createMode, value: recover }
    purgedBy: POST
  oneWay: [properties.enablePurgeProtection, properties.enableSoftDelete]
  readiness:
    path: properties.provisioningState
    usable: [Succeeded, Activated]
    busy: [Provisioning, Updating, Deleting, SecurityDomainRestore, Restoring]
  source:
    - '@azure/arm-keyvault 5.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.KeyVault/managedHSMs/keys:
  holdsData: true
  immutable: [properties.kty, properties.keySize, properties.curveName]
  source:
    - '@azure/arm-keyvault 5.0.0'

Microsoft.KeyVault/vaults:
  names: { maxLength: 24 }
  createOnly: [properties.createMode]
  softDelete:
    records: deletedVaults
    formerId: properties.vaultId
    recoveredBy: { path: properties.createMode, value: recover }
    purgedBy: POST
  embeddedChildren: [properties.accessPolicies]
  immutable: [properties.softDeleteRetentionInDays]
  referredToAs: ^(keyVault|sourceVault)Id$
  falseByDefault:
    - properties.enabledForDeployment
    - properties.enabledForDiskEncryption
    - properties.enabledForTemplateDeployment
    - properties.enablePurgeProtection
    - properties.enableRbacAuthorization
  oneWay: [properties.enablePurgeProtection]
  connection:
    details:
      endpoint: { path: properties.vaultUri }
  unshownDefaults: { properties.networkAcls.bypass: AzureServices, properties.networkAcls.defaultAction: Allow }
  source:
    - '@azure/arm-keyvault 5.0.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/07d75621053498777b0d94a3a9741b26f144f458/internal/services/keyvault/key_vault_resource.go
    - https://github.com/Azure/azure-rest-api-specs/issues/18106
    - recorded traffic of Azure/azure-service-operator

Microsoft.KeyVault/vaults/accessPolicies:
  # One element of the vault's list, named by its principal's object ID.
  requests:
    create: { method: PUT, at: ../add }
    read: { at: ../.., select: 'properties.accessPolicies[objectId={name}]' }
    update: { method: PUT, at: ../replace }
    delete: { method: PUT, at: ../remove }
  source:
    - '@azure/arm-keyvault 5.0.0'
    - https://github.com/pulumi/pulumi-azure-native/blob/3d3791a529601d2cb2291af9f190c62663ed3c21/provider/pkg/resources/customresources/custom_keyvault_accesspolicy.go

Microsoft.KeyVault/vaults/keys:
  kind: Key
  holdsData: true
  isContent: true
  immutable: [properties.kty, properties.keySize, properties.curveName]
  source:
    - '@azure/arm-keyvault 5.0.0'

Microsoft.KeyVault/vaults/secrets:
  holdsData: true
  isContent: true
  requests:
    # ARM has no DELETE for a secret.
    delete: { method: DELETE, inVault: properties.secretUri, query: { api-version: '7.4' } }
  softDelete: { records: deletedsecrets, inVault: true, purgedBy: DELETE }
  source:
    - '@azure/arm-keyvault 5.0.0'
