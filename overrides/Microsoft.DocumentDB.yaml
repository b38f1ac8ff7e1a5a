# yaml-language-server: $schema=schema.json

Microsoft.DocumentDB/databaseAccounts:
  names: { maxLength: 50 }
  createOnly: [properties.createMode, properties.restoreParameters]
  immutable: [kind, properties.enableFreeTier]
  untaggedChildren: true
  connection:
    details:
      endpoint: { path: properties.documentEndpoint }
    credentials:
      password: { action: listKeys, path: primaryMasterKey }
      connectionString: { action: listConnectionStrings, path: 'connectionStrings[0].connectionString' }
    off: { path: properties.disableLocalAuth, when: [true] }
  upjetConnection:
    - keys:
        attribute.primary_key: { action: listKeys, path: primaryMasterKey }
        attribute.secondary_key: { action: listKeys, path: secondaryMasterKey }
        attribute.primary_readonly_key: { action: listKeys, path: primaryReadonlyMasterKey }
        attribute.secondary_readonly_key: { action: listKeys, path: secondaryReadonlyMasterKey }
        attribute.primary_sql_connection_string:
          {
            action: listConnectionStrings,
            path: 'connectionStrings[description=Primary SQL Connection String].connectionString',
          }
        attribute.secondary_sql_connection_string:
          {
            action: listConnectionStrings,
            path: 'connectionStrings[description=Secondary SQL Connection String].connectionString',
          }
        attribute.primary_readonly_sql_connection_string:
          {
            action: listConnectionStrings,
            path: 'connectionStrings[description=Primary Read-Only SQL Connection String].connectionString',
          }
        attribute.secondary_readonly_sql_connection_string:
          {
            action: listConnectionStrings,
            path: 'connectionStrings[description=Secondary Read-Only SQL Connection String].connectionString',
          }
        attribute.primary_mongodb_connection_string:
          {
            action: listConnectionStrings,
            path: 'connectionStrings[description=Primary MongoDB Connection String].connectionString',
          }
        attribute.secondary_mongodb_connection_string:
          {
            action: listConnectionStrings,
            path: 'connectionStrings[description=Secondary MongoDB Connection String].connectionString',
          }
        attribute.primary_readonly_mongodb_connection_string:
          {
            action: listConnectionStrings,
            path: 'connectionStrings[description=Primary Read-Only MongoDB Connection String].connectionString',
          }
        attribute.secondary_readonly_mongodb_connection_string:
          {
            action: listConnectionStrings,
            path: 'connectionStrings[description=Secondary Read-Only MongoDB Connection String].connectionString',
          }
      off:
        - { path: properties.disableLocalAuth, when: [true] }
  asoOutputs:
    primaryMasterKey: { action: listKeys, path: primaryMasterKey }
    secondaryMasterKey: { action: listKeys, path: secondaryMasterKey }
    primaryReadonlyMasterKey: { action: listKeys, path: primaryReadonlyMasterKey }
    secondaryReadonlyMasterKey: { action: listKeys, path: secondaryReadonlyMasterKey }
  # The default identity has to be attached before it is named.
  steps:
    - paths: [properties.backupPolicy]
    - paths: [properties.enableMultipleWriteLocations]
    - paths: [properties.locations]
    - paths: [identity]
    - paths: [properties.defaultIdentity]
  deleteFailedCreate: true
  oneWay: [properties.enableAnalyticalStorage]
  moving:
    - paths: ['properties.locations[*].failoverPriority']
      when: { path: properties.enableAutomaticFailover, is: [true] }
  derived:
    properties.backupPolicy.type:
      [properties.backupPolicy.periodicModeProperties, properties.backupPolicy.continuousModeProperties]
  notSentBack: [properties.backupPolicy.migrationState, properties.customerManagedKeyStatus]
  errors:
    - code: ServiceUnavailable
      message: high demand
      class: terminal
      advice: The region has no capacity for it; choose another, or ask Azure for access
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/005ae2a8311e6d2ef5bf98f7837d3803d02af76c/internal/services/cosmos/cosmosdb_account_resource.go
    - https://github.com/Azure/bicep-types-az/issues/1940
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/003ae81d2afb0c81df854144a8144a9d850a7d53/website/docs/r/cosmosdb_account.html.markdown
    - https://github.com/Azure/azure-service-operator/blob/07d6026bfee38670e3b8dab9f01deb8ff9275fd7/v2/api/documentdb/customizations/database_account_extensions.go
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/cassandraKeyspaces:
  unshown: &unshown [location, properties.options]
  isContent: true
  # Throughput is set by the create, and from then on shown and changed through a child.
  parts: &throughput
    - path: properties.options.throughput
      read: { at: throughputSettings/default }
      write: { method: PUT, at: throughputSettings/default }
      within: properties.resource.throughput
    - path: properties.options.autoscaleSettings.maxThroughput
      read: { at: throughputSettings/default }
      write: { method: PUT, at: throughputSettings/default }
      within: properties.resource.autoscaleSettings.maxThroughput
  errors: &migration
    - message: invoke migration API
      class: terminal
      advice: POST migrateToAutoscale or migrateToManualThroughput to its throughputSettings/default first
  source: &throughputSources
    - https://github.com/pulumi/pulumi-azure-native/issues/4189
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/cassandraKeyspaces/tables:
  unshown: *unshown
  isContent: true
  parts: *throughput
  errors: *migration
  source: *throughputSources

