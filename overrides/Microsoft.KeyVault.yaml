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

Microsoft.KeyVault/vaults/keys:
  kind: Key
  holdsData: true
  isContent: true
  immutable: [properties.kty, properties.keySize, properties.curveName]

Microsoft.KeyVault/vaults/secrets:
  holdsData: true
  isContent: true
