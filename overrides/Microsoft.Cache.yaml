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

Microsoft.Cache/redisEnterprise:
  holdsData: true
