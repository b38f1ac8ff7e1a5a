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
  upjetConnection:
    - keys:
        attribute.default_primary_key:
          { action: listKeys, path: primaryKey, child: authorizationRules/RootManageSharedAccessKey }
        attribute.default_secondary_key:
          { action: listKeys, path: secondaryKey, child: authorizationRules/RootManageSharedAccessKey }
        attribute.default_primary_connection_string:
          { action: listKeys, path: primaryConnectionString, child: authorizationRules/RootManageSharedAccessKey }
        attribute.default_secondary_connection_string:
          { action: listKeys, path: secondaryConnectionString, child: authorizationRules/RootManageSharedAccessKey }
      off:
        - { path: properties.disableLocalAuth, when: [true] }
  moving: [sku.capacity]
  asoOutputs:
    endpoint: { path: properties.serviceBusEndpoint }
    primaryKey:
      builtIn: password
    primaryConnectionString:
      builtIn: connectionString
  readiness: { path: properties.status, usable: [Active] }
  source:
    - '@azure/arm-servicebus 6.1.0'
    - recorded traffic of Azure/azure-cli

Microsoft.ServiceBus/namespaces/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }
  upjetConnection: &upjet-rule
    - keys:
        attribute.primary_key: { action: listKeys, path: primaryKey }
        attribute.secondary_key: { action: listKeys, path: secondaryKey }
        attribute.primary_connection_string: { action: listKeys, path: primaryConnectionString }
        attribute.secondary_connection_string: { action: listKeys, path: secondaryConnectionString }
        attribute.primary_connection_string_alias: { action: listKeys, path: aliasPrimaryConnectionString }
        attribute.secondary_connection_string_alias: { action: listKeys, path: aliasSecondaryConnectionString }
  builtIn: [RootManageSharedAccessKey]
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
    primaryConnectionString: { action: listKeys, path: primaryConnectionString }
    secondaryConnectionString: { action: listKeys, path: secondaryConnectionString }
  alwaysExists: [RootManageSharedAccessKey]
  source:
    - '@azure/arm-servicebus 6.1.0'

Microsoft.ServiceBus/namespaces/migrationConfigurations:
  refs: { targetNamespace: Microsoft.ServiceBus/namespaces }

Microsoft.ServiceBus/namespaces/queues:
  isContent: true
  usage: { path: properties.messageCount, unit: messages }
  immutable:
    - properties.requiresSession
    - properties.requiresDuplicateDetection
    - properties.enablePartitioning
  readLagSeconds: 300
  notSentBack: &tierDefaults # Only Premium takes a message size, though every tier shows one.
    - { paths: [properties.maxMessageSizeInKilobytes], when: { path: properties.maxMessageSizeInKilobytes, is: [256] } }
    # With partitions it shows 16 times its size, which is refused. Only the default is safe to leave out.
    - { paths: [properties.maxSizeInMegabytes], when: { path: properties.maxSizeInMegabytes, is: [16384] } }
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0160b41d420be00963240ad0661a3accff339293/internal/services/servicebus/servicebus_queue_resource.go

Microsoft.ServiceBus/namespaces/queues/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }
  upjetConnection: *upjet-rule
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
    primaryConnectionString: { action: listKeys, path: primaryConnectionString }
    secondaryConnectionString: { action: listKeys, path: secondaryConnectionString }
  source:
    - '@azure/arm-servicebus 6.1.0'

Microsoft.ServiceBus/namespaces/topics:
  isContent: true
  immutable: [properties.requiresDuplicateDetection, properties.enablePartitioning]
  notSentBack: *tierDefaults
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go
    - https://github.com/Azure/azure-service-bus/issues/229

Microsoft.ServiceBus/namespaces/topics/authorizationRules:
  connection:
    details: {}
    credentials:
      username: { action: listKeys, path: keyName }
      password: { action: listKeys, path: primaryKey }
      connectionString: { action: listKeys, path: primaryConnectionString }
  upjetConnection: *upjet-rule
  asoOutputs:
    primaryKey: { action: listKeys, path: primaryKey }
    secondaryKey: { action: listKeys, path: secondaryKey }
    primaryConnectionString: { action: listKeys, path: primaryConnectionString }
    secondaryConnectionString: { action: listKeys, path: secondaryConnectionString }
  source:
    - '@azure/arm-servicebus 6.1.0'

Microsoft.ServiceBus/namespaces/topics/subscriptions:
  names: { maxLength: 50 }
  holdsData: true
  isContent: true
  usage: { path: properties.messageCount, unit: messages }
  immutable: [properties.requiresSession]
  source:
    - '@azure/arm-servicebus 6.1.0'
    - https://github.com/Azure/azure-rest-api-specs/issues/16679
    - https://github.com/MicrosoftDocs/azure-docs/blob/1daee937f231d40b27db631909081ef2a98f1381/articles/azure-resource-manager/management/resource-name-rules.md

Microsoft.ServiceBus/namespaces/topics/subscriptions/rules:
  alwaysExists: [$Default]
  builtIn: [$Default]
  # For minutes after its filter has changed, $Default reads as absent.
  readLagSeconds: 600
  unshown:
    [
      properties.action.requiresPreprocessing,
      properties.sqlFilter.requiresPreprocessing,
      properties.correlationFilter.requiresPreprocessing,
    ]
  exclusive: [[properties.sqlFilter, properties.correlationFilter]]
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/d4e7f88f24e2bc25ebd328c715e7cb10dc4517f7/provider/pkg/resources/customresources/custom_servicebus_defaultrule.go
    - recorded traffic of Azure/azure-service-operator
