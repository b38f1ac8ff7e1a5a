# yaml-language-server: $schema=schema.json

Microsoft.ServiceBus/namespaces:
  connection:
    details:
      endpoint: { path: properties.serviceBusEndpoint, pick: '//([^:/]+)' }
    credentials:
      username: { action: listKeys, path: keyName, child: authorizationRules/RootManageSharedAccessKey }
      password: { action: listKeys, path: primaryKey, child: authorizationRules/RootManageSharedAccessKey }
      connectionString:
        { action: listKeys, path: primaryConnectionString, child: authorizationRules/RootManageSharedAccessKey }
    off: { path: properties.disableLocalAuth, when: [true] }
  dataChildren:
    lists: [queues, topics]

Microsoft.ServiceBus/namespaces/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }

Microsoft.ServiceBus/namespaces/queues/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }

Microsoft.ServiceBus/namespaces/topics:
  dataChildren:
    lists: [subscriptions]

Microsoft.ServiceBus/namespaces/topics/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }

Microsoft.ServiceBus/namespaces/topics/subscriptions:
  holdsData: true
