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
        attribute.default_primary_connection_string_alias:
          { action: listKeys, path: aliasPrimaryConnectionString, child: authorizationRules/RootManageSharedAccessKey }
        attribute.default_secondary_connection_string_alias:
          {
            action: listKeys,
            path: aliasSecondaryConnectionString,
            child: authorizationRules/RootManageSharedAccessKey,
          }
      off:
        - { path: properties.disableLocalAuth, when: [true] }
  asoOutputs:
    endpoint: { path: properties.serviceBusEndpoint }
    primaryKey:
      builtIn: password
    primaryConnectionString:
      builtIn: connectionString
  readiness: { path: properties.status, usable: [Active] }
  moving:
    - { paths: [sku.capacity], when: { path: properties.isAutoInflateEnabled, is: [true] } }
  notSentBack:
    - { paths: [properties.maximumThroughputUnits], when: { path: properties.isAutoInflateEnabled, is: [false] } }
  # A PATCH would keep the maximum, which is refused without auto-inflate.
  putOnly: [properties.isAutoInflateEnabled]
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0102f942bf0f9a1d26fef87d7894d4635aec1149/internal/services/eventhub/eventhub_namespace_resource.go
    - recorded traffic of Azure/azure-cli

Microsoft.EventHub/namespaces/authorizationRules:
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
    - '@azure/arm-eventhub 6.0.0'

Microsoft.EventHub/namespaces/eventhubs:
  holdsData: true
  isContent: true
  oneWay: [properties.partitionCount]
  # Beside a description of the retention, the days have no effect.
  exclusive: [[properties.messageRetentionInDays, properties.retentionDescription]]
  notSentBack:
    - paths: [properties.messageRetentionInDays]
      when: { path: properties.retentionDescription.cleanupPolicy, is: [Compact, DeleteOrCompact] }
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003ae81d2afb0c81df854144a8144a9d850a7d53/website/docs/r/eventhub.html.markdown
    - https://github.com/Azure/bicep-registry-modules/pull/5132

Microsoft.EventHub/namespaces/eventhubs/authorizationRules:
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
    - '@azure/arm-eventhub 6.0.0'

Microsoft.EventHub/namespaces/eventhubs/consumergroups:
  builtIn: [$Default]
  alwaysExists: [$Default]
  source:
    - '@azure/arm-eventhub 6.0.0'

Microsoft.EventHub/namespaces/schemagroups:
  holdsData: true
