# yaml-language-server: $schema=schema.json

Microsoft.Storage/storageAccounts:
  names: { maxLength: 24, hyphens: false }
  connection:
    details:
      endpoint: { path: properties.primaryEndpoints.blob }
      username: { path: name }
    credentials:
      password: { action: listKeys, path: 'keys[keyName=key1].value' }
      connectionString:
        - DefaultEndpointsProtocol=https;AccountName=
        - { path: name }
        - ;AccountKey=
        - { action: listKeys, path: 'keys[keyName=key1].value' }
        - ;EndpointSuffix=
        - { path: properties.primaryEndpoints, pick: '\.(?:blob|file)\.([^/"]+)' }
        # The name and the suffix do not give the hosts of an account in one of Azure's DNS zones.
        - { after: ';BlobEndpoint=', path: properties.primaryEndpoints.blob, pick: &zoned '^(https://[^.]+\.z\d+\..+)' }
        - { after: ';FileEndpoint=', path: properties.primaryEndpoints.file, pick: *zoned }
        - { after: ';QueueEndpoint=', path: properties.primaryEndpoints.queue, pick: *zoned }
        - { after: ';TableEndpoint=', path: properties.primaryEndpoints.table, pick: *zoned }
    off: { path: properties.allowSharedKeyAccess, when: [false] }
  upjetConnection:
    - keys:
        attribute.primary_access_key: &key1 { action: listKeys, path: 'keys[keyName=key1].value' }
        attribute.primary_connection_string:
          - DefaultEndpointsProtocol=https;AccountName=
          - { path: name }
          - ;AccountKey=
          - *key1
          - ;EndpointSuffix=
          - { path: properties.primaryEndpoints, pick: '\.(?:blob|file)\.([^/"]+)' }
        attribute.primary_blob_connection_string:
          - DefaultEndpointsProtocol=https;BlobEndpoint=
          - { path: properties.primaryEndpoints.blob }
          - ;AccountName=
          - { path: name }
          - ;AccountKey=
          - *key1
        attribute.secondary_access_key: &key2 { action: listKeys, path: 'keys[keyName=key2].value' }
        attribute.secondary_connection_string:
          - DefaultEndpointsProtocol=https;AccountName=
          - { path: name }
          - ;AccountKey=
          - *key2
          - ;EndpointSuffix=
          - { path: properties.primaryEndpoints, pick: '\.(?:blob|file)\.([^/"]+)' }
        attribute.secondary_blob_connection_string:
          - DefaultEndpointsProtocol=https;BlobEndpoint=
          - { path: properties.secondaryEndpoints.blob }
          - ;AccountName=
          - { path: name }
          - ;AccountKey=
          - *key2
      off:
        - { path: properties.allowSharedKeyAccess, when: [false] }
  immutable:
    - properties.isHnsEnabled
    - properties.isNfsV3Enabled
    - properties.dnsEndpointType
    - properties.encryption.requireInfrastructureEncryption
    - properties.immutableStorageWithVersioning.enabled
  asoOutputs:
    key1: { action: listKeys, path: 'keys[keyName=key1].value' }
    key2: { action: listKeys, path: 'keys[keyName=key2].value' }
    blobEndpoint: { path: properties.primaryEndpoints.blob }
    dfsEndpoint: { path: properties.primaryEndpoints.dfs }
    fileEndpoint: { path: properties.primaryEndpoints.file }
    queueEndpoint: { path: properties.primaryEndpoints.queue }
    tableEndpoint: { path: properties.primaryEndpoints.table }
    webEndpoint: { path: properties.primaryEndpoints.web }
  referredToAs: ^storageAccountId$
  oneWay: [properties.largeFileSharesState]
  falseByDefault:
    - properties.isHnsEnabled
    - properties.isNfsV3Enabled
    - properties.isSftpEnabled
    - properties.defaultToOAuthAuthentication
    - properties.encryption.requireInfrastructureEncryption
    - properties.immutableStorageWithVersioning.enabled
  unshown: [properties.customDomain.useSubDomainName]
  readiness: { path: properties.statusOfPrimary, usable: [available] }
  patchOnly: [kind]
  # The account's own identity reaches a key only once it exists, and has been given a role.
  afterCreate:
    - paths: [properties.encryption.keySource, properties.encryption.keyvaultproperties]
      when:
        - { path: properties.encryption.keySource, is: [Microsoft.Keyvault] }
        - { path: properties.encryption.identity.userAssignedIdentity, is: [null, ''] }
      meanwhile: { properties: { encryption: { keySource: Microsoft.Storage } } }
  errors:
    - code: KeyVaultAuthenticationFailure
      class: wait
      advice: Give the account's identity the role Key Vault Crypto Service Encryption User; a new role takes minutes to hold
  # A change of directory keeps the account busy for minutes after its answer.
  steps:
    - paths: [kind]
    - paths: [properties.azureFilesIdentityBasedAuthentication]
  derived:
    properties.encryption.keySource: [properties.encryption.keyvaultproperties, properties.encryption.identity]
    properties.encryption.keyvaultproperties.keyname: &keyVersion [properties.encryption.keyvaultproperties.keyversion]
    properties.encryption.keyvaultproperties.keyvaulturi: *keyVersion
  notSentBack: ['properties.networkAcls.virtualNetworkRules[*].state']
  clearedBy: { properties.customDomain.name: '' }
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/012ad308577ca7a4bcf96132a0e71b2819fa4a98/articles/storage/common/customer-managed-keys-configure-new-account.md
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0055cc03c344236d6fe0d4f7cd49ea31519d3b29/internal/services/storage/storage_account_resource.go
    - '@azure/arm-storage 21.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.Storage/storageAccounts/blobServices:
  defaultName: default
  falseByDefault:
    - properties.isVersioningEnabled
    - properties.automaticSnapshotPolicyEnabled
    - properties.changeFeed.enabled
    - properties.containerDeleteRetentionPolicy.enabled
    - properties.lastAccessTimeTrackingPolicy.enable
    - properties.restorePolicy.enabled
  # A policy that is off has no period.
  notSentBack:
    - {
        paths: [properties.deleteRetentionPolicy.days],
        when: { path: properties.deleteRetentionPolicy.enabled, is: [false] },
      }
    - { paths: [properties.restorePolicy.days], when: { path: properties.restorePolicy.enabled, is: [false] } }
    - { paths: [properties.changeFeed.retentionInDays], when: { path: properties.changeFeed.enabled, is: [false] } }
    - paths: [properties.containerDeleteRetentionPolicy.days]
      when: { path: properties.containerDeleteRetentionPolicy.enabled, is: [false] }
  source:
    - '@azure/arm-storage 21.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.Storage/storageAccounts/blobServices/containers:
  isContent: true
  builtIn: [$logs, $blobchangefeed]
  immutable: [properties.immutableStorageWithVersioning.enabled, properties.blobAccessPointConfiguration]
  source:
    - '@azure/arm-storage 21.0.0'

