# yaml-language-server: $schema=schema.json

Microsoft.Sql/instancePools:
  referredToAs: ^instancePoolId$

Microsoft.Sql/managedInstances:
  immutable: [properties.administratorLogin, properties.collation, properties.timezoneId]

Microsoft.Sql/managedInstances/databases:
  createOnly:
    - properties.crossSubscriptionSourceDatabaseId
    - properties.crossSubscriptionTargetManagedInstanceId
    - properties.createMode
    - properties.restorePointInTime
    - properties.sourceDatabaseId
    - properties.recoverableDatabaseId
    - properties.restorableDroppedDatabaseId
    - properties.longTermRetentionBackupResourceId
  readiness:
    path: properties.status
    usable: [Online]
    busy: [Creating, Updating, Starting, Stopping, DbMoving, DbCopying]
  isContent: true
  source:
    - recorded traffic of yahyaalaidyaboyaser/azure-cli

Microsoft.Sql/managedInstances/databases/schemas/tables:
  isContent: false

Microsoft.Sql/servers:
  immutable: [properties.administratorLogin]
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Provisioning, Creating, Updating, Starting, Stopping, Restarting, Dropping, Deleting]
  connection:
    details:
      endpoint: { path: properties.fullyQualifiedDomainName }
      port: '1433'
      username: { path: properties.administratorLogin }
    credentials:
      password: { path: properties.administratorLoginPassword }
    off: { path: properties.administrators.azureADOnlyAuthentication, when: [true] }

Microsoft.Sql/servers/databases:
  kind: Database
  createOnly:
    - properties.createMode
    - properties.restorePointInTime
    - properties.sourceDatabaseId
    - properties.recoverableDatabaseId
    - properties.restorableDroppedDatabaseId
    - properties.longTermRetentionBackupResourceId
    - properties.sampleName
    - properties.sourceResourceId
    - properties.sourceDatabaseDeletionDate
  immutable: [properties.isLedgerOn, properties.collation, properties.catalogCollation]
  readiness:
    path: properties.status
    usable: [Online, Paused, Standby]
    busy: [Creating, Copying, Restoring, Recovering, Scaling, Pausing, Resuming, Starting, Stopping]
  isContent: true
  builtIn: [master]
  # A service objective such as S0 reads back as its edition, with a capacity.
  shownAt: { sku.name: properties.currentServiceObjectiveName }
  derived:
    sku.name: [sku.tier, sku.family, sku.size, sku.capacity]
  notSentBack: [properties.currentSku]
  source:
    - https://github.com/Azure/azure-cli/issues/23243
    - '@azure/arm-sql 10.0.0'

Microsoft.Sql/servers/databases/extensions:
  notImported: true

Microsoft.Sql/servers/databases/schemas/tables:
  isContent: false

Microsoft.Sql/servers/elasticPools:
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Provisioning, Creating, Updating, Starting, Stopping, Restarting, Dropping, Deleting]
  referredToAs: ^elasticPoolId$
  unshownDefaults: { properties.minCapacity: 0 }
  source:
    - recorded traffic of stolostron/azure-service-operator

Microsoft.Sql/servers/failoverGroups:
  refs:
    databases: Microsoft.Sql/servers/databases
    partnerServers[*].id: Microsoft.Sql/servers

Microsoft.Sql/servers/jobAgents:
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Provisioning, Creating, Updating, Starting, Stopping, Restarting, Dropping, Deleting]

Microsoft.Sql/servers/jobAgents/jobs/steps:
  notSecret: [credential]
  refs:
    credential: true

Microsoft.Sql/servers/jobAgents/targetGroups:
  notSecret: [refreshCredential]
  refs:
    refreshCredential: true

Microsoft.Sql/servers/virtualNetworkRules:
  required: [virtualNetworkSubnetId]
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Initializing, InProgress, Deleting]
