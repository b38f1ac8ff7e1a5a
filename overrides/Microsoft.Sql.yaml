# yaml-language-server: $schema=schema.json

Microsoft.Sql/instancePools:
  referredToAs: ^instancePoolId$

Microsoft.Sql/locations/instanceFailoverGroups:
  refs:
    {
      partnerManagedInstanceId: Microsoft.Sql/managedInstances,
      primaryManagedInstanceId: Microsoft.Sql/managedInstances,
    }

Microsoft.Sql/locations/serverTrustGroups:
  refs: { serverId: Microsoft.Sql/managedInstances }

Microsoft.Sql/managedInstances:
  immutable: [properties.administratorLogin, properties.collation, properties.timezoneId]
  createOnly:
    [
      properties.managedInstanceCreateMode,
      properties.sourceManagedInstanceId,
      properties.restorePointInTime,
      properties.dnsZonePartner,
    ]
  # The Entra administrator is set by the create, and from then on through these children.
  parts: &administrators
    - { path: properties.administrators, write: { method: PUT, at: administrators/ActiveDirectory } }
    - path: properties.administrators.azureADOnlyAuthentication
      write: { method: PUT, at: azureADOnlyAuthentications/Default }
      within: properties.azureADOnlyAuthentication
  derived:
    sku.name: [sku.tier, sku.family, sku.size]
    sku.capacity: [properties.vCores]
    properties.vCores: [sku.capacity]
  source:
    - '@azure/arm-sql 10.0.0'

Microsoft.Sql/managedInstances/azureADOnlyAuthentications:
  # A DELETE only turns it off.
  absentWhen: &turnedOff [{ path: properties.azureADOnlyAuthentication, is: [false] }]
  source:
    - '@azure/arm-sql 10.0.0'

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
    - properties.crossSubscriptionSourceDatabaseId
    - properties.crossSubscriptionRestorableDroppedDatabaseId
    - properties.crossSubscriptionTargetManagedInstanceId
  readiness:
    path: properties.status
    usable: [Online]
    busy: [Creating, Updating, Starting, Stopping, DbMoving, DbCopying]
  isContent: true
  source:
    - '@azure/arm-sql 10.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.Sql/managedInstances/databases/schemas/tables:
  isContent: false

Microsoft.Sql/managedInstances/encryptionProtector:
  derived: &protectorKey { properties.serverKeyType: [properties.serverKeyName, properties.autoRotationEnabled] }
  moving: &rotatedKey
    - { paths: [properties.serverKeyName], when: { path: properties.autoRotationEnabled, is: [true] } }
  source:
    - '@azure/arm-sql 10.0.0'

Microsoft.Sql/servers/sqlVulnerabilityAssessments:
  # Every server answers for it.
  absentWhen: [{ path: properties.state, is: [Disabled] }]
  source:
    - hashicorp/terraform-provider-azurerm 4.74.0, which fails on a server that does not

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
  upjetConnection:
    - keys:
        endpoint: { path: properties.fullyQualifiedDomainName }
        username: [{ path: properties.administratorLogin }, '@', { path: name }]
        password: { path: properties.administratorLoginPassword }
        attribute.administrator_login_password: { path: properties.administratorLoginPassword }
  parts: *administrators
  # Azure makes up a login for such a server.
  notSentBack:
    - {
        paths: [properties.administratorLogin],
        when: { path: properties.administrators.azureADOnlyAuthentication, is: [true] },
      }
  errors:
    - code: AadOnlyAuthenticationIsEnabled
      class: terminal
      advice: Take the administrator's login and password out of the spec, or turn azureADOnlyAuthentication off
  source:
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/006557af78f7057db905a2e01643889adbe4e25d/internal/services/mssql/mssql_server_resource.go
    - https://github.com/Azure/bicep-types-az/issues/1436
    - https://github.com/Azure/bicep-types-az/issues/2320
    - '@azure/arm-sql 10.0.0'

Microsoft.Sql/servers/azureADOnlyAuthentications:
  absentWhen: *turnedOff
  source:
    - &defaults https://github.com/pulumi/pulumi-azure-native/blob/10998e72a1e80fb8e710873ed1369772102c7d5e/provider/pkg/openapi/defaults/defaultResourcesState.go

