# yaml-language-server: $schema=schema.json

Microsoft.EventHub/namespaces:
  connection:
    details:
      endpoint: { path: properties.serviceBusEndpoint, pick: '//([^:/]+)' }
    credentials:
      username: { action: listKeys, path: keyName, child: authorizationRules/RootManageSharedAccessKey }
      password: { action: listKeys, path: primaryKey, child: authorizationRules/RootManageSharedAccessKey }
      connectionString:
        { action: listKeys, path: primaryConnectionString, child: authorizationRules/RootManageSharedAccessKey }
    off: { path: properties.disableLocalAuth, when: [true] }

Microsoft.EventHub/namespaces/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }
  builtIn: [RootManageSharedAccessKey]

Microsoft.EventHub/namespaces/eventhubs:
  holdsData: true
  isContent: true

Microsoft.EventHub/namespaces/eventhubs/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }

Microsoft.EventHub/namespaces/eventhubs/consumergroups:
  builtIn: [$Default]

Microsoft.EventHub/namespaces/schemagroups:
  holdsData: true
