# yaml-language-server: $schema=schema.json

Microsoft.Communication/communicationServices:
  connection:
    details:
      endpoint: { path: properties.hostName }
    credentials:
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }
    off: { path: properties.disableLocalAuth, when: [true] }
  source:
    - '@azure/arm-communication 4.2.0'