Microsoft.Sql/servers/databases:
  kind: Database
  createOnly:
    - properties.createMode
    - properties.restorePointInTime
    - properties.sourceDatabaseId
    - properties.recoverableDatabaseId
    - properties.restorableDroppedDatabaseId
    - properties.longTermRetentionBackupResourceId
    - properties.recoveryServicesRecoveryPointId
    - properties.sampleName
    - properties.sourceResourceId
    - properties.sourceDatabaseDeletionDate
  immutable: [properties.isLedgerOn, properties.collation, properties.catalogCollation]
  readiness:
    path: properties.status
    usable: [Online, Paused, Standby, OnlineChangingDwPerformanceTiers]
    busy:
      - Creating
      - Copying
      - Restoring
      - Recovering
      - Scaling
      - Pausing
      - Resuming
      - Starting
      - Stopping
      - OnlineChangingDwPerformanceTiers
      - OfflineChangingDwPerformanceTiers
  isContent: true
  builtIn: [master]
  # A service objective such as S0 reads back as its edition, with a capacity.
  shownAt: { sku.name: properties.currentServiceObjectiveName }
  # Each tier takes only some of these settings, and a pool dictates them.
  derived:
    sku.name:
      - sku.tier
      - sku.family
      - sku.size
      - sku.capacity
      - properties.elasticPoolId
      - properties.maxSizeBytes
      - properties.minCapacity
      - properties.autoPauseDelay
      - properties.readScale
      - properties.highAvailabilityReplicaCount
      - properties.licenseType
    sku.capacity: [properties.minCapacity]
    properties.elasticPoolId:
      [
        sku,
        properties.maintenanceConfigurationId,
        properties.minCapacity,
        properties.autoPauseDelay,
        properties.readScale,
        properties.licenseType,
      ]
  notSentBack: [properties.currentSku]
  alwaysExists: [master]
  source:
    - https://github.com/Azure/azure-cli/issues/23243
    - '@azure/arm-sql 10.0.0'
    - https://github.com/hashicorp/terraform-provider-azurerm/blob/002d7691f7cd51d9b398f82ed58a10e37fe7f2b2/internal/services/mssql/mssql_database_resource.go
    - https://github.com/Azure/azure-cli/issues/26664
    - https://github.com/Azure/azure-powershell/issues/9934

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
  # The limits are in the tier's own unit, DTUs or vCores.
  derived:
    sku.name:
      [
        sku.tier,
        sku.family,
        sku.size,
        sku.capacity,
        properties.maxSizeBytes,
        properties.perDatabaseSettings,
        properties.licenseType,
      ]
  source:
    - recorded traffic of Azure/azure-service-operator
    - '@azure/arm-sql 10.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.Sql/servers/encryptionProtector:
  derived: *protectorKey
  moving: *rotatedKey
  source:
    - '@azure/arm-sql 10.0.0'
    - recorded traffic of Azure/azure-cli

Microsoft.Sql/servers/failoverGroups:
  refs:
    databases: Microsoft.Sql/servers/databases
    partnerServers[*].id: Microsoft.Sql/servers
    targetServer: Microsoft.Sql/servers
  notSentBack:
    - paths: [properties.readWriteEndpoint.failoverWithDataLossGracePeriodMinutes]
      when: { path: properties.readWriteEndpoint.failoverPolicy, is: [Manual] }
  source:
    - '@azure/arm-sql 10.0.0'

Microsoft.Sql/servers/firewallRules:
  errors: &closed
    - message: when public network (access|interface) for the server is disabled
      class: wait
      advice: Set the server's publicNetworkAccess to Enabled, or do without the rule
  source:
    - https://github.com/Azure/azure-cli/issues/16771

Microsoft.Sql/servers/jobAgents:
  readiness:
    path: properties.state
    usable: [Ready]
    busy: [Provisioning, Creating, Updating, Starting, Stopping, Restarting, Dropping, Deleting]
  source:
    - '@azure/arm-sql 10.0.0'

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
  errors: *closed
  source:
    - '@azure/arm-sql 10.0.0'
    - https://github.com/Azure/azure-cli/issues/16771

Microsoft.Sql/servers/vulnerabilityAssessments:
  # Before a create and after a delete, a GET answers with the defaults.
  absentWhen: [{ path: properties.storageContainerPath, is: [null, ''] }]
  errors:
    - code: VulnerabilityAssessmentADSIsDisabled
      class: wait
      advice: Enable the server's securityAlertPolicies first
  source:
    - *defaults
    - recorded traffic of Azure/azure-service-operator
