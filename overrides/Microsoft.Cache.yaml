# yaml-language-server: $schema=schema.json

Microsoft.Cache/redis:
  connection:
    details:
      endpoint: { path: properties.hostName }
      port: { path: properties.sslPort }
    credentials:
      password: { action: listKeys, path: primaryKey }
    off: { path: properties.disableAccessKeyAuthentication, when: [true] }
  upjetConnection:
    - keys:
        attribute.primary_access_key: { action: listKeys, path: primaryKey }
        attribute.secondary_access_key: { action: listKeys, path: secondaryKey }
        attribute.primary_connection_string:
          - { path: properties.hostName }
          - ':'
          - { path: properties.sslPort }
          - ',password='
          - { action: listKeys, path: primaryKey }
          - ',ssl=true,abortConnect=False'
        attribute.secondary_connection_string:
          - { path: properties.hostName }
          - ':'
          - { path: properties.sslPort }
          - ',password='
          - { action: listKeys, path: secondaryKey }
          - ',ssl=true,abortConnect=False'
      off:
        - { path: properties.disableAccessKeyAuthentication, when: [true] }
  holdsData: true
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
  referredToAs: ^linkedRedisCacheId$
  masks:
    properties.redisConfiguration.rdb-storage-connection-string: &keyHidden '\[key hidden\]'
    properties.redisConfiguration.aof-storage-connection-string-0: *keyHidden
    properties.redisConfiguration.aof-storage-connection-string-1: *keyHidden
  # A write that scales ignores the memory settings, and many of these are refused in each other's company.
  steps:
    - paths: [properties.sku]
    - paths: [properties.shardCount]
    - paths: [properties.replicasPerMaster, properties.replicasPerPrimary]
    - paths: [properties.redisVersion]
    - paths: [properties.publicNetworkAccess]
    - paths: [identity]
    - paths: [properties.redisConfiguration, properties.disableAccessKeyAuthentication]
  immutable: [properties.subnetId]
  derived:
    properties.sku:
      - properties.redisConfiguration.maxmemory-reserved
      - properties.redisConfiguration.maxfragmentationmemory-reserved
      - properties.redisConfiguration.maxmemory-delta
  exclusive: [[properties.replicasPerMaster, properties.replicasPerPrimary]]
  errors:
    - { status: 400, message: has linked servers, class: wait, advice: Delete its linkedServers first }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003ae81d2afb0c81df854144a8144a9d850a7d53/internal/services/redis/redis_cache_resource.go
    - https://github.com/hashicorp/terraform-provider-azurerm/issues/26026
    - https://github.com/MicrosoftDocs/azure-docs/pull/103743
    - recorded traffic of Azure/azure-service-operator

Microsoft.Cache/redis/firewallRules:
  names: { maxLength: 256, hyphens: false }
  source:
    - https://github.com/MicrosoftDocs/azure-docs/blob/1daee937f231d40b27db631909081ef2a98f1381/articles/azure-resource-manager/management/resource-name-rules.md

Microsoft.Cache/redisEnterprise:
  required: [publicNetworkAccess]
  holdsData: true
  readiness: &running
    path: properties.resourceState
    usable: [Running]
    busy: [Creating, Updating, Scaling, Moving, Enabling, Disabling, Deleting]
  connection:
    details:
      endpoint: { path: properties.hostName }
  upjetConnection:
    - keys:
        attribute.default_database.0.primary_access_key:
          { action: listKeys, path: primaryKey, child: databases/default }
        attribute.default_database.0.secondary_access_key:
          { action: listKeys, path: secondaryKey, child: databases/default }
  source:
    - '@azure/arm-redisenterprisecache 2.2.0'

Microsoft.Cache/redisEnterprise/databases:
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
  immutable: [properties.modules]
  readiness: *running
  connection:
    details:
      port: { path: properties.port }
    credentials:
      password: { action: listKeys, path: primaryKey }
    off: { path: properties.accessKeysAuthentication, when: [Disabled] }
  source:
    - '@azure/arm-redisenterprisecache 2.2.0'
    - recorded traffic of Azure/azure-service-operator
