# yaml-language-server: $schema=schema.json

Microsoft.ServiceBus/namespaces:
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
  moving: [sku.capacity]
  asoOutputs:
    endpoint: { path: properties.serviceBusEndpoint }
    primaryKey:
      builtIn: password
    primaryConnectionString:
      builtIn: connectionString

Microsoft.ServiceBus/namespaces/authorizationRules:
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

Microsoft.ServiceBus/namespaces/queues:
  isContent: true
  usage: { path: properties.messageCount, unit: messages }
  immutable:
    - properties.requiresSession
    - properties.requiresDuplicateDetection
    - properties.enablePartitioning
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go

Microsoft.ServiceBus/namespaces/queues/authorizationRules:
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

Microsoft.ServiceBus/namespaces/topics:
  isContent: true
  immutable: [properties.requiresDuplicateDetection, properties.enablePartitioning]
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go

Microsoft.ServiceBus/namespaces/topics/authorizationRules:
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

Microsoft.ServiceBus/namespaces/topics/subscriptions:
  names: { maxLength: 50 }
  holdsData: true
  isContent: true
  usage: { path: properties.messageCount, unit: messages }
  immutable: [properties.requiresSession]
