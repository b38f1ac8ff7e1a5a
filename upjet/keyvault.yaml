# yaml-language-server: $schema=schema.json
AccessPolicy:
  kind: keyvault/Vault
  partOf: keyVaultId
  to: .accessPolicies
  fields: &policy
    applicationId: applicationId
    certificatePermissions: permissions.certificates
    keyPermissions: permissions.keys
    objectId: objectId
    secretPermissions: permissions.secrets
    storagePermissions: permissions.storage
    tenantId: tenantId

Key:
  kind: keyvault/Key
  parent: keyVaultId
  name: '{name}'
  warn: 'ARM can create a key, but neither change nor delete one: do that in the vault itself'
  fields:
    curve: { to: .curveName, rename: { SECP256K1: P-256K } }
    expirationDate: { to: .attributes.exp, as: epoch }
    keyOpts: .keyOps
    keySize: .keySize
    keyType: .kty
    notBeforeDate: { to: .attributes.nbf, as: epoch }
    rotationPolicy:
      to: .rotationPolicy
      fields:
        automatic:
          to: lifetimeActions
          set: { action.type: rotate }
          each: { timeAfterCreation: trigger.timeAfterCreate, timeBeforeExpiry: trigger.timeBeforeExpiry }
        expireAfter: attributes.expiryTime
        notifyBeforeExpiry:
          to: lifetimeActions[*].trigger.timeBeforeExpiry
          set: { 'lifetimeActions[*].action.type': notify }
    tags: tags
  status:
    id: .keyUriWithVersion
    resourceVersionlessId: id
    versionlessId: .keyUri

Secret:
  kind: keyvault/Secret
  parent: keyVaultId
  name: '{name}'
  fields:
    contentType: .contentType
    expirationDate: { to: .attributes.exp, as: epoch }
    notBeforeDate: { to: .attributes.nbf, as: epoch }
    tags: tags
    value: .value
    valueWo: .value
    valueWoVersion: { ignore: a changed value is sent by itself }
  status:
    id: .secretUriWithVersion
    resourceVersionlessId: id
    versionlessId: .secretUri

Vault:
  kind: keyvault/Vault
  set: { .sku.family: A }
  fields:
    accessPolicy: { to: .accessPolicies, each: *policy, initial: [] }
    contact: { refuse: 'certificate contacts are set in the vault itself, which ARM does not reach' }
    enableRbacAuthorization: .enableRbacAuthorization
    enabledForDeployment: .enabledForDeployment
    enabledForDiskEncryption: .enabledForDiskEncryption
    enabledForTemplateDeployment: .enabledForTemplateDeployment
    location: location
    networkAcls:
      to: .networkAcls
      fields:
        bypass: bypass
        defaultAction: defaultAction
        ipRules: ipRules[*].value
        virtualNetworkSubnetIds: virtualNetworkRules[*].id
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    # Azure refuses false.
    purgeProtectionEnabled: { to: .enablePurgeProtection, values: { true: true, false: null } }
    # At this API version Azure's own default is true.
    rbacAuthorizationEnabled: { to: .enableRbacAuthorization, initial: false }
    skuName: .sku.name
    softDeleteRetentionDays: { to: .softDeleteRetentionInDays, initial: 90 }
    tags: tags
    tenantId: .tenantId
  status:
    vaultUri: .vaultUri
