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
  immutable:
    - properties.isHnsEnabled
    - properties.isNfsV3Enabled
    - properties.dnsEndpointType
    - properties.encryption.requireInfrastructureEncryption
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
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go

Microsoft.Storage/storageAccounts/blobServices:
  defaultName: default

Microsoft.Storage/storageAccounts/blobServices/containers:
  isContent: true
  builtIn: [$logs, $blobchangefeed]

Microsoft.Storage/storageAccounts/blobServices/containers/immutabilityPolicies:
  absentWhen: [{ path: properties.state, is: [Deleted] }]
  exclusive: [[properties.allowProtectedAppendWrites, properties.allowProtectedAppendWritesAll]]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/051655889e8a1532634b8c410ded27c4aaa233df/internal/services/storage/storage_container_immutability_policy_resource.go

Microsoft.Storage/storageAccounts/fileServices:
  defaultName: default
  derived: { properties.shareDeleteRetentionPolicy.enabled: [properties.shareDeleteRetentionPolicy.days] }
  source:
    - recorded traffic of stolostron/azure-service-operator

Microsoft.Storage/storageAccounts/fileServices/shares:
  immutable: [properties.enabledProtocols]
  isContent: true
  usage: { path: properties.shareUsageBytes, unit: bytes, query: { $expand: stats } }

Microsoft.Storage/storageAccounts/managementPolicies:
  defaultName: default

Microsoft.Storage/storageAccounts/queueServices:
  defaultName: default

Microsoft.Storage/storageAccounts/queueServices/queues:
  isContent: true

Microsoft.Storage/storageAccounts/storageTaskAssignments:
  names: { maxLength: 24, hyphens: false }

Microsoft.Storage/storageAccounts/tableServices:
  defaultName: default

Microsoft.Storage/storageAccounts/tableServices/tables:
  names: { maxLength: 63, hyphens: false }
  isContent: true
  builtIn: [$Metrics*]