Microsoft.Storage/storageAccounts/blobServices/containers/immutabilityPolicies:
  absentWhen: [{ path: properties.state, is: [Deleted] }]
  exclusive: [[properties.allowProtectedAppendWrites, properties.allowProtectedAppendWritesAll]]
  # A locked policy refuses a PUT, and can only be extended.
  parts:
    - path: properties.immutabilityPeriodSinceCreationInDays
      write: { method: POST, at: extend, headers: { if-match: '*' } }
      within: properties.immutabilityPeriodSinceCreationInDays
      when: { path: properties.state, is: [Locked] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/051655889e8a1532634b8c410ded27c4aaa233df/internal/services/storage/storage_container_immutability_policy_resource.go
    - '@azure/arm-storage 21.0.0'

Microsoft.Storage/storageAccounts/encryptionScopes:
  immutable: [properties.requireInfrastructureEncryption]
  falseByDefault: [properties.requireInfrastructureEncryption]
  derived: { properties.source: [properties.keyVaultProperties] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0bbc56eb49605971111c83a3d6818f60243cb557/internal/services/storage/storage_encryption_scope_resource.go

Microsoft.Storage/storageAccounts/fileServices:
  defaultName: default
  derived: { properties.shareDeleteRetentionPolicy.enabled: [properties.shareDeleteRetentionPolicy.days] }
  # While the policy is off it shows 0 days, which is below the least that a write takes.
  notSentBack:
    - {
        paths: [properties.shareDeleteRetentionPolicy.days],
        when: { path: properties.shareDeleteRetentionPolicy.days, is: [0] },
      }
  source:
    - recorded traffic of Azure/azure-service-operator
    - '@azure/arm-storage 21.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.Storage/storageAccounts/fileServices/shares:
  immutable: [properties.enabledProtocols]
  isContent: true
  usage: { path: properties.shareUsageBytes, unit: bytes, query: { $expand: stats } }
  unshown: [properties.enabledProtocols, 'properties.signedIdentifiers[*].accessPolicy']
  # By default the share's snapshots go with it, and its usage does not count them.
  requests: { delete: { query: { $include: none } } }
  errors:
    - { code: ShareHasSnapshots, class: wait, advice: Delete its snapshots first }
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/16782
    - https://github.com/hashicorp/terraform-provider-azurerm/pull/14220
    - '@azure/arm-storage 21.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.Storage/storageAccounts/localUsers:
  unshown: [properties.sshAuthorizedKeys]
  source:
    - https://github.com/Azure/azure-rest-api-specs/issues/21866

Microsoft.Storage/storageAccounts/managementPolicies:
  defaultName: default
  errors:
    - code: MissingLastAccessTimeBasedTrackingPolicy
      class: wait
      advice: Enable lastAccessTimeTrackingPolicy on the account's blob service
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/1daee937f231d40b27db631909081ef2a98f1381/articles/azure-resource-manager/management/resource-name-rules.md
    - https://github.com/avinor/terraform-azurerm-storage-account/pull/19

Microsoft.Storage/storageAccounts/queueServices:
  defaultName: default
  source:
    - '@azure/arm-storage 21.0.0'

Microsoft.Storage/storageAccounts/queueServices/queues:
  isContent: true

Microsoft.Storage/storageAccounts/storageTaskAssignments:
  names: { maxLength: 24, hyphens: false }
  source:
    - https://github.com/Azure/bicep-types-az/tree/1f896de2db966ad91e8f7d7d981e11d32e4f5d8d/generated/storage

Microsoft.Storage/storageAccounts/tableServices:
  defaultName: default
  source:
    - '@azure/arm-storage 21.0.0'

Microsoft.Storage/storageAccounts/tableServices/tables:
  names: { maxLength: 63, hyphens: false }
  isContent: true
  builtIn: [$Metrics*]
  source:
    - https://github.com/Azure/bicep-types-az/tree/1f896de2db966ad91e8f7d7d981e11d32e4f5d8d/generated/storage
