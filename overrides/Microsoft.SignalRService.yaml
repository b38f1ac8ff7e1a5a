# yaml-language-server: $schema=schema.json

Microsoft.SignalRService/signalR:
  connection:
    details:
      endpoint: { path: properties.hostName }
    credentials:
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }
    off: { path: properties.disableLocalAuth, when: [true] }
  source:
    - '@azure/arm-signalr 5.2.0'

Microsoft.SignalRService/webPubSub:
  connection:
    details:
      endpoint: { path: properties.hostName }
    credentials:
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }
    off: { path: properties.disableLocalAuth, when: [true] }
  source:
    - '@azure/arm-webpubsub 1.2.0'
