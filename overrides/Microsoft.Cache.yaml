# yaml-language-server: $schema=schema.json

Microsoft.Cache/redis:
  connection:
    details:
      endpoint: { path: properties.hostName }
      port: { path: properties.sslPort }
    credentials:
      password: { action: listKeys, path: primaryKey }
    off: { path: properties.disableAccessKeyAuthentication, when: [true] }
  holdsData: true
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
  referredToAs: ^linkedRedisCacheId$
  masks:
    properties.redisConfiguration.rdb-storage-connection-string: &keyHidden '\[key hidden\]'
    properties.redisConfiguration.aof-storage-connection-string-0: *keyHidden
    properties.redisConfiguration.aof-storage-connection-string-1: *keyHidden
  steps:
    - paths: [identity]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003ae81d2afb0c81df854144a8144a9d850a7d53/internal/services/redis/redis_cache_resource.go

Microsoft.Cache/redisEnterprise:
  holdsData: true

Microsoft.Cache/redisEnterprise/databases:
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
