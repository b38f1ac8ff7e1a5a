# yaml-language-server: $schema=schema.json

Microsoft.DocumentDB/databaseAccounts:
  names: { maxLength: 50 }
  createOnly: [properties.createMode, properties.restoreParameters]
  immutable: [kind]
  untaggedChildren: true
  connection:
    details:
      endpoint: { path: properties.documentEndpoint }
    credentials:
      password: { action: listKeys, path: primaryMasterKey }
      connectionString: { action: listConnectionStrings, path: 'connectionStrings[0].connectionString' }
    off: { path: properties.disableLocalAuth, when: [true] }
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
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/005ae2a8311e6d2ef5bf98f7837d3803d02af76c/internal/services/cosmos/cosmosdb_account_resource.go
    - https://github.com/Azure/bicep-types-az/issues/1940

Microsoft.DocumentDB/databaseAccounts/cassandraKeyspaces:
  unshown: [properties.options]
  isContent: true

Microsoft.DocumentDB/databaseAccounts/cassandraKeyspaces/tables:
  unshown: [properties.options]
  isContent: true

Microsoft.DocumentDB/databaseAccounts/cassandraRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]

Microsoft.DocumentDB/databaseAccounts/cassandraRoleDefinitions:
  namedAfter: [properties.roleName]

Microsoft.DocumentDB/databaseAccounts/gremlinDatabases:
  unshown: [properties.options]
  isContent: true

Microsoft.DocumentDB/databaseAccounts/gremlinDatabases/graphs:
  unshown: [properties.options]
  isContent: true
  immutable: [properties.resource.partitionKey.paths]

Microsoft.DocumentDB/databaseAccounts/gremlinRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]

Microsoft.DocumentDB/databaseAccounts/gremlinRoleDefinitions:
  namedAfter: [properties.roleName]

Microsoft.DocumentDB/databaseAccounts/mongodbDatabases:
  unshown: [properties.options]
  isContent: true

Microsoft.DocumentDB/databaseAccounts/mongodbDatabases/collections:
  unshown: [properties.options]
  isContent: true

Microsoft.DocumentDB/databaseAccounts/mongodbUserDefinitions:
  unshown: [properties.customData]
  source:
    - recorded traffic of AzureArcForKubernetes/azure-cli-extensions

Microsoft.DocumentDB/databaseAccounts/mongoMIRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]

Microsoft.DocumentDB/databaseAccounts/mongoMIRoleDefinitions:
  namedAfter: [properties.roleName]

Microsoft.DocumentDB/databaseAccounts/services:
  readiness:
    path: properties.status
    usable: [Running]
    busy: [Creating, Updating, Deleting]

Microsoft.DocumentDB/databaseAccounts/sqlDatabases:
  unshown: [properties.options]
  isContent: true

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/clientEncryptionKeys:
  holdsData: true

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/containers:
  unshown: [properties.options]
  isContent: true
  immutable: [properties.resource.partitionKey.paths]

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

Microsoft.DocumentDB/databaseAccounts/tableRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]

Microsoft.DocumentDB/databaseAccounts/tableRoleDefinitions:
  namedAfter: [properties.roleName]

Microsoft.DocumentDB/databaseAccounts/tables:
  unshown: [properties.options]
  isContent: true
