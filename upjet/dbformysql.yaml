# yaml-language-server: $schema=schema.json
FlexibleServer:
  kind: dbformysql/FlexibleServer
  fields:
    administratorLogin: .administratorLogin
    administratorPassword: .administratorLoginPassword
    administratorPasswordWo: .administratorLoginPassword
    administratorPasswordWoVersion: { ignore: a changed Secret is noticed }
    backupRetentionDays: { to: .backup.backupRetentionDays, default: 7 }
    createMode: { to: .createMode, rename: { Update: null } }
    customerManagedKey:
      to: .dataEncryption
      set: { type: AzureKeyVault }
      fields:
        geoBackupKeyVaultKeyId: { to: geoBackupKeyURI, ref: keyvault/Key, yields: .keyUriWithVersion }
        geoBackupUserAssignedIdentityId: geoBackupUserAssignedIdentityId
        keyVaultKeyId: { to: primaryKeyURI, ref: keyvault/Key, yields: .keyUriWithVersion }
        managedHsmKeyId: primaryKeyURI
        primaryUserAssignedIdentityId: primaryUserAssignedIdentityId
    delegatedSubnetId: .network.delegatedSubnetResourceId
    geoRedundantBackupEnabled: { to: .backup.geoRedundantBackup, as: enabled, default: false }
    highAvailability:
      to: .highAvailability
      default: {}
      fields: { mode: { to: mode, default: Disabled }, standbyAvailabilityZone: standbyAvailabilityZone }
    identity: { to: identity, fields: { identityIds: userAssignedIdentities, type: type } }
    location: location
    maintenanceWindow:
      to: .maintenanceWindow
      set: { customWindow: Enabled }
      fields:
        dayOfWeek: { to: dayOfWeek, default: 0 }
        startHour: { to: startHour, default: 0 }
        startMinute: { to: startMinute, default: 0 }
    pointInTimeRestoreTimeInUtc: .restorePointInTime
    privateDnsZoneId: .network.privateDnsZoneResourceId
    publicNetworkAccess: .network.publicNetworkAccess
    replicationRole: .replicationRole
    skuName:
      - { to: sku.name, match: '^[A-Z]+_(.+)$', format: '{1}' }
      - { to: sku.tier, match: '^([A-Z]+)_', values: { B: Burstable, GP: GeneralPurpose, MO: MemoryOptimized } }
    sourceServerId: .sourceServerResourceId
    storage:
      to: .storage
      fields:
        autoGrowEnabled: { to: autoGrow, as: enabled, default: true }
        iops: { to: iops, unless: ioScalingEnabled }
        ioScalingEnabled: { to: autoIoScaling, as: enabled, default: false }
        logOnDiskEnabled: { to: logOnDisk, as: enabled, default: false }
        sizeGb: storageSizeGB
    tags: tags
    version: .version
    zone: .availabilityZone
  status:
    fqdn: .fullyQualifiedDomainName
    replicaCapacity: .replicaCapacity

FlexibleDatabase:
  kind: dbformysql/Database
  parent: resourceGroupName/serverName
  fields:
    charset: .charset
    collation: .collation

FlexibleServerConfiguration:
  kind: dbformysql/Configuration
  parent: resourceGroupName/serverName
  fields:
    value: .value

FlexibleServerFirewallRule:
  kind: dbformysql/FirewallRule
  parent: resourceGroupName/serverName
  fields:
    endIpAddress: .endIpAddress
    startIpAddress: .startIpAddress
