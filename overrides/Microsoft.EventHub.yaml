# yaml-language-server: $schema=schema.json

Microsoft.EventHub/namespaces:
  names: { maxLength: 50 }
  connection:
    details:
      endpoint: { path: properties.serviceBusEndpoint, pick: '//([^:/]+)' }
    credentials:
      username: { action: listKeys, path: keyName, child: authorizationRules/RootManageSharedAccessKey }
      password: { action: listKeys, path: primaryKey, child: authorizationRules/RootManageSharedAccessKey }
      connectionString:
        { action: listKeys, path: primaryConnectionString, child: authorizationRules/RootManageSharedAccessKey }
    off: { path: properties.disableLocalAuth, when: [true] }
  asoOutputs:
    endpoint: { path: properties.serviceBusEndpoint }
    primaryKey:
      builtIn: password
    primaryConnectionString:
      builtIn: connectionString

Microsoft.EventHub/namespaces/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }
  builtIn: [RootManageSharedAccessKey]
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
    primaryConnectionString: { action: listKeys, path: primaryConnectionString }
    secondaryConnectionString: { action: listKeys, path: secondaryConnectionString }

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
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
    primaryConnectionString: { action: listKeys, path: primaryConnectionString }
    secondaryConnectionString: { action: listKeys, path: secondaryConnectionString }

Microsoft.EventHub/namespaces/eventhubs/consumergroups:
  builtIn: [$Default]

Microsoft.EventHub/namespaces/schemagroups:
  holdsData: true
