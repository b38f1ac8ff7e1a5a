# yaml-language-server: $schema=schema.json

Microsoft.KeyVault/managedHSMs:
  names: { maxLength: 24 }
  createOnly: [properties.createMode]
  softDelete:
    records: deletedManagedHSMs
    formerId: properties.mhsmId
    recoveredBy: { path: properties.createMode, value: recover }
    purgedBy: POST

Microsoft.KeyVault/managedHSMs/keys:
  holdsData: true
  immutable: [properties.kty, properties.keySize, properties.curveName]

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

Microsoft.KeyVault/vaults/secrets:
  holdsData: true
  isContent: true
