# yaml-language-server: $schema=schema.json
MSSQLServer:
  kind: sql/Server
  fields:
    administratorLogin: .administratorLogin
    administratorLoginPassword: .administratorLoginPassword
    administratorLoginPasswordWo: .administratorLoginPassword
    administratorLoginPasswordWoVersion: { ignore: a changed Secret is noticed }
    azureadAdministrator:
      to: .administrators
      set: { administratorType: ActiveDirectory }
      fields:
        azureadAuthenticationOnly: azureADOnlyAuthentication
        loginUsername: { to: login, ref: managedidentity/UserAssignedIdentity, yields: name }
        objectId: { to: sid, ref: managedidentity/UserAssignedIdentity, yields: .principalId }
        tenantId: tenantId
    connectionPolicy: { object: sql/ConnectionPolicy, to: .connectionType }
    expressVulnerabilityAssessmentEnabled: { object: sql/SqlVulnerabilityAssessment, to: .state, as: enabled }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    minimumTlsVersion: { to: .minimalTlsVersion, rename: { Disabled: None }, default: '1.2' }
    outboundNetworkRestrictionEnabled: { to: .restrictOutboundNetworkAccess, as: enabled, default: false }
    primaryUserAssignedIdentityId: .primaryUserAssignedIdentityId
    publicNetworkAccessEnabled: { to: .publicNetworkAccess, as: enabled, default: true }
    tags: tags
    transparentDataEncryptionKeyVaultKeyId: { to: .keyId, ref: keyvault/Key, yields: .keyUriWithVersion }
    version: .version
  status:
    fullyQualifiedDomainName: .fullyQualifiedDomainName
    identity: { to: identity, fields: { principalId: principalId, tenantId: tenantId } }

MSSQLFirewallRule:
  kind: sql/FirewallRule
  parent: serverId
  fields:
    endIpAddress: .endIpAddress
    startIpAddress: .startIpAddress

MSSQLElasticPool:
  kind: sql/ElasticPool
  parent: resourceGroupName/serverName
  fields:
    enclaveType: .preferredEnclaveType
    highAvailabilityReplicaCount: .highAvailabilityReplicaCount
    licenseType: .licenseType
    location: location
    maintenanceConfigurationName: &maintenance
      to: .maintenanceConfigurationId
      format: /subscriptions/{$subscription}/providers/Microsoft.Maintenance/publicMaintenanceConfigurations/{}
    maxSizeBytes: { to: .maxSizeBytes, unless: maxSizeGb }
    maxSizeGb: { to: .maxSizeBytes, times: &gigabyte 1073741824 }
    perDatabaseSettings: { to: .perDatabaseSettings, fields: { maxCapacity: maxCapacity, minCapacity: minCapacity } }
    sku: { to: sku, fields: { capacity: capacity, family: family, name: name, tier: tier } }
    tags: tags
    zoneRedundant: { to: .zoneRedundant, default: false }

MSSQLDatabase:
  kind: sql/Database
  parent: serverId
  fields:
    autoPauseDelayInMinutes: { to: .autoPauseDelay, rename: &unlessZero { 0: null } }
    collation: .collation
    createMode: .createMode
    creationSourceDatabaseId: { to: .sourceDatabaseId, ref: sql/Database }
    elasticPoolId: .elasticPoolId
    enclaveType: .preferredEnclaveType
    # Only a data warehouse has this policy.
    geoBackupEnabled: { object: sql/GeoBackupPolicy, to: .state, as: enabled, when: { skuName: /^DW/ } }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    import: { refuse: importing a BACPAC file is an action and not a setting }
    ledgerEnabled: .isLedgerOn
    licenseType: .licenseType
    longTermRetentionPolicy:
      object: sql/ServerDatabaseBackupLongTermRetentionPolicy
      fields:
        immutableBackupsEnabled: { refuse: azurerm sends it as a field that Azure no longer has }
        monthlyRetention: { to: .monthlyRetention, default: PT0S }
        weeklyRetention: { to: .weeklyRetention, default: PT0S }
        weekOfYear: { to: .weekOfYear, rename: *unlessZero }
        yearlyRetention: { to: .yearlyRetention, default: PT0S }
    maintenanceConfigurationName: *maintenance
    # Azure's two smallest sizes are 100 and 500 MiB.
    maxSizeGb: { to: .maxSizeBytes, rename: { 0.1: 0.09765625, 0.5: 0.48828125, 0: null }, times: *gigabyte }
    minCapacity: { to: .minCapacity, rename: *unlessZero }
    readReplicaCount: { to: .highAvailabilityReplicaCount, rename: *unlessZero }
    readScale: { to: .readScale, as: enabled }
    recoverDatabaseId: .recoverableDatabaseId
    recoveryPointId: .recoveryServicesRecoveryPointId
    restoreDroppedDatabaseId: .restorableDroppedDatabaseId
    restoreLongTermRetentionBackupId: .longTermRetentionBackupResourceId
    restorePointInTime: .restorePointInTime
    sampleName: .sampleName
    secondaryType: .secondaryType
    serverId: { to: location, ref: sql/Server, reads: location }
    shortTermRetentionPolicy:
      object: sql/ServerDatabaseBackupShortTermRetentionPolicy
      fields:
        backupIntervalInHours: { to: .diffBackupIntervalInHours, unless: { skuName: /^HS/ } }
        retentionDays: .retentionDays
    skuName: sku.name
    storageAccountType: { to: .requestedBackupStorageRedundancy, default: Geo }
    tags: tags
    threatDetectionPolicy:
      object: sql/ServerDatabaseSecurityAlertPolicy
      fields:
        disabledAlerts: .disabledAlerts
        emailAccountAdmins: { to: .emailAccountAdmins, values: { Enabled: true, Disabled: false }, default: Disabled }
        emailAddresses: .emailAddresses
        retentionDays: .retentionDays
        state: { to: .state, default: Disabled }
        storageAccountAccessKey: .storageAccountAccessKey
        storageEndpoint: { to: .storageEndpoint, ref: storage/StorageAccount, yields: .primaryEndpoints.blob }
    transparentDataEncryptionEnabled: { object: sql/ServerDatabaseTransparentDataEncryption, to: .state, as: enabled }
    transparentDataEncryptionKeyAutomaticRotationEnabled:
      to: .encryptionProtectorAutoRotation
      when: transparentDataEncryptionKeyVaultKeyId
    transparentDataEncryptionKeyVaultKeyId: { to: .encryptionProtector, ref: keyvault/Key, yields: .keyUriWithVersion }
    zoneRedundant: .zoneRedundant
