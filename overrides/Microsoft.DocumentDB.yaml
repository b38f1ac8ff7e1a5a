# yaml-language-server: $schema=schema.json

Microsoft.DocumentDB/databaseAccounts:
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
  dataChildren:
    lists: [sqlDatabases, mongodbDatabases, cassandraKeyspaces, gremlinDatabases, tables]

Microsoft.DocumentDB/databaseAccounts/cassandraKeyspaces:
  unshown: [properties.options]
  dataChildren:
    lists: [tables]

Microsoft.DocumentDB/databaseAccounts/cassandraKeyspaces/tables:
  unshown: [properties.options]

Microsoft.DocumentDB/databaseAccounts/cassandraRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]

Microsoft.DocumentDB/databaseAccounts/cassandraRoleDefinitions:
  namedAfter: [properties.roleName]

Microsoft.DocumentDB/databaseAccounts/gremlinDatabases:
  unshown: [properties.options]
  dataChildren:
    lists: [graphs]

Microsoft.DocumentDB/databaseAccounts/gremlinDatabases/graphs:
  unshown: [properties.options]

Microsoft.DocumentDB/databaseAccounts/gremlinRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]

Microsoft.DocumentDB/databaseAccounts/gremlinRoleDefinitions:
  namedAfter: [properties.roleName]

Microsoft.DocumentDB/databaseAccounts/mongodbDatabases:
  unshown: [properties.options]
  dataChildren:
    lists: [collections]

Microsoft.DocumentDB/databaseAccounts/mongodbDatabases/collections:
  unshown: [properties.options]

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
  dataChildren:
    lists: [containers]

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/clientEncryptionKeys:
  holdsData: true

Microsoft.DocumentDB/databaseAccounts/sqlDatabases/containers:
  unshown: [properties.options]

Microsoft.DocumentDB/databaseAccounts/sqlRoleAssignments:
  namedAfter: [properties.roleDefinitionId, properties.principalId, properties.scope]
  refs:
    roleDefinitionId: Microsoft.DocumentDB/databaseAccounts/sqlRoleDefinitions
    scope: true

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
