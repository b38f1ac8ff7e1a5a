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

Microsoft.Cache/redisEnterprise:
  holdsData: true

Microsoft.Cache/redisEnterprise/databases:
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