Microsoft.DocumentDB/databaseAccounts/cassandraRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/cassandraRoleDefinitions:
  namedAfter: [properties.roleName]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/gremlinDatabases:
  unshown: *unshown
  isContent: true
  createOnly: &restore [properties.resource.createMode, properties.resource.restoreParameters]
  parts: *throughput
  errors: *migration
  source: *throughputSources

Microsoft.DocumentDB/databaseAccounts/gremlinDatabases/graphs:
  unshown: *unshown
  isContent: true
  immutable: [properties.resource.partitionKey.paths]
  createOnly: *restore
  parts: *throughput
  errors: *migration
  source: *throughputSources

Microsoft.DocumentDB/databaseAccounts/gremlinRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/gremlinRoleDefinitions:
  namedAfter: [properties.roleName]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/mongodbDatabases:
  unshown: *unshown
  isContent: true
  createOnly: *restore
  parts: *throughput
  errors: *migration
  source: *throughputSources

Microsoft.DocumentDB/databaseAccounts/mongodbDatabases/collections:
  unshown: *unshown
  isContent: true
  createOnly: *restore
  parts: *throughput
  errors: *migration
  source: *throughputSources

Microsoft.DocumentDB/databaseAccounts/mongodbDatabases/collections/throughputSettings: &throughputSettings
  notSentBack:
    # Under autoscale it also shows the throughput that it idles at.
    - paths: [properties.resource.throughput]
      when: { path: properties.resource.autoscaleSettings.maxThroughput, isNot: [null, 0] }
  exclusive: [[properties.resource.throughput, properties.resource.autoscaleSettings]]
  errors: *migration
  source: *throughputSources

Microsoft.DocumentDB/databaseAccounts/mongodbDatabases/throughputSettings: *throughputSettings

Microsoft.DocumentDB/databaseAccounts/mongodbUserDefinitions:
  unshown: [properties.customData]
  source:
    - recorded traffic of Azure/azure-cli-extensions

Microsoft.DocumentDB/databaseAccounts/mongoMIRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/mongoMIRoleDefinitions:
  namedAfter: [properties.roleName]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/services:
  readiness:
    path: properties.status
    usable: [Running]
    busy: [Creating, Updating, Deleting]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/sqlDatabases:
  unshown: *unshown
  isContent: true
  createOnly: *restore
  parts: *throughput
  errors: *migration
  source: *throughputSources

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/clientEncryptionKeys:
  holdsData: true

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/containers:
  unshown: *unshown
  isContent: true
  immutable: [properties.resource.partitionKey.paths, properties.resource.uniqueKeyPolicy]
  createOnly: *restore
  parts: *throughput
  errors: *migration
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/0492f201720b3dc7b5e6363a8ab5b44af9271cfc/website/docs/r/cosmosdb_sql_container.html.markdown
    - https://github.com/pulumi/pulumi-azure-native/issues/4189
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/containers/throughputSettings: *throughputSettings

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/containers/userDefinedFunctions:
  unshown: *unshown
  source:
    - recorded traffic of Azure/azure-service-operator

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/throughputSettings: *throughputSettings

Microsoft.DocumentDB/databaseAccounts/sqlRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]
  refs:
    roleDefinitionId: Microsoft.DocumentDB/databaseAccounts/sqlRoleDefinitions
    scope: true
  immutable: [properties.principalId]
  source:
    - https://github.com/pulumi/pulumi-azure-native/blob/1b7112af33c62b247daed1028686bf279f4d5e69/provider/pkg/gen/replacement.go

Microsoft.DocumentDB/databaseAccounts/sqlRoleDefinitions:
  namedAfter: [properties.roleName]
  refs:
    assignableScopes: true
  source:
    - https://learn.microsoft.com/en-us/rest/api/cosmos-db-resource-provider/sql-resources/create-update-sql-role-definition

Microsoft.DocumentDB/databaseAccounts/tableRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/tableRoleDefinitions:
  namedAfter: [properties.roleName]
  source:
    - '@azure/arm-cosmosdb 17.0.0'

Microsoft.DocumentDB/databaseAccounts/tables:
  unshown: *unshown
  isContent: true
  createOnly: *restore
  parts: *throughput
  errors: *migration
  source: *throughputSources

Microsoft.DocumentDB/databaseAccounts/tables/throughputSettings: *throughputSettings

Microsoft.DocumentDB/mongoClusters:
  holdsData: true
  createOnly: [properties.createMode, properties.restoreParameters, properties.replicaParameters]
  unshown: [properties.administrator.password, properties.administratorLoginPassword]
  readiness:
    path: properties.clusterStatus
    usable: [Ready]
    busy: [Provisioning, Updating, Starting, Stopping, Dropping]
  source:
    - recorded traffic of Azure/azure-service-operator

Microsoft.DocumentDB/mongoClusters/firewallRules:
  kind: MongoClusterFirewallRule

Microsoft.DocumentDB/mongoClusters/users:
  kind: MongoClusterUser
